// Draws a reference entry, from what entries.py makes of it.
import { h } from "./dom.js";
import { minus } from "./controls.js";
import { keepFitting } from "./fitting.js";

const UNCONFIRMED = "Not confirmed against the book";

/** The marks of a cell or a line of working. */
export function marks({ rule, unconfirmed }) {
  const mark = (kind, sign, title) => h("span.gm-mark", { class: kind, title, role: "img", "aria-label": title }, sign);
  return [rule && mark("rule", "◆", `House rule: ${rule}`), unconfirmed && mark("", "?", UNCONFIRMED)];
}

/** What the marks among these cells or lines mean. */
export function footnotes(items) {
  const rules = [...new Set(items.map((item) => item.rule).filter(Boolean))];
  const doubtful = items.some((item) => item.unconfirmed);
  return (rules.length > 0 || doubtful) && h("p.gm-footnotes",
    rules.map((rule) => h("span", h("span.gm-mark.rule", "◆"), ` ${rule}`)),
    doubtful && h("span", h("span.gm-mark", "?"), ` ${UNCONFIRMED}`));
}

const text = (cell) => (typeof cell === "string" ? minus(cell) : [minus(cell.text), marks(cell)]);

/** `rows` are highlighted, `cells` ([row, column]) set in bold, `tools` stand beside the title and `foot` last. `mark` is a class. */
export function entry(data, { rows = [], cells = [], tools = [], foot = [], mark, title = data.title } = {}) {
  return h("article.gm-entry", { key: data.id, class: mark, "data-entry": data.id },
    h(".gm-row", h("h2.gm-heading.gm-grow", title, marks({ rule: data.rule })), tools),
    data.picture && h("img", { src: data.picture, alt: data.title }),
    data.shownRows.length > 0 && h(".gm-entry-table", { mounted: keepFitting }, table(data, rows, cells)),
    data.steps.length > 0 && h("ol", data.steps.map((step) => h("li", text(step)))),
    data.notes.map((note) => h("p", { class: data.shownRows.length + data.steps.length > 0 && "note" }, text(note))),
    footnotes([...data.shownRows.flatMap((place) => data.rows[place]), ...data.steps, ...data.notes]),
    data.credit && h("p.note", `By ${data.credit}`),
    foot);
}

function table(data, lit, bold) {
  const align = (column) => data.figures[column] && "figure";
  const shown = (column) => data.shownColumns.includes(column);
  const row = (cells, place) => {
    if (cells.length === 1 && data.figures.length > 1) {
      return h("tr.section", h("th", { colspan: data.figures.length, scope: "colgroup" }, text(cells[0])));
    }
    const used = (column) => bold.some(([r, c]) => r === place && c === column) && "used";
    return h("tr", { key: "row", class: lit.includes(place) && "lit" },
      cells.map((cell, column) => shown(column) && h("td", { key: "cell", "data-heading": data.columns[column], class: [align(column), used(column), (cell.text ?? cell).length < 8 && "short"] }, text(cell))));
  };
  return h("table.gm-table",
    data.columns.some(Boolean) && h("thead", h("tr",
      data.columns.map((name, column) => shown(column) && h(name ? "th" : "td", { class: align(column) }, minus(name))))),
    h("tbody", data.shownRows.map((place) => row(data.rows[place], place))));
}
