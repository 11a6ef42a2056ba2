import { h, panel } from "../kit/kit.js";
import { button, chip, iconButton, input, minus, prompt } from "../kit/controls.js";
import { monitor } from "./monitor.js";

const MOST_TRACKS = 2;
const MOST_PIPS = 4;

function view(data, ui) {
  const picked = data.rows.filter((row) => data.targets.includes(row.id));
  const meant = picked.length ? picked : data.rows.filter((row) => row.current);
  const harmed = meant.length > 1 ? `Damage ${meant.length}` : `Damage ${meant[0]?.name ?? ""}`;
  return [
    h(".gm-row.gm-tracker-head",
      h("h2.gm-heading.gm-grow", { "aria-live": "polite" }, data.heading),
      data.started && h("button.gm-link.gm-small", { onclick: () => ui.send("end_fight") }, "End fight"),
      button(data.started ? "Next" : "Start", () => ui.send("next"), { hint: "N", class: "primary", disabled: !data.rows.length })),
    data.awaited.length > 0 && initiativeRow(data.awaited, ui),
    data.rows.length > 0
      ? h("ol.gm-order", { "aria-label": "Combatants" }, data.rows.map((row) => combatant(row, data, ui)), data.timers.map((timer) => timed(timer, ui)))
      : welcome(data, ui),
    picked.length > 1 && several(picked, ui),
    h(".gm-row.gm-boxes",
      prompt("Add combatants", (text) => ui.send("add", { text, hidden: Boolean(ui.local.secret) }), { class: "add", placeholder: `Add: Name, ${example(data)} x6`, list: "gm-npcs", oninput: (event) => ui.send("offer", { text: event.target.value }) }),
      chip("Secret", Boolean(ui.local.secret), () => ui.set({ secret: !ui.local.secret }), { class: "secret", title: "Add NPCs where the players cannot see them" }),
      h("datalist", { id: "gm-npcs" }, [...new Set([...data.npcs, ...(ui.local.offered ?? [])])].map((name) => h("option", { value: name }))),
      data.rows.length > 0 && prompt("Damage or healing", (text) => ui.send("harm", { text }), { class: "harm", placeholder: harmed, title: "Damage as the game writes it; a minus heals" })),
  ];
}

const example = (data) => (data.npcs.find((name) => /ganger$/i.test(name)) ?? data.npcs[0] ?? "guard").toLowerCase();

function welcome(data, ui) {
  return h(".gm-stack.gm-welcome",
    h("p.gm-muted", "Type your players' names below. A name is all they need: they keep their own sheets and dice."),
    data.npcs.length > 0 && h("p.gm-muted", "Then add their opposition:"),
    h(".gm-wrap", data.npcs.slice(0, 24).map((name) => h("button.gm-chip", { onclick: () => ui.send("add", { text: name, hidden: Boolean(ui.local.secret) }) }, `+ ${name[0].toUpperCase()}${name.slice(1)}`))),
    h(".gm-row", button("Open a sample campaign", () => ui.send("open_sample")), h("span.gm-muted.gm-small", "A party and a fight to try")));
}

function combatant(row, data, ui) {
  const target = data.targets.includes(row.id);
  const out = row.state === "out" || row.state === "dead";
  const roles = [row.id === data.actor && !row.current && !target && "acts", target && (data.aiming ? "target" : "picked")];
  const tags = [...roles, row.hidden && "hidden", row.group > 0 && `group ${row.group}`, ...row.conditions].filter(Boolean).map(minus).join(" · ");
  const [slots, left] = row.slots;
  // Tracks beyond the first two show once they are marked; the stat block has them all.
  const tracks = row.tracks.filter((track, at) => at < MOST_TRACKS || (track.filled > 0 && track.style === "boxes"));
  const onclick = (event) => {
    if (!event.target.closest("input, .gm-icon, .gm-offers")) ui.send("click", { who: row.id, several: event.shiftKey || event.ctrlKey || event.metaKey });
  };
  return h("li.gm-combatant", { key: row.id, "data-name": row.name, "data-side": row.side, "aria-current": row.current || null, class: [row.player && "player", target && "target", out && "out", (out || row.state === "badly hurt") && "grave"], onclick },
    input(row.score, (score) => ui.send("set_initiative", { scores: { [row.id]: score } }), {
      class: "score", placeholder: "–", inputmode: "numeric", "aria-label": `${row.name} initiative score`,
      onfocus: (event) => event.target.select(), onkeydown: (event) => event.key === "Enter" && event.target.blur() }),
    h("button.gm-who", { "aria-pressed": target, title: [row.name, tags].filter(Boolean).join("\n") }, h("span", row.name), h("small", h("i.gm-side-name", row.side), tags && ` · ${tags}`)),
    h(".gm-tracks", tracks.map((track) => monitor(track, row.name, (filled) => ui.send("set_track", { who: row.id, track: track.key, filled }), target))),
    h(".gm-state", { title: slots ? `${left} of ${slots} turns still to come` : null },
      h("span", out ? row.state : minus(row.modifier)),
      slots > 0 && h("small", { role: "img", "aria-label": `${left} of ${slots} turns to come` },
        slots > MOST_PIPS ? `${left}/${slots}` : "●".repeat(left) + "○".repeat(slots - left))),
    iconButton("⋯", `Stat block of ${row.name}`, () => ui.send("open_sheet", { who: row.id }), { "aria-expanded": data.sheet === row.id }),
    row.questions.length + row.offers.length > 0 && !data.awaited.some((each) => each.id === row.id) && h(".gm-offers", offers(row, ui)));
}

