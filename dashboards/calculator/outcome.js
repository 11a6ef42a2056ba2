import { h, panel } from "../kit/kit.js";
import { button, chip, minus } from "../kit/controls.js";
import { figure } from "./figures.js";
import { control } from "./inputs.js";
import { odds } from "./odds.js";
import { announcement, answerWith, steps } from "./steps.js";
import { verdict } from "./verdict.js";
import { working } from "./working.js";

function view(data, ui) {
  const offers = data.offers.length > 0 && h(".gm-wrap.gm-own", { role: "group", "aria-label": "On their sheet" },
    data.offers.map(([name, offered, inHand]) => chip(offered, inHand, () => ui.send("take_offer", { name, offered }))));
  if (data.problem) {
    const problem = h(".gm-problem.gm-row", { role: "alert", class: data.wanting && "wanting" },
      h("span.gm-grow", data.advice ? [h("b", data.advice), h("p.gm-muted.gm-small", "Without one: ", minus(data.problem))] : minus(data.problem)),
      data.ask && asked(data.ask, ui),
      data.overrule && button("Overrule", () => ui.send("overrule"), { hint: "O" }));
    return [offers, data.steps.length > 0 && h(".gm-dice", steps(data.steps, ui)), problem];
  }
  const side = data.has_odds && data.show_odds;
  const fold = data.has_odds && h("button.gm-link.gm-small",
    { "aria-expanded": data.show_odds, onclick: () => ui.send("show_odds", { shown: !data.show_odds }) }, side ? "Hide odds" : "Show odds");
  const plots = data.figures.filter((each) => each.shapes).map((each) => figure(each));
  const scrolls = { key: data.name, tabindex: 0, role: "group", "aria-label": "Working and odds" };
  return [
    offers,
    data.examples && h("p.gm-muted.gm-small", "These are example figures, since nobody is picked."),
    h(".gm-sums", scrolls,
      h(".gm-beside", { class: (side || plots.length > 0) && "two" },
        working(data.working, !side && fold, ui), h(".gm-aside", plots, side && odds(data.odds, fold)),
        // In the Table view the grids stand in the side column.
        !("apply" in data) && h(".gm-figures", data.figures.map((each, place) => !each.shapes && figure(each, place, ui))))),
    data.steps.length > 0 && h(".gm-dice", rollRow(data, ui), steps(data.steps, ui)),
    verdict(data.verdict, data, ui),
  ];
}

/** The input at fault, where the form has it folded away. It is sent on Enter, as the answer takes it off the page. */
function asked({ where, ...data }, ui) {
  const onkeydown = (event) => event.key === "Enter" && event.target.blur();
  return control(data, ui, where, { key: `${data.name} ${where.place}`, "aria-label": data.label, class: "asked", oninput: null, onkeydown });
}

function rollRow(data, ui) {
  const thrown = data.steps.some((step) => step.source !== "waiting" || step.problem);
  return h(".gm-row.gm-roll", announcement(data.steps),
    thrown && h("button.gm-link.gm-small", { onclick: () => ui.send("clear_dice") }, "Clear dice"),
    data.together && button(data.together, () => ui.send("roll_together")),
    button("Roll", () => ui.send("roll"), { hint: "R", class: !data.done && "primary" }));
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
