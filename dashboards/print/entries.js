// Choosing entries, their rows and columns, and writing one's own.
import { button, checkbox, chip, dialog, field, iconButton, select } from "../kit/controls.js";
import { h } from "../kit/kit.js";

const PRODUCTS = [["screen", "Screen"], ["sheet", "Sheets"], ["jobs", "Job sheets"], ["cards", "Cards"], ["handout", "Handout"]];

export function entryList(data, ui) {
  const wanted = (ui.local.filter ?? "").trim().toLowerCase();
  const subjects = data.subjects
    .map(({ name, entries }) => ({ name, entries: entries.filter((e) => `${name} ${e.title}`.toLowerCase().includes(wanted)) }))
    .filter(({ entries }) => entries.length);
  const start = (label, what, props) => button(label, () => ui.send("start_from", { what }), { class: "small", ...props });
  const tick = (entries) => (on) => ui.send("tick", { entries: entries.map((entry) => entry.id), on });
  const isFixed = ["handout", "jobs"].includes(data.product);
  return h("section.gm-card.print-entries", { "aria-label": "Entries" },
    h(".gm-wrap", { role: "group", "aria-label": "Product" },
      PRODUCTS.map(([name, label]) => chip(label, data.product === name, () => ui.send("product", { name }), { class: "tab" }))),
    data.product === "screen" && data.settings.players && h(".gm-wrap", { key: "side", role: "group", "aria-label": "Side" },
      [["gm", "GM’s entries"], ["players", "Players’ entries"]].map(([side, label]) =>
        chip(label, data.side === side, () => ui.send("select", { entry: "", side }), { class: "tab" }))),
    !isFixed && h(".gm-wrap", { key: "start" },
      h("span.gm-muted.gm-small", "Start from"),
      start("Default", "default"),
      data.product === "screen" && start("What I use", "use", { disabled: !data.used,
        title: data.used ? "What you look up most, and the tables that your rolls read" : "Nothing is counted yet: look things up, and apply some rolls" }),
      start(`Pinned (${data.pins})`, "pins", { disabled: !data.pins }), start("Nothing", "nothing")),
    h("input.gm-input", { type: "search", placeholder: "Filter entries", "aria-label": "Filter entries",
      oninput: (event) => ui.set({ filter: event.target.value }) }),
    h(".print-list",
      !data.subjects.length && h("p.gm-muted", "No house rule is on. Switch some on under House rules."),
      subjects.map(({ name, entries }) => h(".print-subject", { key: name, role: "group", "aria-label": name },
        h(".gm-heading", checkbox(name, entries.every((entry) => entry.on), tick(entries), { "aria-label": `All of ${name}` })),
        entries.map((entry) => h(".print-entry", { key: entry.id, class: data.selected?.id === entry.id && "selected" },
          checkbox([entry.title, entry.house && h("span.gm-mark.rule", { title: "House rule" }, "†")], entry.on, tick([entry])),
          entry.on && entry.panel > 0 && h("span.gm-muted.gm-small", { title: `On panel ${entry.panel}` }, String(entry.panel)),
          !isFixed && iconButton("⋯", `Rows and columns of ${entry.title}`, () => ui.send("select", { entry: entry.id, side: data.side }))))))),
    !isFixed && button("Add a note or table", () => ui.set({ editing: { entry: "", title: "", subject: "", table: "", notes: "" } })));
}

export function details(data, ui) {
  const chosen = data.selected;
  if (!chosen) {
    return data.product === "screen" && h("p.gm-muted.gm-small.print-hint",
      "Click an entry to hide its rows or columns. Drag it, or use the arrow keys, to move it and lock it there; the rest make room.");
  }
  const entry = chosen.id;
  const panels = data.pages.filter((page) => page.panel && page.side === data.side);
  const page = data.pages.find(({ side, slots }) => side === data.side && slots.some(({ id }) => id === entry));
  const slot = page?.slots.find(({ id }) => id === entry);
  const parts = (label, names, is_row) => names.length > 0 && h(".print-parts", { key: label, role: "group", "aria-label": label },
    h("span.gm-muted.gm-small", label),
    h(".gm-wrap", names.map(([name, on]) => chip(name, on, () => ui.send("show", { entry, name, is_row, on: !on }), { key: name }))));
  const spans = Array.from({ length: page?.columns ?? 0 }, (_, n) => [String(n + 1), n ? `${n + 1} columns` : "1 column"]);
  return h(".print-details", { role: "region", "aria-label": "Selected entry" },
    h(".gm-row",
      h("h3.gm-grow", chosen.title),
      slot && [
        h("span.gm-muted.gm-small", h("kbd", "←↑↓→"), " move ", h("kbd", "1–9"), " to a panel ", h("kbd", "L"), " lock"),
        select([...panels.map(({ panel, name }) => [String(panel), name]), ["0", "A further page"]], String(page.panel),
          (panel) => ui.send("move", { entry, panel: Number(panel), column: slot.column, top: slot.box[1] - page.body[1] }),
          { key: "panel", "aria-label": "On panel" }),
        page.panel > 0 && select(spans, String(slot.span), (span) => ui.send("widen", { entry, span: Number(span) }), { key: "span", "aria-label": "Width" }),
        page.panel > 0 && chip("Locked", slot.locked, () => ui.send("lock", { entry, on: !slot.locked })),
      ],
      chosen.own && [
        button("Edit", () => ui.set({ editing: { entry, ...chosen.own } }), { key: "edit" }),
        button("Delete", () => ui.send("delete_table", { entry }), { key: "delete" }),
      ],
      iconButton("×", "Close the entry", () => ui.send("select", { entry: "", side: data.side }))),
    parts("Columns", chosen.columns, false),
    parts("Rows", chosen.rows, true));
}

export function ownTable(data, ui) {
  const form = ui.local.editing;
  const box = (tag, name, props) => h(`${tag}.gm-input`, { value: form[name], oninput: (event) => (form[name] = event.target.value), ...props });
  const subjects = [...new Set(["Your tables", ...data.subjects.map(({ name }) => name)])];
  return dialog("Your own note or table", () => ui.set({ editing: null }),
    h(".gm-row",
      field("Title", box("input", "title", { type: "text", autofocus: true }), { class: "gm-grow" }),
      field("Subject", select(subjects, form.subject || subjects[0], (subject) => (form.subject = subject)))),
    field("Table: the header, then a row to a line, with | between cells. Cells pasted from a spreadsheet work too.",
      box("textarea", "table", { rows: 6, spellcheck: "false", placeholder: "Bribe | Nuyen\nDoorman | 50" })),
    field("Notes, one to a line", box("textarea", "notes", { rows: 3 })),
    h(".gm-row", h(".gm-grow"), button("Save", () => ui.send("own_table", { ...form }), { class: "primary" })));
}
