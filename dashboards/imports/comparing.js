import { h, panel } from "../kit/kit.js";
import { button, checkbox, minus, select } from "../kit/controls.js";
import { footnotes, marks } from "../kit/entry.js";

const counted = (number, what) => `${number} ${what}${number === 1 ? "" : "s"}`;

/** One of our rows or columns: its tick, its name, and the imported one that stands for it. */
function pairing(axis, line, options, ui) {
  const { ours, theirs, name } = line;
  const pair = (other, ticked) => ui.send("pair", { axis, ours, theirs: other, ticked });
  const what = axis === "rows" ? "row" : "column";
  const unsure = line.doubtful && !line.ticked;
  const same = options.find(([place]) => place === theirs)?.[1].toLowerCase() === name.toLowerCase();
  return h(".pairing", { class: [unsure && "unsure", theirs === null && "alone", same && !line.doubtful && "plain"] },
    checkbox(minus(name), line.ticked, (on) => pair(theirs, on), { disabled: theirs === null, "aria-label": `Use the ${what} ${name}` }),
    h(".theirs", unsure && h("b", { title: "Matched by a guess: tick it if it is right" }, "?"),
      select([["", "not in yours"], ...options], theirs ?? "", (place) => pair(place === "" ? null : Number(place), true), { "aria-label": `Your ${what} for ${name}` })));
}

function cell(each, row, column, ui) {
  const ours = [minus(each.ours), marks(each)];
  if (!each.verdict) return h("td.gm-muted", ours);
  if (each.verdict === "same") {
    const bar = each.queried ? "Yours has a ? too" : each.ruled && `Stays so: ${each.ruled.title} sets it`;
    return h("td", { class: !each.open && "gm-muted" }, ours, h("span.same", { role: "img", "aria-label": "the same" }, " ✓"),
      each.unconfirmed && bar && h(".gm-small.gm-muted", bar));
  }
  return h("td.differs", { class: [each.taken && "taken", (each.ours + each.theirs).length < 12 && "short"] },
    checkbox(h("span", h(each.taken ? "s" : "span", ours), " → ", h("b", minus(each.theirs))), each.taken,
      (on) => ui.send("take", { row: row.ours, column: column.ours, on }),
      { disabled: !each.open, "aria-label": `${row.name}, ${column.name}: take ${each.theirs} for ${each.ours}` }),
    each.ruled && h(".gm-small.gm-muted", each.ruled.wins ? `Your rule ${each.ruled.title} sets this, and wins while it is on` : `Would outrank the house rule ${each.ruled.title}`));
}

function grid(data, ui) {
  const row = (line) => h("tr", { key: line.ours },
    h("th", { scope: "row" }, pairing("rows", line, data.their_rows, ui)),
    line.cells.map((each, place) => cell(each, line, data.columns[place], ui)));
  return h("table.gm-table",
    h("thead", h("tr", h(data.corner ? "th" : "td", data.corner), data.columns.map((line) => h("th", pairing("columns", line, data.their_columns, ui))))),
    h("tbody", data.rows.map(row)));
}

function spare(data, ui) {
  return data.spare.length > 0 && h("section.spare",
    h("h3.gm-heading", "Only in yours"),
    h("p.gm-muted.gm-small", "Pair a row with one above, or tick it to add it. A new row needs every column ticked."),
    data.spare.map(({ place, cells, fits, added }) => checkbox(minus(cells.filter(Boolean).join(" · ")), fits && added,
      (on) => ui.send("add", { row: place, on }), { disabled: !fits, "aria-label": `Add the row ${cells[0]}` })));
}

function tally(data) {
  const unsure = [...data.rows, ...data.columns].filter((line) => line.doubtful && !line.ticked).length;
  return h("p.gm-small", `${counted(data.same, "cell")} the same, ${data.different} different (built-in → yours). `,
    data.turned && "Your table was turned to fit. ",
    unsure > 0 && h("span.unsure", `? ${counted(unsure, "pair")} guessed: tick those that are right.`));
}

export default panel((data, ui) => data.tables && [
  h("label.gm-row", h("span.gm-muted", `${data.game}'s`),
    select([["", "Choose a table…"], ...data.tables], data.table, (table) => ui.send("choose", { table }), { class: "gm-grow", "aria-label": "Built-in table" })),
  !data.table ? h("p.gm-muted", "No built-in table looks like this one. Choose one to line them up yourself.") : [
    tally(data),
    h(".body", { key: data.table }, grid(data, ui), footnotes(data.rows.flatMap((row) => row.cells)), spare(data, ui)),
    data.problem && h("p.gm-problem", { role: "alert" }, data.problem),
    h(".gm-row.adopt",
      button(data.trying ? "Trying it on the calculators…" : "Adopt", () => ui.send("adopt"), { class: "primary", disabled: !data.summary || data.trying }),
      h("span.gm-muted.gm-small", data.summary ? `On adopting: ${data.summary}.` : "Nothing ticked would change or confirm a figure."))],
]);
