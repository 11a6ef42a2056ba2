import { h, panel } from "../kit/kit.js";
import { button, checkbox, dialog, field, select } from "../kit/controls.js";

function sideDialog(data, side, ui) {
  const on = new Set(data.sides[side].on);
  const flip = (name) => (wanted) => ui.send("set_side", { side, name, on: wanted });
  const sets = [...new Set(data.rules.map((rule) => rule.set))];
  return dialog(`${side ? "Second" : "First"} choice of rules`, () => ui.set({ side: null }),
    sets.map((name) => {
      const rules = data.rules.filter((rule) => rule.set === name);
      const whole = rules.every((rule) => on.has(rule.id) || !rule.in_set) && rules.some((rule) => on.has(rule.id));
      return h("section", { key: name }, checkbox(h("b", data.sets[name]), whole, flip(name)),
        h(".gm-compare-rules", rules.map((rule) => checkbox(rule.title, on.has(rule.id), flip(rule.id)))));
    }));
}

export default panel((data, ui) => data.sides && h(".gm-compare-picker",
  data.free
    ? [
      field("Calculation", select(data.calculators, data.calculator, (name) => ui.send("set_calculator", { name }))),
      data.sides.map((side, place) => field(place ? "Against" : "Rules",
        h("button.gm-input.side", { type: "button", onclick: () => ui.set({ side: place }) }, side.label))),
    ]
    : h("h2.gm-heading", `What it does to the odds: ${Object.fromEntries(data.calculators)[data.calculator]}`),
  h(".gm-grow"),
  field("Curve over", select([["", "–"], ...data.varies], data.vary, (name) => ui.send("set_vary", { name }))),
  !data.free && button("Other rules…", () => ui.send("open_free")),
  button("Export CSV", () => ui.send("export")),
  button("Keep for print", () => ui.send("keep")),
  data.free && ui.local.side != null && sideDialog(data, ui.local.side, ui)));
