// The dice: a row for each step, which is rolled, typed as faces or as a count, or skipped.
import { h } from "../kit/kit.js";
import { chip, icon, iconButton, input, minus } from "../kit/controls.js";
import { control } from "./inputs.js";

const MOST_ROOMY_STEPS = 6;

/** What the GM says aloud: the step that is up next, or else the first. */
export function announcement(all) {
  const step = all.find((each) => each.source === "waiting") ?? all[0];
  const words = minus(step.player && step.say ? step.say : step.call);
  const label = step.player ? `Tell ${step.who}` : [step.who, step.title].filter(Boolean).join(" · ");
  return h(".gm-announce.gm-grow", { class: words.length > 52 ? "longer" : words.length > 22 && "long" },
    h("h2.gm-heading", label), h("strong", words));
}

/** A digit pressed outside any box starts the answer to the step that waits, a player's first. */
export function answerWith(digit, ui) {
  const step = ui.element.querySelector(".gm-step.waiting.player") ?? ui.element.querySelector(".gm-step.waiting");
  const asked = ui.element.querySelector(".gm-problem input") ?? (ui.data.wanting && ui.element.parentElement.querySelector(".gm-stock.invalid input"));
  const box = asked || (step?.querySelector("input.count") ?? step?.querySelector("input"));
  if (!box) return;
  box.focus();
  box.value = "";
  document.execCommand("insertText", false, digit);
}

export function steps(all, ui) {
  const several = all.some((step) => /^target\.\d/.test(step.about || step.by));
  const asked = all.find((step) => step.source === "waiting" && step.player)?.name;
  if (asked && asked !== ui.local.asked) {
    queueMicrotask(() => ui.element.querySelector(".gm-step.waiting.player")?.scrollIntoView({ block: "nearest" }));
  }
  ui.local.asked = asked;
  return h(".gm-steps", { class: all.length > MOST_ROOMY_STEPS && "crowded" }, all.map((step) => row(step, several, ui)));
}

function row(step, several, ui) {
  const send = (command, args) => ui.send(command, { step: step.key, ...args });
  const onkeydown = (event) => event.key === "Enter" && event.target.blur();
  const onfocus = (event) => event.target.select();
  const waiting = step.source === "waiting";
  const { called, faces, skip, ticks } = step.typed;
  const tiles = !waiting && step.faces.length > 0;
  const hint = skip ? "skipped" : step.player && step.say && waiting ? minus(step.say) : called === null ? "or type the faces" : minus(step.reading);
  // Choices made after seeing the dice stay behind one word until they are wanted.
  const unfolded = ui.local.after === step.name || step.after.some((each) => each.changed);
  const word = [...new Set(step.after.map((each) => each.label.match(/^(?:\w+'s |spends? )*([\w-]+)/i)?.[1]))].join(", ");
  const about = step.against || step.who;
  const extras = [
    step.problem && h("span.gm-step-problem", { role: "alert" }, step.problem),
    unfolded && step.after.map((each) => (each.kind === "flag" ? control(each, ui) : h("label.gm-after", { key: each.name, class: each.width }, each.label, control(each, ui)))),
  ];
  return h(".gm-step", { key: step.key, role: "group", "aria-label": step.title, class: [waiting && "waiting", step.player && "player", !/^target/.test(step.about || step.by) && "for-all"] },
    h(".gm-step-name", { title: [step.who, step.say].filter(Boolean).join(": ") || null },
      h("span", several ? step.title.replace(/ \d+$/, "") : step.title), " ",
      h("small", step.player ? (several ? "" : step.who) : minus(step.call)),
      several && about && h("b", about)),
    h(".gm-faces", { class: tiles && "thrown" },
      tiles && h(".gm-tiles", { "aria-hidden": true }, step.faces.map((face, place) => h("span.gm-die", { class: step.marks[place] }, face))),
      input((faces ?? step.faces).join(" "), (text) => send("type_faces", { text }),
        { "aria-label": `${step.title} faces`, placeholder: hint, "aria-invalid": Boolean(step.problem && faces), onkeydown, onfocus }),
      called !== null && step.ticks.map((tick) => chip(tick, ticks.includes(tick), () => send("tick", { tick, on: !ticks.includes(tick) }), { key: tick, class: "tick" })),
      step.after.length > 0 && h("button.gm-link.gm-small", { "aria-expanded": unfolded, "aria-label": `${word} after the ${step.title}`,
        onclick: () => ui.set({ after: unfolded ? null : step.name }) }, `${word}…`)),
    step.count_name
      ? input(called, (text) => send("type_count", { text }), {
        class: ["count", !waiting && "read"], "aria-label": `${step.title} ${step.count_name}`, inputmode: "numeric", title: step.reading || null,
        placeholder: waiting ? step.count_name : minus(step.reading), "aria-invalid": Boolean(step.problem && !faces), onkeydown, onfocus })
      : h("span.gm-reading", { title: step.reading }, minus(step.reading)),
    step.player
      ? h("button.gm-icon.skip", { "aria-label": `Skip ${step.title}`, "aria-pressed": skip, onclick: () => send("skip") }, "Skip")
      : h(".gm-step-tools",
        iconButton(icon(waiting ? "die" : "again"), `${waiting ? "Roll" : "Re-roll"} ${step.title}`, () => send("roll_step")),
        iconButton(icon("skip"), `Skip ${step.title}`, () => send("skip"), { "aria-pressed": skip })),
    extras.flat().some(Boolean) && h(".gm-step-extras.gm-wrap", extras));
}
