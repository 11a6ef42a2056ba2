// A scene's note, with its dice, names and tables of clues.
/** @import { Child, Ui } from "../kit/kit.js" */
/** @import { NoteData, NoteLink } from "./payloads" */
import { h } from "../kit/kit.js";
import { button, chip, icon, iconButton, input } from "../kit/controls.js";

/** @typedef {Ui<any, Record<string, any>>} AnyUi */

/**
 * @param {string} text
 * @param {NoteLink} link
 * @param {AnyUi} ui
 */
function linked(text, { kind, target, copies }, ui) {
  /** @param {string} title @param {(event: MouseEvent) => void} onclick @param {Child} [label] */
  const link = (title, onclick, label = text) => h("button.run-link", { class: kind, title, onclick }, label);
  if (kind === "dice") {
    const addedUp = !/dice$/i.test(target);
    return link(`Roll ${target}`, (event) =>
      ui.send("roll_dice", { dice: target, added_up: addedUp && !event.shiftKey }),
    );
  }
  if (kind === "rule") return link("Look it up", () => ui.send("open_rule", { entry: target }));
  if (kind === "encounter") {
    const start = () => ui.send("start_encounter", { name: target });
    return link("Start this encounter", start, [h("span", { "aria-hidden": true }, "▸\u00a0"), text]);
  }
  return h(
    "span.run-npc",
    link("Open the stat block", () => ui.send("open_npc", { name: target })),
    iconButton("+", `Add ${text} to the fight`, () => ui.send("add_npc", { name: target, copies })),
  );
}

/**
 * @param {NoteData} note
 * @param {string} table
 * @param {AnyUi} ui
 */
function clueTools({ title, results, legwork }, table, ui) {
  const give = (/** @type {string} */ text) => ui.send("give_result", { title, table, text });
  return h(
    ".gm-wrap.run-clue-tools",
    h("label.gm-row", "Legwork result", input(results[table] ?? "", give, { inputmode: "numeric" })),
    legwork.map(([name, hits]) => chip(`${name}: ${hits}`, undefined, () => give(String(hits)))),
    table in results &&
      button("Show the players", () => ui.send("show_part", { title, key: table }), { class: "small" }),
  );
}

/**
 * @param {NoteData} note
 * @param {AnyUi} ui
 */
export function noteView(note, ui) {
  /** @type {Map<number, number[]>} */
  const within = new Map();
  note.nodes.forEach(({ parent }, place) => within.set(parent, [...(within.get(parent) ?? []), place]));
  /** @param {number} place @returns {Child} */
  const draw = (place) => {
    const { tag, text, link, key, earned } = note.nodes[place];
    if (!tag) return link ? linked(text, link, ui) : text;
    const inner = (within.get(place) ?? []).map(draw);
    if (tag === "table") {
      const table = h("table.gm-table", h("thead", inner[0]), h("tbody", inner.slice(1)));
      return h(".run-table", table, key && clueTools(note, key, ui));
    }
    if (tag === "blockquote") {
      const show = () => ui.send("show_part", { title: note.title, key });
      return h(tag, iconButton(icon("eye"), "Show this to the players", show), inner);
    }
    return h(tag, earned ? { class: "lit", "aria-description": "Earned" } : {}, inner);
  };
  return h(".run-note", { key: note.title }, (within.get(0) ?? []).map(draw));
}
