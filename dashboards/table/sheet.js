import { h, panel } from "../kit/kit.js";
import { button, checkbox, chip, iconButton, input, minus, prompt, select } from "../kit/controls.js";
import { blockBoxes, setUpBlock } from "../run/block.js";
import { monitor } from "./monitor.js";

const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const number = { class: "figure", inputmode: "numeric", onfocus: (event) => event.target.select() };
const part = (title, ...body) => h("section.gm-stack", { key: title }, h("h3.gm-heading", title), body);
const choices = (id, names) => h("datalist", { id }, names.map((name) => h("option", { value: name })));

/** A box that adds what is typed or chosen from `names`, and empties itself. */
function adder(label, names, add) {
  const id = `gm-${label.replace(/\W/g, "-")}`;
  const take = (text, box) => {
    box.value = "";
    add(text.trim());
  };
  const oninput = (event) => !event.inputType?.match(/^(insertText|delete)/) && names.includes(event.target.value) && take(event.target.value, event.target);
  return [prompt(label, take, { placeholder: `${label}…`, list: id, oninput, class: "gm-grow" }), choices(id, names)];
}

function view(data, ui) {
  if (!data.who) return null;
  const { who, kinds } = data;
  const send = (command, args) => ui.send(command, { who: who.id, ...args });
  const edit = (changes) => send("edit", { changes });
  const small = { class: "small" };
  return h("section.gm-card.gm-sheet.gm-block", { key: who.id, "aria-label": "Stat block" },
    h(".gm-row", input(who.name, (name) => edit({ name }), { "aria-label": "Name", class: "gm-grow name" }),
      iconButton("×", "Close the stat block", () => send("open_sheet"))),
    h(".gm-wrap.gm-sides",
      checkbox("Player", who.player, (player) => edit({ player })),
      !who.player && checkbox("Ally", who.ally, (ally) => edit({ ally }), { title: "Fights on the party's side" }),
      checkbox("Hidden", who.hidden, (hidden) => ui.send("hide", { ids: [who.id], hidden }), { title: "From the players' view" }),
      kinds.length > 0 && select([["", "Character"], ...kinds.filter(Boolean).map((kind) => [kind, capital(kind)])], who.kind, (kind) => edit({ kind }), { "aria-label": "Kind", class: "gm-grow" })),
    h(".gm-wrap",
      data.actions.map(([name, label]) => button(label, () => send("act", { name }), small)),
      data.may_interrupt && button("Act now", () => send("give_turn"), small)),
    h(".gm-sheet-tracks", data.tracks.map((track) => trackRow(track, who, send))),
    data.resources.length > 0 && h(".gm-wrap.gm-counts", data.resources.map(({ key, label, size, left }) =>
      h("label", { key }, label, input(left, (text) => send("set_resource", { key, left: text }), { ...number, "aria-label": `${label} left` }), `/${size}`))),
    conditions(data, ui, send),
    blockBoxes(data.block, ui, true),
    h(".gm-wrap",
      !who.player && button("Roll initiative", () => send("roll_initiative"), small),
      who.group && button("Leave group", () => ui.send("group", { ids: [who.id], together: false }), small),
      button("Save as NPC", () => send("save_npc"), small),
      button("Remove", () => ui.send("remove", { ids: [who.id] }), small)));
}

function trackRow(track, who, send) {
  const set = (filled) => send("set_track", { track: track.key, filled });
  const typed = (text) => /^[-−]?\d+$/.test(text.trim()) && set(track.size - Number(text.replace("−", "-")));
  return h(".gm-row", { key: track.key },
    track.style !== "points" && h("span.gm-small.gm-muted", track.label),
    monitor(track, who.name, set),
    track.style === "points" && input(track.size - track.filled, typed, { ...number, "aria-label": `${track.label} left` }));
}

function conditions(data, ui, send) {
  const round = data.round_name;
  const spans = [["", "As usual"], ["action 1", "Until they act"], ["round 1", `This ${round}`], ...[2, 3, 5, 10].map((times) => [`round ${times}`, `${times} ${round}s`]),
    ["fight 1", "This fight"], ["night 1", "Tonight"], ["day 1", "A day"], ["day 7", "A week"], ["never 1", "For good"]];
  const add = (name) => {
    const [until, times] = (ui.local.span ?? "").split(" ");
    ui.send("set_condition", { ids: [data.who.id], name, until: until || null, times: Number(times ?? 1) });
  };
  return part("Conditions",
    data.conditions.length > 0 && h(".gm-wrap", data.conditions.map(([key, label]) => chip(`${minus(label)} ×`, undefined, () => send("clear_mark", { key }), { key, "aria-label": `End ${label}` }))),
    h(".gm-row", select(spans, ui.local.span ?? "", (span) => ui.set({ span }), { "aria-label": "How long it lasts" }), adder("New condition", data.known_conditions, add)));
}

export default panel(view, setUpBlock);
