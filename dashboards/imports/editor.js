import { h, panel } from "../kit/kit.js";
import { button, chip, dialog, field, iconButton, input, select } from "../kit/controls.js";

const HEADINGS = -1;
const small = (label, onclick, props = {}) => button(label, onclick, { class: "small", ...props });

/** A text area that grows with its text: an unseen copy of the text sets its size. */
function growing(value, changed, props) {
  const oninput = (event) => (event.target.parentNode.dataset.text = event.target.value);
  return h(".grows", { "data-text": value },
    h("textarea", { value, rows: 1, cols: 1, spellcheck: "false", oninput, onchange: (event) => changed(event.target.value), ...props }));
}

/** The cell last entered, while the table still has it. */
function spot(data, ui) {
  const { at } = ui.local;
  return at?.key === data.key && at.row < data.window.total && at.column < data.columns.length ? at : null;
}

function grid(data, ui) {
  const { key, window: { first } } = data;
  const at = spot(data, ui);
  const cell = (row) => (text, column) => h(row === HEADINGS ? "th" : "td", { key: "cell", class: at?.row === row && at.column === column && "at" },
    growing(text, (changed) => ui.send("set_cell", { key, row, column, text: changed }), {
      "aria-label": row === HEADINGS ? `Heading ${column + 1}` : `Row ${row + 1}, column ${column + 1}`,
      "data-cell": `${row} ${column}`,
      onfocus: () => ui.set({ at: { key, row, column } }),
      onkeydown(event) {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        event.target.blur();
        ui.element.querySelector(`[data-cell="${row + (event.shiftKey ? -1 : 1)} ${column}"]`)?.select();
      },
    }));
  return h("table.gm-table", { key },
    h("thead", h("tr", h("td.number"), data.columns.map(cell(HEADINGS)))),
    h("tbody", data.rows.map((cells, place) => {
      const row = first + place;
      const doubted = data.doubts.some((doubt) => doubt.row === row);
      return h("tr", { key: "row", class: [doubted && "doubted", data.rolled?.[1] === row && "lit"] },
        h("td.number", doubted && "? ", row + 1), cells.map(cell(row)));
    })));
}

function rowWindow({ key, window: { first, size, total } }, ui) {
  const show = (row) => () => ui.send("show_rows", { key, first: row });
  return total > size && h(".gm-row.gm-small",
    iconButton("‹", "Earlier rows", show(first - size), { disabled: !first }),
    `Rows ${first + 1} to ${Math.min(total, first + size)} of ${total}`,
    iconButton("›", "Later rows", show(first + size), { disabled: first + size >= total }));
}

function tools(data, ui) {
  const at = spot(data, ui);
  const tool = (label, name, command, how, able = true) =>
    small(label, () => ui.send(command, { ...at, how }), { disabled: !at || !able, "aria-label": name, title: at ? name : "Click a cell first" });
  return h(".tools",
    h(".gm-wrap", h("span", "Row"),
      tool("Add", "Add a row below", "reshape", "add_row"),
      tool("Delete", "Delete the row", "reshape", "delete_row"),
      at?.row === HEADINGS ? tool("Not headings", "Not headings: make them the first row", "reshape", "lower_headings")
        : tool("Join up", at?.row === 0 ? "Join up into the headings" : "Join up into the row above", "reshape", "join_row"),
      tool("Split", "Split the table above this row", "split", "rows", at?.row > 0)),
    h(".gm-wrap", h("span", "Column"),
      tool("Add", "Add a column to the right", "reshape", "add_column"),
      tool("Delete", "Delete the column", "reshape", "delete_column"),
      tool("Join left", "Join left into the column before", "reshape", "join_column", at?.column > 0),
      tool("Split", "Split the table before this column", "split", "columns", at?.column > 0)));
}

function dice(data, ui) {
  const { key } = data;
  if (data.dice) return [small(`Roll ${data.dice}`, () => ui.send("roll", { key })), data.rolled && h("b", { role: "status" }, `= ${data.rolled[0]}`)];
  if (data.no_roll) return h("span.gm-muted.gm-small", `It cannot be rolled. ${data.no_roll}`);
  const text = `${data.columns[0]} (${data.needs_dice})`;
  return data.needs_dice && small(`Make it roll ${data.needs_dice}`, () => ui.send("set_cell", { key, row: HEADINGS, column: 0, text }));
}

function merging(data, ui) {
  const other = ui.local.other ?? data.others[0][0];
  const close = () => ui.set({ merging: false, other: null });
  const merge = (beside) => () => (ui.send("merge", { key: data.key, other: Number(other), beside }), close());
  return dialog(`Merge ${data.name}`, close,
    field("With", select(data.others, other, (chosen) => ui.set({ other: chosen }))),
    h(".gm-row", button("One below the other", merge(false), { class: "primary" }), data.kind === "table" && button("Side by side", merge(true))));
}

/** A line break makes two steps of one, and an emptied step goes. */
function steps({ key, steps: all }, ui) {
  const changed = (place) => (text) => ui.send("set_lines", { key, part: "steps", text: all.with(place, text).join("\n") });
  return h("ol.lines", all.map((step, place) => h("li", h("span", `${place + 1}.`), growing(step, changed(place), { "aria-label": `Step ${place + 1}` }))));
}

function notes(data, ui) {
  return h("label.gm-field.lines", h("span", data.kind === "note" ? "Text" : "Notes, one to a line"),
    growing(data.notes, (text) => ui.send("set_lines", { key: data.key, part: "notes", text })));
}

export default panel((data, ui) => {
  const { key, comparing } = data;
  if (!key) return data.nothing && h("p.gm-muted", "Nothing was found on these pages. Drag a box around a table on the page to read it, or around a diagram to keep it as a picture.");
  const table = data.kind === "table";
  const compare = (on) => () => ui.send("compare", { on });
  return [
    input(data.title, (text) => ui.send("set_title", { key, text }), { key, class: "title", "aria-label": "Title", placeholder: data.name }),
    h(".gm-wrap",
      table && [chip("Edit", !comparing, compare(false), { class: "tab" }),
        chip(data.match ? `Compare with ${data.match}` : "Compare…", comparing, compare(true), { class: "tab" })],
      h("span.gm-grow"),
      !comparing && [
        table && [dice(data, ui), small("Turn", () => ui.send("reshape", { key, how: "turn", row: 0, column: 0 }), { title: "Swap rows and columns" })],
        !data.picture && data.others.length > 0 && small("Merge…", () => ui.set({ merging: true }))]),
    data.doubts.length > 0 && h(".doubts", data.doubts.map(({ message, row }, doubt) => h(".gm-row.imp-doubt",
      h("b", { "aria-hidden": true }, "?"), h("span.gm-grow", row !== null && `Row ${row + 1}: `, message),
      small("Checked", () => ui.send("settle", { key, doubt }))))),
    !comparing && [
      table && tools(data, ui),
      h(".body", { key: `body ${key}` },
        data.picture && h("img", { src: data.picture, alt: data.name }),
        table && [h(".cells", grid(data, ui)), rowWindow(data, ui)],
        data.steps.length > 0 && steps(data, ui),
        notes(data, ui))],
    ui.local.merging && data.others.length > 0 && merging(data, ui),
  ];
});
