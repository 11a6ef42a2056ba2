/** @import { Ui } from "../kit/kit.js" */
/** @import { PackData, PackRuleData } from "./payloads" */
import { button } from "../kit/controls.js";
import { h, panel } from "../kit/kit.js";
import { changeTable, needs } from "./changes.js";

const MOST_NAMED = 30;

/** @param {string[]} titles */
function newTables(titles) {
  const more = titles.length > MOST_NAMED ? `, and ${titles.length - MOST_NAMED} more` : "";
  return titles.length > 0 && h("p", `New tables: ${titles.slice(0, MOST_NAMED).join("; ")}${more}.`);
}

/** @param {PackRuleData} rule @param {Ui<PackData>} ui */
function ruleSection(rule, ui) {
  const flip = () => ui.send("switch", { name: rule.id, on: !rule.on });
  return h(
    "section",
    { key: rule.id, "aria-label": rule.title },
    h(
      ".gm-row",
      h("h3.gm-grow", rule.title, rule.author && h("span.gm-muted.gm-small", ` by ${rule.author}`)),
      button("See the odds", () => ui.send("open_rule", { rule: rule.id })),
      button(rule.on ? "Switch off" : "Switch on", flip, { class: !rule.on && !rule.needs.length && "primary" }),
    ),
    rule.summary && h("p", rule.summary),
    rule.problem && h("p.gm-problem", rule.problem),
    needs(rule, ui),
    newTables(rule.tables),
    changeTable(rule.changes),
  );
}

/** @param {PackData} data @param {Ui<PackData>} ui */
function draw(data, ui) {
  const always = data.tables.length + data.changes.length > 0;
  return (
    data.name && [
      h("h2", `The pack ${data.name}`),
      data.otherGames.length > 0 &&
        h("p.gm-muted", `What it holds for ${data.otherGames.join(" and ")} waits until the campaign plays that game.`),
      data.rules.map((rule) => ruleSection(rule, ui)),
      always &&
        h(
          "section",
          { key: "always" },
          h("h3", "In force while the pack is here"),
          newTables(data.tables),
          changeTable(data.changes),
        ),
    ]
  );
}

export default panel(draw);
