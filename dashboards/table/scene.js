import { h, panel } from "../kit/kit.js";
import { chip, dialog, field, minus, prompt } from "../kit/controls.js";
import { control, modifierChip } from "../calculator/inputs.js";

function view({ controls, marks }, ui) {
  const current = (each) => {
    if (each.kind === "modifiers") return each.chips.filter((one) => one.times).map((one) => modifierChip(each.name, one, ui));
    if (!each.set) return null;
    const named = each.options?.find(([value]) => value === each.value)?.[1];
    const label = each.kind === "flag" ? each.label : named?.length > 8 ? named : `${each.label}: ${named ?? each.value}`;
    return chip(minus(label), true, () => ui.send("set_input", { name: each.name, value: null }), { key: each.name, title: `Clear ${each.label}` });
  };
  const conditions = marks.map(([key, label]) => chip(label, true, () => ui.send("clear_mark", { who: "", key }), { key, title: "End it" }));
  return [
    h(".gm-wrap", h("h2.gm-heading", "Scene"), controls.map(current), conditions,
      chip("+", undefined, () => ui.set({ editing: true }), { "aria-label": "Set the scene", title: "Light, weather and more", "aria-haspopup": "dialog" })),
    ui.local.editing && dialog("The scene", () => ui.set({ editing: false }),
      h("p.gm-muted", "These count in every calculator that knows them, until the fight ends."),
      h(".gm-scene-fields", controls.filter((each) => each.kind === "menu" || each.kind === "text")
        .map((each) => field(each.label, control(each, ui, {}, { oninput: null }), { key: each.name }))),
      h(".gm-wrap", controls.filter((each) => each.kind === "flag").map((each) => control(each, ui))),
      controls.filter((each) => each.kind === "modifiers").map((each) =>
        h(".gm-shelf", { key: each.name }, h("h3.gm-heading", each.label), each.chips.map((one) => modifierChip(each.name, one, ui)))),
      h(".gm-wrap", conditions,
        prompt("A note on the scene", (name, box) => (ui.send("set_condition", { ids: [], name }), (box.value = "")), { placeholder: "A note, such as “alarm raised”", class: "gm-grow" }))),
  ];
}

export default panel(view);
