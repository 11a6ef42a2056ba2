import { h, panel } from "../kit/kit.js";
import { chip } from "../kit/controls.js";
import { entry } from "../kit/entry.js";
import { entryFoot, entryTools } from "./tools.js";

const WIDE_LETTERS = 62;

/** Whether a table needs more than one column of the page. */
function isWide({ columns, rows }) {
  const longest = (place) => Math.max(0, ...rows.filter((row) => row.length > 1).slice(0, 200).map((row) => (row[place]?.text ?? row[place] ?? "").length));
  return columns.length > 3 && columns.reduce((sum, _, place) => sum + Math.min(20, Math.max(3, longest(place))) + 2, 0) > WIDE_LETTERS;
}

function view(data, ui) {
  const only = data.subjects.find(([name]) => name === ui.local.subject);
  const pick = (subject) => () => {
    ui.set({ subject });
    ui.element.closest(".gm-view").scrollTo(0, 0);
  };
  const card = (each) => h(".gm-card", { key: each.id }, entry(each, { tools: entryTools(each, data.pins, ui), rows: each.rolled ?? [], foot: entryFoot(each, ui) }));
  return h(".gm-reference",
    h("nav.gm-wrap", { "aria-label": "Subjects" },
      chip("All", !only, pick(null), { class: "tab" }),
      data.subjects.map(([name]) => chip(name, name === only?.[0], pick(name), { class: "tab" }))),
    (only ? [only] : data.subjects).map(([name, entries]) =>
      h("section", { key: name },
        h("h2", name),
        h(".gm-columns", entries.filter((each) => !isWide(each)).map(card)),
        h(".gm-columns.wide", entries.filter(isWide).map(card)))),
    h("p.gm-muted.gm-small", data.notice));
}

export default panel(view);
