import { h, panel } from "../kit/kit.js";
import { button, icon, iconButton, input, minus } from "../kit/controls.js";
import { figure } from "./figures.js";
import { odds } from "./odds.js";
import { announcement, answerWith, steps } from "./steps.js";
import { working } from "./working.js";

function view(data, ui) {
  if (data.problem) {
    return h(".gm-problem.gm-row", { role: "alert", class: data.wanting && "wanting" },
      h("span.gm-grow", data.advice ? [h("b", data.advice), h("p.gm-muted.gm-small", "Without one: ", minus(data.problem))] : minus(data.problem)),
      data.folded && button("Show that input", () => (ui.send("unfold", { unfolded: true }), focusInvalid(ui))),
      data.overrule && button("Overrule", () => ui.send("overrule"), { hint: "O" }));
  }
  const side = data.has_odds && data.show_odds;
  const fold = data.has_odds && h("button.gm-link.gm-small",
    { "aria-expanded": data.show_odds, onclick: () => ui.send("show_odds", { shown: !data.show_odds }) }, side ? "Hide odds" : "Show odds");
  const plots = data.figures.filter((each) => each.shapes).map((each) => figure(each));
  const scrolls = { key: data.name, tabindex: 0, role: "group", "aria-label": "Working and odds" };
  return [
    h(".gm-sums", scrolls,
      h(".gm-beside", { class: (side || plots.length > 0) && "two" },
        working(data.working, !side && fold), h(".gm-aside", plots, side && odds(data.odds, fold)),
        // In the Table view the grids stand in the side column.
        !("apply" in data) && h(".gm-figures", data.figures.map((each, place) => !each.shapes && figure(each, place, ui))))),
    data.steps.length > 0 && h(".gm-dice", rollRow(data, ui), steps(data.steps, ui)),
    (data.verdict.headline || data.verdict.accounts.length > 0) && verdict(data, ui),
  ];
}

/** The box arrives a moment after it is asked for. */
function focusInvalid(ui, tries = 20) {
  const box = ui.element.parentElement.querySelector(".gm-stock.invalid:not(.unused) :is(input, select)");
  if (box) box.focus();
  else if (tries) setTimeout(() => focusInvalid(ui, tries - 1), 100);
}

function rollRow(data, ui) {
  const thrown = data.steps.some((step) => step.source !== "waiting" || step.problem);
  return h(".gm-row.gm-roll", announcement(data.steps),
    thrown && h("button.gm-link.gm-small", { onclick: () => ui.send("clear_dice") }, "Clear dice"),
    data.together && button(data.together, () => ui.send("roll_together")),
    button("Roll", () => ui.send("roll"), { hint: "R", class: !data.done && "primary" }));
}

function verdict(data, ui) {
  const { headline, accounts, changes } = data.verdict;
  return h(".gm-verdict", { class: !data.done && "early" },
    h(".gm-row",
      h(".gm-grow", { role: "status" }, headline && h("strong", { class: headline.length > 60 && "long" }, minus(headline)),
        accounts.map((each) => h("div", h(each.hurt ? "strong" : "span", minus(`${each.name}: ${[each.befell, each.spent].filter(Boolean).join("; ")}`)))),
        data.explanation && h("p.gm-muted", minus(data.explanation))),
      data.apply && iconButton(icon("eye"), "Show this roll to the players", () => ui.send("show_players")),
      data.carry && button("Continue", () => ui.send("carry_on"), { hint: "C", disabled: !data.done }),
      data.apply && button(h("span", data.apply), () => ui.send("apply"), { hint: "A", class: "primary", disabled: !data.done })),
    h("ul.gm-effects", changes.filter((each) => each.unit).map((each) => h("li", { key: each.key }, h("b", each.who), each.verb,
      input(each.amount, (text) => ui.send("adjust", { key: each.key, text }), { "aria-label": `${each.who} ${each.verb}: ${each.unit}` }), each.unit))));
}

function setup(ui) {
  // In a notebook the keys are the notebook's own.
  if (!("apply" in ui.data)) {
    ui.element.classList.add("no-keys");
    return;
  }
  const commands = { r: "roll", a: "apply", g: "repeat", s: "skip", c: "carry_on", o: "overrule" };
  for (const [key, name] of Object.entries(commands)) ui.keys[key] = () => ui.send(name);
  for (const digit of "0123456789") ui.keys[digit] = () => answerWith(digit, ui);
}

export default panel(view, setup);
