/** @import { CardData } from "./payloads" */
import { h } from "../kit/kit.js";
import { minus } from "../kit/controls.js";

/** @param {[string, string | number][]} pairs @param {string} size */
function tiles(pairs, size) {
  const each = pairs.map(([label, value]) => h("div", h("dt", label), h("dd", minus(value))));
  return each.length > 0 && h("dl.run-tiles", { class: size }, each);
}

/** @param {CardData} card */
export function summedCard(card) {
  const heads = ["Attack", card.unit, "Damage"];
  return h(
    ".gm-stack.run-summed",
    tiles(card.attributes, "small"),
    tiles(card.figures, "large"),
    card.attacks.length > 0 &&
      h(
        "table.gm-table",
        h(
          "thead",
          h(
            "tr",
            heads.map((head, place) => h("th", { class: place === 1 && "figure" }, head)),
          ),
        ),
        h(
          "tbody",
          card.attacks.map(([name, pool, damage]) =>
            h("tr", h("td", name), h("td.figure", h("b", pool)), h("td", minus(damage))),
          ),
        ),
      ),
    card.pools && h("p", h("span.gm-muted", `${card.unit}: `), card.pools),
    card.traits && h("p.gm-muted", card.traits),
  );
}
