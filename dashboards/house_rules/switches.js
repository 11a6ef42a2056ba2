import { h, panel } from "../kit/kit.js";
import { button, checkbox, chip, dialog, filePicker, iconButton, prompt } from "../kit/controls.js";

const MODES = [["rule", "Rules"], ["compare", "Compare"], ["edit", "Edit tables"]];

function ruleSet(set, chosen, ui) {
  const on = set.rules.filter((rule) => rule.on).length;
  const whole = set.rules.every((rule) => rule.on || !rule.in_set) && on > 0;
  return h("section", { key: set.name },
    h(".gm-row.set",
      checkbox(h("h2", set.title), whole, (wanted) => ui.send("switch", { name: set.name, on: wanted })),
      h("span.gm-muted.gm-small", `${on} of ${set.rules.length}`)),
    h("ul", set.rules.map((rule) => h("li", { key: rule.id, class: rule.id === chosen && "chosen" },
      checkbox("", rule.on, (wanted) => ui.send("switch", { name: rule.id, on: wanted }), { "aria-label": `${rule.title}: on` }),
      h("button", { type: "button", "aria-current": rule.id === chosen, onclick: () => ui.send("choose", { rule: rule.id }) },
        rule.title, !rule.in_set && h("span.gm-muted.gm-small", " singly"))))));
}

export default panel((data, ui) => [
  h(".gm-wrap", MODES.map(([mode, label]) => chip(label, data.mode === mode, () => ui.send("open_mode", { mode }), { class: "tab" }))),
  h(".gm-house-sets", data.sets.map((set) => ruleSet(set, data.chosen, ui))),
  prompt("Name a house rule of your own", (title, box) => { ui.send("new_rule", { title }); box.value = ""; },
    { placeholder: "Name a house rule of your own" }),
  h(".gm-row", h("h2.gm-heading.gm-grow", "Packs"),
    filePicker("Add a pack file", (file) => ui.upload("add_pack", file), { accept: ".toml" })),
  h("ul.packs", [...new Set([...data.packs, ...data.set_aside])].map((name) => h("li.gm-row", { key: name },
    h("span.gm-grow", data.packs.includes(name) ? button(name, () => ui.send("show_pack", { name }), { class: "small", title: "What it holds and changes" }) : name, data.set_aside.includes(name) && h("p.gm-problem.gm-small", "It no longer loads. Download it, mend it and add it again.")),
    iconButton("↓", `Download the pack ${name}`, () => ui.send("download_pack", { name })),
    iconButton("×", `Remove the pack ${name}`, () => ui.send("remove_pack", { name }))))),
  data.asking && dialog(`The campaign already has ${data.asking}`, () => ui.send("settle_pack", { earlier: "" }),
    h("p", "This file differs from it. Replacing it also drops any changes that you made to it here."),
    h(".gm-row",
      button("Keep both", () => ui.send("settle_pack", { earlier: "keep" }), { class: "primary" }),
      button("Replace the earlier one", () => ui.send("settle_pack", { earlier: "replace" })))),
]);
