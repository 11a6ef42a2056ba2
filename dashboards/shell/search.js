// The search box. Under it stand what it finds, each with its answer, and beside those the chosen one whole.
import { h } from "../kit/kit.js";
import { chip, minus } from "../kit/controls.js";
import { entry } from "../kit/entry.js";
import { citedPages, entryFoot, entryTools } from "../reference/tools.js";

/** @import { Ui } from "../kit/kit.js" */
/** @import { Findings, Listed, RolledDice } from "./payloads" */
/** @typedef {{ findings: Findings | null, roll: RolledDice | null, place: number, shownAt: number }} Local */
/** @typedef {Ui<{ pins: string[] }, Local>} SearchUi */

const USUAL_TARGETS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
/** An entry that was on show for this long has been read, and counts as looked up. */
const READING_MS = 1500;
/** @type {Record<string, string>} */
const ENTER_DOES = { dice: "Enter rolls.", calculator: "Enter opens it.", book: "Enter shows the page." };

/** @param {SearchUi} ui */
const box = (ui) => /** @type {HTMLInputElement} */ (ui.element.querySelector(".gm-search input"));

/** @param {string} dice Such as "8 dice v", whose number is still to come. */
const withoutAgainst = (dice) => dice.trim().replace(/\s+(v|vs\.?|against|at|tn)$/i, "");

