import { h, panel } from "../kit/kit.js";
import { button, dialog, field, iconButton, input, prompt, select } from "../kit/controls.js";
import { footnotes, marks } from "../kit/entry.js";

function ruleFields(data, ui) {
  const { rule } = data;
  if (!rule) return h("p.gm-muted", "Change any cell, step or note, or add a row: a modifier, weapon, technique or style; + copies the row beside it. Your changes become a house rule with its own switch.");
  const set = (key) => (text) => ui.send("describe", { title: rule.title, summary: rule.summary, author: rule.author, [key]: text });
  return [
    h(".fields",
      data.rules.length > 1 && field("Changes go under", select(data.rules, rule.id, (id) => ui.send("choose", { rule: id }))),
      field("Name", input(rule.title, set("title"))),
      field("By", input(rule.author, set("author"))),
      h(".gm-grow"),
      button("See the odds", () => ui.send("show", { rule: rule.id })),
      button("Share as a pack", () => ui.send("share", { rule: rule.id })),
      button("Delete", () => ui.send("delete"))),
    field("The rule in words, for lookup and the players' handout", input(rule.summary, set("summary"))),
    h("ul.changes", data.changes.map((text, place) => h("li", text,
      iconButton("×", `Take back: ${text}`, () => ui.send("take_back", { place }))))),
  ];
}

const size = (table, column) => Math.min(36, Math.max(4, ...table.rows.map((row) => (row.length > column ? row[column].text.length : 0))));

function grid(table, ui) {
  const draft = (ui.local.drafts[table.id] ??= []);
  const add = () => ui.send("add_row", { cells: table.columns.map((_, column) => draft[column] ?? ""), after: draft.after ?? null });
  const redraft = (cells, after) => ui.set({ drafts: { ...ui.local.drafts, [table.id]: Object.assign(cells, { after }) } });
  const copy = (row) => {
    redraft(table.rows[row].map((cell, column) => (column ? cell.text : "")), row);
    requestAnimationFrame(() => ui.element.querySelector(".new input").focus());
  };
  const fresh = h("tr.new", { key: "new" },
    table.columns.map((name, column) => h("td", h(".cell", input(draft[column] ?? "", () => {}, {
      size: size(table, column), placeholder: column ? "" : "New row", "aria-label": `New row: ${name || column + 1}`,
      oninput: (event) => (draft[column] = event.target.value),
      onkeydown: (event) => event.key === "Enter" && add(),
    })))),
    h("td.tools", button("Add", add, { class: "small" })));
  const last = Math.min(draft.after ?? Infinity, table.rows.length - 1);
  return h(".grid", h("table.gm-table", { key: table.id },
    h("thead", h("tr", table.columns.map((name) => h(name ? "th" : "td", name)), h("td.tools"))),
    h("tbody",
      table.rows.map((cells, row) => [cells.length < table.columns.length
        ? h("tr.section", h("th", { colspan: table.columns.length + 1 }, cells[0].text))
        : h("tr", { key: "row" },
          cells.map((cell, column) => h("td", h(".cell",
            input(cell.text, (text) => ui.send("set_cell", { row, column, text }),
              { size: size(table, column), "aria-label": `${cells[0].text}: ${table.columns[column] || column + 1}` }),
            marks(cell)))),
          h("td.tools",
            iconButton("+", `Add a row like ${cells[0].text}`, () => copy(row)),
            iconButton("×", `Remove the row ${cells[0].text}`, () => ui.send("remove_row", { row })))),
      row === last && fresh]),
      last < 0 && fresh)));
}

/** A procedure's steps or a table's notes. Emptying one drops it. */
function texts(items, kind, ui) {
  const label = (place) => `${kind === "step" ? "Step" : "Note"} ${place + 1}`;
  return items.length > 0 && h(kind === "step" ? "ol.texts" : "ul.texts", { key: kind }, items.map((item, place) => h("li", h(".cell",
    h("textarea.gm-input", {
      value: item.text, rows: 1 + Math.floor(item.text.length / 110), "aria-label": label(place),
      onchange: (event) => ui.send(`set_${kind}`, { place, text: event.target.value }),
      onkeydown: (event) => event.key === "Enter" && (event.preventDefault(), event.target.blur()),
    }),
    marks(item),
    iconButton("×", `Remove ${label(place).toLowerCase()}`, () => ui.send(`set_${kind}`, { place, text: "" }))))));
}

function newTable(ui) {
  const form = ui.local.table;
  const box = (key, placeholder) => input(form[key], () => {}, { placeholder, oninput: (event) => (form[key] = event.target.value) });
  return dialog("A table of your own", () => ui.set({ table: null }),
    field("Title", box("title", "Street encounters")),
    field("Columns, with commas between. Head the first with dice to make the table rollable.", box("columns", "1d6, Who turns up")),
    h(".gm-row", button("Make the table", () => ui.send("add_table", form), { class: "primary" })));
}

export default panel((data, ui) => data.table && [
  ruleFields(data, ui),
  h(".fields.tables",
    field("Table", select(data.tables, data.table.id, (table) => ui.send("choose", { table }))),
    button("New table…", () => ui.set({ table: { title: "", columns: "" } })),
    h(".gm-grow"),
    data.table.unconfirmed && button("I have checked this against the book", () => ui.send("confirm"))),
  data.table.columns.length > 0 && grid(data.table, ui),
  texts(data.table.steps, "step", ui),
  data.table.steps.length > 0 && prompt("Add a step", (text, box) => { ui.send("set_step", { place: data.table.steps.length, text }); box.value = ""; },
    { placeholder: "A further step", key: "step" }),
  texts(data.table.notes, "note", ui),
  [...data.table.rows.flat(), ...data.table.steps, ...data.table.notes].some(({ text }) => text.includes("{")) &&
    h("p.gm-muted.gm-small", { key: "braces" }, "A name in {braces} stands for that row's figure, so the text follows when the figure changes."),
  footnotes([...data.table.rows.flat(), ...data.table.steps, ...data.table.notes]),
  prompt("Add a note to this table", (note, box) => { ui.send("add_note", { note }); box.value = ""; }, { placeholder: "A further note under this table" }),
  ui.local.table && newTable(ui),
], (ui) => {
  ui.local.drafts = {};
  ui.on("refused", () => ui.set({}));
  ui.on("added", () => ui.set({ drafts: {}, table: null }));
});
