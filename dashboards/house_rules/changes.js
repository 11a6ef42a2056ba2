// What a rule or a pack changes and needs.
/** @import { Ui } from "../kit/kit.js" */
/** @import { ChangeData } from "./payloads" */
import { button, minus } from "../kit/controls.js";
import { h } from "../kit/kit.js";

/** @param {ChangeData[]} changes */
export function changeTable(changes) {
  const row = (/** @type {ChangeData} */ each) =>
    h(
      "tr",
      h("td", [each.table, each.what].filter(Boolean).join(": ")),
      h("td", minus(each.old)),
      h("td", h("b", minus(each.new))),
    );
  const head = h("thead", h("tr", h("th", "What it changes"), h("th", "Before"), h("th", "Now")));
  return changes.length > 0 && h("table.gm-table", { key: "changes" }, head, h("tbody", changes.map(row)));
}

/**
 * @template T
 * @param {{ id: string, needs: string[] }} rule
 * @param {Ui<T>} ui
 */
export function needs(rule, ui) {
  return (
    rule.needs.length > 0 &&
    h(
      ".gm-row",
      { key: "needs" },
      h(
        "p.gm-grow",
        `It changes tables that come with ${rule.needs.join(" and ")}, which ${rule.needs.length > 1 ? "are" : "is"} off.`,
      ),
      button("Switch on with what it needs", () => ui.send("switch_with_needs", { name: rule.id }), {
        class: "primary",
      }),
    )
  );
}