/** @param {SearchUi} ui */
export function listenToSearch(ui) {
  ui.on("found", (/** @type {Findings} */ findings) => {
    if (findings.text !== box(ui).value) return;
    ui.set({ findings, shownAt: performance.now() });
    ui.element.querySelector(".gm-preview tr.lit")?.scrollIntoView({ block: "nearest" });
    ui.element.querySelector(".gm-found [aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  });
  ui.on("rolled", (roll) => ui.set({ roll }));
  ui.on("chosen", (text) => text === box(ui).value && close(ui));
  document.addEventListener("pointerdown", ({ target }) => {
    const inside = target instanceof Element && target.closest(".gm-search, dialog");
    if (ui.local.findings && !inside) putDown(ui);
  });
}

/** @param {SearchUi} ui */
function putDown(ui) {
  const read = performance.now() - (ui.local.shownAt ?? 0) > READING_MS && ui.local.findings?.entry;
  if (read) ui.send("count_read", { entry: read.id });
  close(ui);
}

/** @param {SearchUi} ui */
function close(ui) {
  box(ui).value = "";
  box(ui).blur();
  ui.set({ findings: null, roll: null, place: 0 });
}

/** @param {SearchUi} ui @param {number} place */
function look(ui, place) {
  ui.send("look_up", { text: box(ui).value, place });
  ui.set({ place, roll: null });
}

/** @param {SearchUi} ui @param {number} place */
function choose(ui, place) {
  const { findings } = ui.local;
  if (findings?.asks && findings.text === box(ui).value && findings.place === place) {
    box(ui).value = `${withoutAgainst(findings.text)} v `;
    box(ui).focus();
  } else {
    ui.send("choose", { text: box(ui).value, place });
  }
}

/** @param {KeyboardEvent} event @param {SearchUi} ui */
function press(event, ui) {
  const { findings, place = 0 } = ui.local;
  const count = findings?.found.length ?? 0;
  if (event.key === "Escape") putDown(ui);
  else if (event.target !== box(ui)) return;
  else if (event.key === "Enter") choose(ui, place);
  else if (event.key === "ArrowDown" && count) look(ui, (place + 1) % count);
  else if (event.key === "ArrowUp" && count) look(ui, (place + count - 1) % count);
  else return;
  event.preventDefault();
}

/** @param {SearchUi} ui */
export function searchBox(ui) {
  const { findings, place = 0 } = ui.local;
  const open = findings?.text.trim() ? findings : null;
  const listed = Boolean(open?.found.length);
  /** @param {FocusEvent} event */
  const onfocusout = ({ relatedTarget }) => {
    if (relatedTarget instanceof Element && !relatedTarget.closest(".gm-search, dialog")) close(ui);
  };
  return h(
    ".gm-search",
    { role: "search", onkeydown: (event) => press(event, ui), onfocusout },
    h("input.gm-input", {
      type: "text",
      placeholder: "Look up a rule, open a calculator, roll dice",
      autocomplete: "off",
      spellcheck: "false",
      role: "combobox",
      "aria-label": "Look up",
      "aria-expanded": listed,
      "aria-controls": listed ? "gm-found" : null,
      "aria-activedescendant": listed ? `gm-found-${place}` : null,
      oninput: () => look(ui, 0),
      onfocus: () => look(ui, place),
    }),
    h("kbd", { "aria-hidden": true }, "/"),
    open &&
      h(
        ".gm-results",
        notCovered(open, ui),
        listed &&
          h(
            ".gm-findings",
            h(
              "ul.gm-found",
              { id: "gm-found", role: "listbox", "aria-label": "Found" },
              open.found.map((found, at) => option(found, at, ui)),
            ),
            h(".gm-preview", { tabindex: 0 }, preview(open, ui)),
          ),
      ),
  );
}

/** @param {Findings} findings @param {SearchUi} ui */
function notCovered({ notCovered, text, found }, ui) {
  if (!notCovered) return null;
  return h(
    "p.gm-not-covered",
    { role: "status" },
    h("b", "Not covered."),
    ` gmkit has no entry on “${text.trim()}”.`,
    notCovered.topic && [` ${notCovered.topic}: see `, citedPages(notCovered.pages, ui), "."],
    found.length > 0 && " Your books have these passages.",
  );
}

/** @param {Listed} found @param {number} at @param {SearchUi} ui */
function option(found, at, ui) {
  const chosen = at === (ui.local.place ?? 0);
  return h(
    "li",
    {
      id: `gm-found-${at}`,
      role: "option",
      "aria-selected": chosen,
      onclick: () => choose(ui, at),
      onpointermove: () => !chosen && look(ui, at),
    },
    h("span", found.title),
    h("small", found.about),
    found.answer && h("p", minus(found.answer)),
  );
}

/** @param {Findings} findings @param {SearchUi} ui */
function preview(findings, ui) {
  const found = findings.found[findings.place];
  if (!found) return null;
  if (findings.entry) {
    const tools = entryTools(findings.entry, ui.data.pins, ui);
    return [
      found.answer && h("p.gm-answer", minus(found.answer)),
      entry(findings.entry, { rows: findings.rows, tools, foot: entryFoot(findings.entry, ui) }),
    ];
  }
  if (ui.local.roll) return rolled(ui.local.roll);
  if (findings.asks) return asking(findings, ui);
  const passage = findings.passage.map((piece, at) => (at % 2 ? h("mark", piece) : piece));
  return h(
    ".gm-stack",
    h("h2", found.title),
    h("p", passage.length ? passage : found.answer),
    h("p.gm-muted", found.kind === "book" && `${found.about}. `, ENTER_DOES[found.kind]),
  );
}

/** @param {Findings} findings @param {SearchUi} ui */
function asking({ asks, text }, ui) {
  /** @param {number} target */
  const rollAgainst = (target) => {
    box(ui).value = `${withoutAgainst(text)} v ${target}`;
    box(ui).focus();
    look(ui, 0);
    choose(ui, 0);
  };
  return h(
    ".gm-stack",
    h("h2", `What is the ${asks}?`),
    h(
      ".gm-wrap",
      USUAL_TARGETS.map((target) => chip(target, undefined, () => rollAgainst(target))),
    ),
    h("p.gm-muted", "Or type it after the dice, and press Enter."),
  );
}

/** @param {RolledDice} roll */
function rolled({ result, verdict, faces }) {
  return h(
    ".gm-stack",
    { role: "status" },
    h("strong.gm-total", minus(result)),
    verdict && h("h2", verdict),
    h(
      ".gm-wrap",
      faces.map(([face, mark]) => h("span.gm-face", { class: mark }, face)),
    ),
    h("p.gm-muted", "Enter rolls again."),
  );
}
