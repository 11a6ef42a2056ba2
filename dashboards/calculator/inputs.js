// Controls for what values.py describes, wherever a stock widget cannot stand: as chips, in a group's rows, beside a step.
import { h } from "../kit/kit.js";
import { chip, field, iconButton, input, minus, select, signed } from "../kit/controls.js";
import { marks } from "../kit/entry.js";

/** `where` is { group, place } inside a group. `props` go on the control. */
export function control(data, ui, where = {}, props = {}) {
  const set = (value) => ui.send("set_input", { name: data.name, value, ...where });
  const shared = { key: data.name, title: data.help || null, ...props };
  if (data.kind === "flag") return chip(minus(data.label), data.value, () => set(!data.value), shared);
  if (data.kind === "menu") return select(data.options, data.value, set, shared);
  if (data.kind === "modifiers") return modifierMenu(data, ui, where);
  return input(data.value, set, { placeholder: data.placeholder, readonly: data.fixed || null, oninput: (event) => set(event.target.value), ...shared });
}

export function labelled(data, ui, where) {
  if (data.kind === "flag") return control(data, ui, where);
  return field(data.label, control(data, ui, where), { key: data.name, class: data.width, title: data.label });
}

export function modifierChip(name, each, ui, where = {}) {
  const set = (times) => () => ui.send("set_modifier", { name, label: each.label, times, ...where });
  const label = [minus(each.label), each.times > 1 && ` ×${each.times}`,
    each.value !== null && h("b", ` ${signed(each.value * Math.max(1, each.times))}`), marks(each)];
  return h("span.gm-modifier", { key: `${name} ${each.label}` },
    chip(label, each.times > 0, set(Math.max(0, each.times ? each.times - 1 : 1))),
    each.repeats && each.times > 0 && iconButton("+", `${each.label} once more`, set(each.times + 1)));
}

/** Modifiers in little room: those that are on, and a menu of the rest. */
function modifierMenu(data, ui, where) {
  const off = data.chips.filter((each) => !each.times).map((each) => [each.label, `${each.label} ${signed(each.value)}`]);
  const add = (label) => ui.send("set_modifier", { name: data.name, label, times: 1, ...where });
  return h(".gm-wrap", { key: data.name },
    select([["", "Add…"], ...off], "", add, { "aria-label": data.label, class: "adding" }),
    data.chips.filter((each) => each.times).map((each) => modifierChip(data.name, each, ui, where)));
}

export function group(data, unfolded, ui) {
  const visible = (parts) => parts.filter((part) => unfolded || !part.rare);
  const row = (parts, place) =>
    h(".gm-member", { role: "group", "aria-label": `${data.label} ${place + 1}` },
      visible(parts).map((part) => labelled(part, ui, { group: data.name, place })),
      iconButton("×", `Remove ${parts[0].value || place + 1} from ${data.label}`, () => ui.send("remove_member", { group: data.name, place })));
  return h(".gm-group", { key: data.name, class: unfolded && "unfolded" },
    h(".gm-row", h("h2.gm-heading", { title: data.help || null }, data.label),
      h("button.gm-link.gm-small", { "aria-label": `Add to ${data.label}`, onclick: () => ui.send("add_member", { group: data.name }) }, "+ Add")),
    data.value.map(row));
}
