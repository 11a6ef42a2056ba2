// The figures of one forecast: its chances, its length, and what befalls each combatant.
import { h } from "../kit/kit.js";

/** @import { Bar, MemberRow, Tile } from "./payloads" */

const RESULTS = /** @type {const} */ ([
  ["win", "Party wins"],
  ["loss", "Party loses"],
  ["undecided", "Undecided"],
]);
const MOST_LABELS = 15;

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {Bar} bar */
const length = (bar) => `${bar.rounds}${bar.is_tail ? "+" : ""}`;

/** @param {Tile[]} all */
export function tiles(all) {
  return h(
    ".tiles",
    all.map(({ label, chance, margin }) =>
      h(
        ".tile",
        { key: label, role: "group", "aria-label": label },
        h(
          "span",
          h("b", chance),
          h("span.gm-muted.gm-small", { title: "The margin of error, 19 times in 20" }, ` ${margin}`),
        ),
        h("span.gm-muted.gm-small", label),
      ),
    ),
  );
}

/** @param {Bar[]} bars @param {string} roundName */
export function chart(bars, roundName) {
  /** @param {Bar} bar */
  const total = (bar) => bar.win + bar.loss + bar.undecided;
  const tallest = Math.max(...bars.map(total));
  const every = Math.ceil(bars.length / MOST_LABELS);
  /** @param {Bar} bar */
  const told = (bar) =>
    `${roundName} ${length(bar)}: ${
      RESULTS.filter(([key]) => bar[key])
        .map(([key, label]) => `${label} ${percent(bar[key])}`)
        .join(", ") || "none"
    }`;
  /** @param {Bar} bar */
  const column = (bar) =>
    h(
      ".bar",
      { key: bar.rounds, title: told(bar) },
      h(
        ".pile",
        every === 1 && total(bar) >= 0.005 && h("small", percent(total(bar))),
        RESULTS.map(([key]) => h(`i.${key}`, { style: `height: ${(72 * bar[key]) / tallest}px` })).reverse(),
      ),
      h("small.gm-muted", (bars.length - bar.rounds) % every === 0 ? length(bar) : "\u00a0"),
    );
  return [
    h(
      ".gm-row.gm-small",
      h("h3.gm-heading.gm-grow", `The ${roundName.toLowerCase()} in which it ends`),
      RESULTS.filter(([key]) => bars.some((bar) => bar[key])).map(([key, label]) =>
        h("span.key", { key }, h(`i.${key}`), label),
      ),
    ),
    h(".chart", { role: "img", "aria-label": bars.filter(total).map(told).join("; ") }, bars.map(column)),
  ];
}

/** @param {MemberRow[]} all */
export function members(all) {
  const most = Math.max(1, ...all.map((each) => each.damage));
  const anyFled = all.some((each) => each.fled && each.fled !== "0%");
  /** @param {MemberRow} each */
  const row = (each) =>
    h(
      "tr",
      { key: each.name },
      h("th", { scope: "row" }, each.name),
      h("td.gm-muted.gm-small", each.attack || "No attack"),
      [each.down, each.dying, each.dead, ...(anyFled ? [each.fled] : [])].map((chance) => h("td.figure", chance)),
      h("td.figure", each.damage.toFixed(1)),
      h("td.share", h("i", { style: `width: ${(100 * each.damage) / most}%` })),
    );
  /** @param {string} side @param {string} title */
  const group = (side, title) =>
    h(
      "tbody",
      h("tr.section", h("th", { colspan: anyFled ? 8 : 7, scope: "colgroup" }, title)),
      all.filter((each) => each.side === side).map(row),
    );
  return h(
    "table.gm-table.members",
    { "aria-label": "Each combatant" },
    h(
      "thead",
      h(
        "tr",
        h("th", "Who"),
        h("th", "Attacks with"),
        ["Down", "Dying", "Dead", ...(anyFled ? ["Gives up"] : [])].map((label) => h("th.figure", label)),
        h("th", { colspan: 2 }, "Damage done"),
      ),
    ),
    group("party", "Party"),
    group("opposition", "Opposition"),
  );
}
