// The row of settings above the pages.
import { button, checkbox, chip, field, input, select } from "../kit/controls.js";
import { h } from "../kit/kit.js";

const PAPERS = [["letter", "Letter"], ["a4", "A4"], ["legal", "Legal"], ["tabloid", "Tabloid"], ["a3", "A3"]];

export function settings(data, ui) {
  const values = data.settings;
  const set = (name) => (value) => ui.send("setting", { name, value: String(value) });
  const choice = (label, name, options) => {
    const known = options.some(([value]) => value === String(values[name]));
    const all = known ? options : [...options, [String(values[name]), String(values[name])]];
    return field(label, select(all, String(values[name]), set(name)), { key: name });
  };
  const text = (label, name, props) => field(label, input(values[name], set(name), props), { key: name });
  const flag = (label, name) => checkbox(label, values[name], set(name));
  const is = (...products) => products.includes(data.product);
  const { more, large } = ui.local;
  return [
    h(".print-settings",
      choice("Paper", "paper", PAPERS),
      is("screen") && choice("Panels", "panels", [["3", "3"], ["4", "4"]]),
      is("screen") && text("Panel size", "panel_size", { placeholder: "or 8x10.5in", size: 9, title: "Empty for the paper's own size" }),
      is("cards") && choice("Card", "card", [["poker", "Poker"], ["3x5", "3 × 5 in"]]),
      is("jobs") && choice("Pools and odds of", "character", [["", "Nobody"], ...data.characters.map((name) => [name, name])]),
      choice("Theme", "theme", [["colour", "Colour"], ["low-ink", "Low ink"]]),
      is("screen", "sheet") && flag("Landscape", "landscape"),
      is("screen") && flag("Players’ side", "players"),
      is("sheet", "handout") && flag("Booklet", "booklet"),
      button(more ? "Less" : "More", () => ui.set({ more: !more }), { "aria-expanded": Boolean(more) }),
      h(".gm-grow"),
      chip("Large preview", Boolean(large), () => ui.set({ large: !large }))),
    more && h(".print-settings", { key: "more" },
      text("Title", "title", { size: 22 }),
      text("Margin (mm)", "margin", { size: 6 }),
      is("screen", "sheet") && choice("Columns", "columns", [["0", "Usual"], ...["1", "2", "3", "4", "5"].map((n) => [n, n])]),
      field("Your own CSS", h("textarea.gm-input", {
        rows: 2, spellcheck: "false", value: values.style, placeholder: ".entry h3 { background: black }",
        onchange: (event) => set("style")(event.target.value),
      }), { class: "gm-grow" })),
  ];
}