/** What goes with initiative: the figures that the order still lacks, and choices such as a fast draw. */
function offers({ id, name, questions, offers }, ui) {
  return [
    questions.map(([stat, label]) => h("label", { key: stat }, label,
      input("", (text) => ui.send("give_stat", { who: id, stat, text }), { inputmode: "numeric", placeholder: "?", "aria-label": `${name}'s ${label}`,
        onkeydown: (event) => event.key === "Enter" && event.target.blur() }))),
    offers.map(([action, label]) => h("button.gm-link", { key: action, type: "button", "aria-label": `${name}: ${label}`, onclick: () => ui.send("act", { who: id, name: action }) }, label)),
  ];
}

function timed(timer, ui) {
  return h("li.gm-timer", { key: timer.id, "aria-current": timer.current || null },
    h("span.gm-grow", timer.label), h("small.gm-muted", timer.current ? "now" : timer.when),
    iconButton("×", `Cancel ${timer.label}`, () => ui.send("cancel_timer", { timer: timer.id })));
}

/** The players' scores, in one row. Enter moves to the next empty box, and sends them from the last. */
function initiativeRow(awaited, ui) {
  const onsubmit = (event) => {
    event.preventDefault();
    const boxes = [...event.target.querySelectorAll("input[name]")];
    const empty = boxes.slice(boxes.indexOf(document.activeElement) + 1).find((box) => !box.value.trim());
    if (empty && boxes.includes(document.activeElement)) empty.focus();
    else ui.send("set_initiative", { scores: Object.fromEntries(boxes.filter((box) => box.value.trim()).map((box) => [box.name, box.value])) });
  };
  const mounted = (form) => ui.local.advanced && form.querySelector("input").focus();
  return h("form.gm-initiative", { "aria-label": "The players' initiative", onsubmit, mounted },
    awaited.map((each) => h(".gm-called", { key: each.id },
      h("label.gm-field", h("span", each.name),
        h("input.gm-input", { name: each.id, inputmode: "numeric", autocomplete: "off", "aria-label": `${each.name}'s initiative` })),
      h(".gm-offers", offers(each, ui)))),
    h("button.gm-button", "Set"));
}

function several(picked, ui) {
  const ids = picked.map((row) => row.id);
  const grouped = picked.every((row) => row.group && row.group === picked[0].group);
  const hidden = picked.every((row) => row.hidden);
  const small = { class: "small" };
  return h(".gm-row.gm-several",
    button(grouped ? "Ungroup" : "Group", () => ui.send("group", { ids, together: !grouped }), { ...small, title: "A group shares its initiative, and can roll together" }),
    button(hidden ? "Reveal" : "Hide", () => ui.send("hide", { ids, hidden: !hidden }), small),
    button("Remove", () => ui.send("remove", { ids }), small),
    prompt("Condition for those picked", (name, box) => (ui.send("set_condition", { ids, name }), (box.value = "")), { placeholder: "Condition", class: "gm-grow" }));
}

function setup(ui) {
  const box = (name) => ui.element.querySelector(`.gm-boxes .${name}`);
  const clear = (name) => (text) => box(name)?.value === text && (box(name).value = "");
  // The box keeps the focus for the next name, but a plain N straight after adding is the key.
  let justAdded = "";
  ui.on("offered", (offered) => String(offered) !== String(ui.local.offered ?? []) && ui.set({ offered }));
  ui.on("added", clear("add"));
  ui.element.addEventListener("keydown", (event) => {
    if (event.target !== box("add") || event.key === "Shift") return;
    if (event.key === "Enter") justAdded = event.target.value;
    else if (event.key.toLowerCase() === "n" && !event.shiftKey && justAdded && ["", justAdded].includes(event.target.value)) {
      event.preventDefault();
      event.stopPropagation();
      justAdded = "";
      event.target.blur();
      ui.keys.n();
    } else justAdded = "";
  });
  // A box of one line would run a stat block's lines together, so a paste of several goes straight in.
  ui.element.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (event.target !== box("add") || !text.trim().includes("\n")) return;
    event.preventDefault();
    ui.send("add", { text, hidden: Boolean(ui.local.secret) });
  });
  ui.on("harmed", (text) => {
    clear("harm")(text);
    box("harm")?.blur();
  });
  ui.element.addEventListener("click", (event) => (ui.local.advanced = Boolean(event.target.closest(".primary"))), true);
  let current;
  ui.model.on("change:data", () => {
    const row = ui.element.querySelector("[aria-current]");
    if (row !== current) (current = row)?.scrollIntoView({ block: "nearest" });
  });
  ui.keys = {
    n() {
      ui.local.advanced = true;
      ui.send("next");
    },
    d: () => box("harm")?.select(),
    "+": () => box("add").select(),
    t: () => ui.send("step_target", { by: 1 }),
    "shift+t": () => ui.send("step_target", { by: -1 }),
    e: () => ui.send("edit_picked"),
    escape: () => ui.send("clear_targets"),
  };
}

export default panel(view, setup);
