import { h, panel } from "../kit/kit.js";
import { button, field, iconButton, minus, select } from "../kit/controls.js";
import { ask, heading, listed, wanted } from "./parts.js";

function work(each, place, ui) {
  const told = [each.owner, `${each.rolls} ${each.rolls === 1 ? "roll" : "rolls"}`, each.time, each.asks && minus(each.asks.say)];
  return h("li.gm-stack",
    h(".gm-row", h("b", each.name),
      h("progress", { max: each.threshold || 1, value: each.hits, "aria-label": each.name }),
      h("span", `${each.hits} of ${each.threshold}`),
      iconButton("×", `Put away ${each.name}`, () => ui.send("drop", { place }))),
    h(".gm-row", h("span.gm-muted.gm-small.gm-grow", told.filter(Boolean).join(" · ")),
      each.state === "working"
        ? [
          each.asks && ask(each.asks.count_name, (answer) => ui.send("roll_next", { place, answer }),
            { class: "short", "aria-label": `${each.name}: their ${each.asks.count_name}` }),
          !each.needs && button("Roll next", () => ui.send("roll_next", { place }), { class: "small", "aria-label": `Roll next: ${each.name}` }),
        ]
        : h("b", { class: each.state === "failed" && "warn" }, each.state)),
    each.needs && wanted(each.name, each.needs, (text) => ui.send("supply", { place, text })));
}

export default panel((data, ui) => {
  const { draft } = data;
  const set = (changes) => ui.send("set_draft", { calculator: data.calculators[0][0], owner: data.owners[0]?.[0] ?? "", ...draft, ...changes });
  return [
    heading("Legwork", !draft && data.calculators.length > 0 && button("New legwork", () => set(), { class: "small" })),
    listed(data.running.map((each, place) => work(each, place, ui)), "Purchases, searches and repairs run on here as days pass."),
    draft && h(".gm-row",
      field("Kind", select(data.calculators, draft.calculator, (calculator) => set({ calculator })), { class: "gm-grow" }),
      field("Whose", select([["", "Nobody's"], ...data.owners], draft.owner, (owner) => set({ owner })), { class: "gm-grow" })),
  ];
});
