// The left column: which fight, how it is fought, and who stands in for whom.
import { h } from "../kit/kit.js";
import { field, input, select } from "../kit/controls.js";

/** @import { Ui } from "../kit/kit.js" */
/** @import { ForecastData, Settings } from "./payloads" */

const AMBUSH = [
  ["", "Nobody"],
  ["party", "The party"],
  ["opposition", "The opposition"],
];
const FIRE = [
  ["spread", "Spread"],
  ["focused", "Focused"],
];
const BREAKS = [
  ["never", "Never"],
  ["first", "At the first down"],
  ["half", "At half down"],
];

/** @param {string} name */
export const fightTitle = (name) => name || "The fight as it stands";

/** @param {ForecastData} data @param {Ui<ForecastData>} ui */
export function fights(data, ui) {
  return h(
    "section.gm-card.gm-stack",
    h("h2.gm-heading", "Fights"),
    h(
      ".fights",
      data.fights.map(({ name, verdict, win }) =>
        h(
          "button.gm-row",
          {
            type: "button",
            key: name,
            "aria-pressed": name === data.chosen,
            onclick: () => ui.send("show", { encounter: name }),
          },
          h("span.gm-grow", fightTitle(name), verdict && h("small.gm-muted", verdict)),
          h("b", win),
        ),
      ),
    ),
  );
}

/** @param {Settings} settings @param {Ui<ForecastData>} ui */
export function standIns({ stand_ins: people, npcs }, ui) {
  if (!people.length) return null;
  /** @param {string} name @param {string} npc @param {string} blank @param {string} label */
  const menu = (name, npc, blank, label) =>
    h(
      "label.gm-row",
      { key: name },
      h("span.gm-grow", label),
      select([["", blank], ...npcs], npc, (chosen) => ui.send("stand_in", { name, npc: chosen }), {
        "aria-label": `Stand-in for ${label}`,
      }),
    );
  const lacking = people.filter((each) => each.is_needed && !each.npc);
  return h(
    "section.gm-card.gm-stack.stand-ins",
    h("h2.gm-heading", "Stand-ins"),
    lacking.length > 1 && menu("", "", "Choose an NPC", "All who need one"),
    people.map((each) => menu(each.name, each.npc, each.is_needed ? "Choose an NPC" : "Their own sheet", each.name)),
  );
}

/** @param {Settings} settings @param {Ui<ForecastData>} ui */
export function tactics(settings, ui) {
  const breaks = settings.has_morale ? [...BREAKS, ["morale", "By morale rolls"]] : BREAKS;
  /** @param {string} label @param {"fire" | "breaks" | "cover"} key @param {(string | string[])[]} options */
  const orders = (label, key, options) => [
    h("span.gm-muted.gm-small", label),
    /** @type {const} */ (["party", "opposition"]).map((side) =>
      select(
        options,
        settings[side][key],
        (value) => ui.send("set_orders", { side, orders: { ...settings[side], [key]: value } }),
        { "aria-label": `${label}, ${side}` },
      ),
    ),
  ];
  return h(
    "section.gm-card.gm-stack",
    h("h2.gm-heading", "Settings"),
    h(
      ".pair",
      field(
        "Range in metres",
        input(settings.metres, (typed) => ui.send("set_range", { typed }), { placeholder: settings.usual_metres }),
      ),
      field(
        "Who lies in ambush",
        select(AMBUSH, settings.has_begun ? "" : settings.ambush, (side) => ui.send("set_ambush", { side }), {
          disabled: settings.has_begun,
          title: settings.has_begun ? "This fight has begun" : null,
        }),
      ),
    ),
    h(
      ".orders",
      h("span"),
      h("span.gm-muted.gm-small", "Party"),
      h("span.gm-muted.gm-small", "Opposition"),
      orders("Cover", "cover", [["", "As they are"], ...settings.covers]),
      orders("Fire", "fire", FIRE),
      orders("Breaks", "breaks", breaks),
    ),
    h(
      ".pair",
      field(
        "Fights to play",
        select(settings.fight_counts, settings.fights, (count) => ui.send("set_fights", { fights: Number(count) })),
      ),
      field(
        "Seed",
        input(settings.seed, (typed) => ui.send("set_seed", { typed }), {
          title: "The same seed gives the same fights",
        }),
      ),
    ),
  );
}
