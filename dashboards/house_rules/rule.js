import { h, panel } from "../kit/kit.js";
import { button, minus } from "../kit/controls.js";
import { changeTable, needs } from "./changes.js";
import { entry } from "../kit/entry.js";

const list = (title, items) => items.length > 0 &&
  h("section", { key: title }, h("h3.gm-heading", title), h("ul", items.map((item) => h("li", item))));

export default panel((rule, ui) => rule.id && [
  h(".gm-row",
    h(".gm-grow", h("h2", rule.title),
      h("p.gm-muted.gm-small", rule.author && ["By ", rule.link ? h("a", { href: rule.link, target: "_blank", rel: "noreferrer" }, rule.author) : rule.author], rule.own ? "" : [rule.author && " · ", rule.id])),
    rule.on && rule.calculators.map(({ name, title }) => button(title, () => ui.send("open_calculator", { name }))),
    rule.own && button("Edit", () => ui.send("edit", { rule: rule.id })),
    button(rule.on ? "Switch off" : "Switch on", () => ui.send("switch", { name: rule.id, on: !rule.on }), { class: !rule.on && "primary" })),
  rule.summary !== rule.title && h("p.summary", minus(rule.summary)),
  needs(rule, ui),
  rule.own && changeTable(rule.changes),
  h(".lists",
    list("In full", rule.details.map(minus)),
    list("Our rulings", rule.rulings.map(minus)),
    list("In gmkit", rule.hints.map(minus)),
    list("With other rules", [
      ...rule.excludes.map((title) => [h("b", title), ": they exclude each other."]),
      ...rule.meets.map((each) => [h("b", each.title), each.now ? " (both on): " : ": ", minus(each.text)]),
    ])),
  rule.tables.length > 0 && h("details", { key: rule.id, open: !rule.has_odds },
    h("summary.gm-heading", `Tables as this rule has them (${rule.tables.length})`),
    h(".tables", rule.tables.map((table) => h("div", entry(table),
      button("Edit", () => ui.send("edit_table", { rule: rule.id, table: table.id }), { class: "small", "aria-label": `Edit ${table.title}` }))))),
]);
