// The part of a form under its boxes: chips, groups and the fold.
import { h, panel } from "../kit/kit.js";
import { chip, minus } from "../kit/controls.js";
import { control, group, modifierChip } from "./inputs.js";

function view({ controls, folded, more, unfolded }, ui) {
  const of = (kind) => controls.filter((each) => each.kind === kind);
  const chips = (each, wanted) => each.chips.filter(wanted).map((one) => modifierChip(each.name, one, ui));
  // A chip stays where it was clicked while the fold is open.
  const before = (one) => one.usual || (!unfolded && one.times > 0);
  const hidden = more || of("modifiers").some((each) => each.chips.some((one) => !one.usual));
  const rareFlags = Object.entries(of("flag").filter((each) => each.rare)
    .reduce((sections, each) => ({ ...sections, [each.section]: [...(sections[each.section] ?? []), each] }), {}));
  const shelf = (title, items) => items.length > 0 && h(".gm-shelf", { key: title }, h("h2.gm-heading", title), items);
  const fold = chip(unfolded ? "± Fewer" : "± More", undefined, () => ui.send("unfold", { unfolded: !unfolded }),
    { key: "fold", "aria-expanded": unfolded, title: "All inputs and modifiers" });
  return [
    of("group").filter((each) => !each.rare || unfolded || each.value.length).map((each) => group(each, unfolded, ui)),
    h(".gm-wrap",
      of("modifiers").map((each) => chips(each, before)),
      of("flag").filter((each) => !each.rare || (!unfolded && each.changed)).map((each) => control(each, ui)),
      !unfolded && folded.map(({ name, label }) => chip(minus(label), true, () => ui.send("set_input", { name, value: "" }), { key: name, title: "Clear" })),
      hidden && fold),
    unfolded && [
      of("modifiers").map((each) => shelf(each.label, chips(each, (one) => !one.usual))),
      rareFlags.map(([section, flags]) => shelf(section || "Also", flags.map((each) => control(each, ui)))),
    ],
  ];
}

/** Enter leaves a box, so that the keys work again; the arrows step a number. */
function boxKeys(event) {
  const box = event.target;
  if (!box.matches(".gm-form input[type=text]")) return;
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (event.key === "Enter") box.blur();
  else if (step && box.closest(".number")) {
    event.preventDefault();
    box.value = (parseFloat(box.value || box.placeholder) || 0) + step;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

document.addEventListener("keydown", boxKeys, true);
document.addEventListener("focusin", (event) => event.target.matches(".gm-form :is(.number, .searched) input") && event.target.select());

export default panel(view);
