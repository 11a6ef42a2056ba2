// The boxes of a stat block. Each takes what a book prints.
/** @import { Child, Ui } from "../kit/kit.js" */
/** @import { BlockData, Box, WeaponRow } from "./payloads" */
import { h } from "../kit/kit.js";
import { chip, field, iconButton, input, select } from "../kit/controls.js";
import { completing } from "./completing.js";

/** @typedef {Ui<any, Record<string, any>>} AnyUi */

const capital = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");
const figure = { class: "figure", onfocus: (/** @type {any} */ event) => event.target.select() };

/**
 * @param {string} title
 * @param {Child[]} body
 */
function part(title, ...body) {
  return h("section.gm-stack", { key: title }, h("h3.gm-heading", title), body);
}

/**
 * @param {BlockData} block
 * @param {AnyUi} ui
 * @param {boolean} inFight whether rounds can be counted down
 */
export function blockBoxes(block, ui, inFight) {
  const { who, lists } = block;
  const fill = (/** @type {string} */ box) => (/** @type {string} */ text) => ui.send("fill", { who, box, text });
  const stats = (/** @type {Box[]} */ boxes, width = "") =>
    h(
      ".gm-stats",
      { class: width },
      boxes.map(({ key, label, value }) =>
        field(label, input(value, fill(key), { ...figure, "aria-label": capital(key) }), { key, title: capital(key) }),
      ),
    );
  const adder = (/** @type {string} */ kind, /** @type {string} */ label) =>
    completing(label, lists[kind].names, (text) => text.trim() && fill(`more ${kind}`)(text), {
      placeholder: `Such as ${lists[kind].example}`,
      title: lists[kind].example,
      "data-box": `more ${kind}`,
    });
  const figures = block.figures.filter((box) => ui.local.all || box.usual || box.value);
  return [
    part(
      "Attributes",
      stats(block.attributes),
      h(
        ".gm-row",
        h("span.gm-small.gm-muted", lists.armor.label),
        completing(lists.armor.label, lists.armor.names, fill("armor"), {
          value: block.armor,
          placeholder: lists.armor.example,
          title: lists.armor.example,
          class: "gm-grow",
          onfocus: figure.onfocus,
        }),
      ),
    ),
    part(lists.skills.label, skillRows(block, fill), adder("skills", "New skill")),
    part(
      "Weapons",
      block.weapons.map((weapon, place) => weaponRow(weapon, place, who, ui, inFight)),
      adder("weapons", "New weapon"),
    ),
    lists.spells && part("Spells", spellChips(block, ui), adder("spells", "New spell")),
    h(
      "ul.gm-doubts",
      { "aria-live": "polite" },
      block.doubts.map((doubt) => h("li", doubt)),
    ),
    part(
      "Other figures",
      stats(figures, "wide"),
      h(
        ".gm-row",
        h(
          "button.gm-link.gm-small",
          { "aria-expanded": Boolean(ui.local.all), onclick: () => ui.set({ all: !ui.local.all }) },
          ui.local.all ? "Fewer figures" : "All figures",
        ),
      ),
      h(
        ".gm-traits",
        block.traits.map((box) => trait(box, fill(box.key))),
      ),
    ),
    field(
      "Notes",
      h("textarea.gm-input", { rows: 4, value: block.notes, onchange: (event) => fill("notes")(event.target.value) }),
      { class: "notes" },
    ),
  ];
}

/**
 * @param {BlockData} block
 * @param {(box: string) => (text: string) => void} fill
 */
function skillRows({ skills }, fill) {
  const rows = skills.map(({ name, rating, more }) =>
    h(
      "label",
      { key: name },
      h("span", name, more && h("small.gm-muted", ` ${more}`)),
      input(rating, fill(`skill:${name}`), figure),
    ),
  );
  return rows.length > 0 && h(".gm-skills", rows);
}

/**
 * @param {BlockData} block
 * @param {AnyUi} ui
 */
function spellChips({ who, spells }, ui) {
  const chips = spells.map((name) =>
    chip(`${name} ×`, undefined, () => ui.send("drop_spell", { who, name }), { "aria-label": `Remove ${name}` }),
  );
  return chips.length > 0 && h(".gm-wrap", chips);
}

/**
 * @param {Box} box
 * @param {(text: string) => void} set
 */
function trait({ key, label, value, choices }, set) {
  const options = [["", "–"], ...new Set([...choices, value].filter(Boolean))];
  return field(label, choices.length ? select(options, value, set) : input(value, set), { key });
}

/**
 * @param {WeaponRow} weapon
 * @param {number} place
 * @param {string} who
 * @param {AnyUi} ui
 * @param {boolean} inFight
 */
function weaponRow({ name, figures, capacity, left }, place, who, ui, inFight) {
  const unfolded = ui.local.weapon === place;
  const setRounds = (/** @type {string} */ text) => ui.send("set_rounds", { who, place, left: text });
  return [
    h(
      ".gm-row.gm-counts",
      { key: place },
      h(
        "button.gm-grow.gm-weapon",
        {
          "aria-expanded": unfolded,
          title: "Its own figures",
          onclick: () => ui.set({ weapon: unfolded ? null : place }),
        },
        name,
        figures && h("small.gm-muted", ` ${figures}`),
      ),
      inFight &&
        capacity > 0 &&
        h("label", input(left, setRounds, { ...figure, "aria-label": `Rounds in ${name}` }), `/${capacity}`),
      place > 0 && iconButton("↑", `Put ${name} first`, () => ui.send("move_weapon", { who, place, keep: true })),
      iconButton("×", `Remove ${name}`, () => ui.send("move_weapon", { who, place, keep: false })),
    ),
    unfolded &&
      h(
        ".gm-row",
        { key: "figures" },
        field(
          "Its own figures",
          input(figures, (text) => ui.send("set_figures", { who, place, text }), {
            placeholder: "As a book prints them",
          }),
          { class: "gm-grow" },
        ),
        field(
          "Holds",
          input(capacity, (text) => ui.send("set_capacity", { who, place, text }), figure),
        ),
      ),
  ];
}

/**
 * A box that adds to a list is emptied only once its text has been taken, so that a refusal loses nothing.
 * @param {AnyUi} ui
 */
export function setUpBlock(ui) {
  ui.on("filled", ([key, text]) => {
    const box = /** @type {HTMLInputElement | null} */ (ui.element.querySelector(`[data-box="${CSS.escape(key)}"]`));
    if (box?.value.startsWith(text)) box.value = box.value.slice(text.length);
  });
}
