// A forecast in brief, beside its encounter.
import { h } from "../kit/kit.js";
import { button } from "../kit/controls.js";

/** @import { Brief } from "./payloads" */

/** @param {string} name @param {Brief} brief @param {() => void} open */
export function besideEncounter(name, brief, open) {
  const details = button("Forecast", open, { class: "small", "aria-label": `Forecast ${name}` });
  const known = brief.variations.filter((each) => each.win);
  const told = brief.problem || brief.summary || (brief.is_stopped ? "The forecast is stopped." : "Playing it out…");
  return [
    h(".gm-row", h("p.gm-grow.gm-small", brief.verdict && h("b", `${brief.verdict}. `), told), details),
    known.length > 0 &&
      h(
        "p.gm-muted.gm-small",
        `The party wins with: ${known.map((each) => `${lowered(each.label)} ${each.win}`).join(", ")}.`,
      ),
  ];
}

/** @param {string} text */
const lowered = (text) => text[0].toLowerCase() + text.slice(1);
