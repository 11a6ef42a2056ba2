import { h, panel } from "../kit/kit.js";
import { button } from "../kit/controls.js";

/** @import { Ui } from "../kit/kit.js" */
/** @import { TacticsData } from "./payloads" */

/** @param {TacticsData} data @param {Ui<TacticsData>} ui */
function view(data, ui) {
  if (!data.has_foes) return null;
  /** @param {string} label @param {string} title @param {() => void} act */
  const small = (label, title, act) => button(label, act, { class: "small", title, key: label });
  return [
    data.proposal &&
      h(
        ".gm-row.gm-small",
        { role: "status" },
        h("span.gm-grow", data.proposal),
        data.is_quick_action && button("Do it", () => ui.send("apply"), { class: "small primary" }),
      ),
    h(
      ".gm-wrap",
      h("h2.gm-heading", "Tactics"),
      data.npc && small("Propose", `What plain tactics would have ${data.npc} do`, () => ui.send("propose")),
      data.can_finish &&
        small("Play it out", "The allies and the foes finish the fight among themselves", () => ui.send("finish")),
      small("Chances", "The forecast for this fight as it stands", () => ui.send("forecast")),
    ),
  ];
}

export default panel(view);
