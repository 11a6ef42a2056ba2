import { h, panel } from "../kit/kit.js";
import { button, dialog, select } from "../kit/controls.js";
import { chart, members, tiles } from "./results.js";
import { fightTitle, fights, standIns, tactics } from "./settings.js";

/** @import { Child, Ui } from "../kit/kit.js" */
/** @import { Comparison, ForecastData } from "./payloads" */

/** @param {string} title @param {Child[]} body */
const card = (title, ...body) => h("section.gm-card.gm-stack", { key: title }, h("h2.gm-heading", title), body);

/** @param {string[]} lines */
const sentences = (lines) =>
  h(
    "ul.sentences.gm-small",
    lines.map((line) => h("li", line)),
  );

/** @param {string} label @param {string[]} headings @param {string[][]} rows */
function table(label, [first, ...headings], rows) {
  return h(
    "table.gm-table",
    { "aria-label": label },
    h(
      "thead",
      h(
        "tr",
        h("th", first),
        headings.map((heading) => h("th.figure", heading)),
      ),
    ),
    h(
      "tbody",
      rows.map(([name, ...cells]) =>
        h(
          "tr",
          { key: name },
          h("th", { scope: "row" }, name),
          cells.map((cell) => h("td.figure", cell || "…")),
        ),
      ),
    ),
  );
}

/** @param {ForecastData} data @param {Ui<ForecastData>} ui */
function result(data, ui) {
  const { brief, settings } = data;
  const title = h("h2.gm-heading.gm-grow", fightTitle(data.chosen));
  if (brief.problem) return h("section.gm-card.gm-stack", h(".gm-row", title), h("p.gm-problem", brief.problem));
  const played = brief.played < settings.fights ? `${brief.played} of ${settings.fights}` : brief.played;
  return h(
    "section.gm-card.gm-stack",
    h(
      ".gm-row",
      title,
      h("span.gm-muted.gm-small.played", `${played} fights`),
      data.is_working &&
        button(data.is_stopped ? "Go on" : "Stop", () => ui.send("stop", { stopped: !data.is_stopped }), {
          class: "small",
          key: "stop",
        }),
      button("Read a sample fight", () => ui.send("read_sample", { number: 0 }), {
        class: "small",
        key: "sample",
        "aria-haspopup": "dialog",
      }),
    ),
    h("p.verdict", brief.verdict || (data.is_stopped ? "Stopped" : "Playing it out…")),
    brief.played > 0 && [
      h("p", brief.summary),
      tiles(data.tiles),
      chart(data.bars, data.round_name),
      data.members.length > 0 && members(data.members),
    ],
  );
}

/** @param {Comparison} comparison @param {Ui<ForecastData>} ui */
function houseRules({ chosen, choices, rows, problem }, ui) {
  return card(
    "House rules",
    select([["", "Compare with other rules…"], ...choices], chosen, (against) => ui.send("compare", { against }), {
      "aria-label": "Compare with other rules",
    }),
    problem
      ? h("p.gm-problem", problem)
      : rows.length > 0 && table("Under two choices of house rules", ["In each fight", "Yours", "The other"], rows),
  );
}

/** @param {ForecastData} data @param {Ui<ForecastData>} ui */
function sample({ sample: number, log, round_name: roundName }, ui) {
  if (number === null) return null;
  /** @param {string} line */
  const kind = (line) => {
    if (line.startsWith(`${roundName} `) || line === log.at(-1)) return "round";
    return line.includes("→") ? "roll" : "effect";
  };
  return dialog(
    `Sample fight ${number + 1}`,
    () => ui.send("read_sample", { number: null }),
    h(
      ".sample",
      { tabindex: 0, role: "group", "aria-label": "What happened" },
      log.length ? log.map((line) => h("p", { class: kind(line) }, line)) : h("p.gm-muted", "Playing it out…"),
    ),
    h(
      ".gm-row",
      button("Another", () => ui.send("read_sample", { number: number + 1 })),
    ),
  );
}

/** @param {ForecastData} data @param {Ui<ForecastData>} ui */
function view(data, ui) {
  const { variations, problem } = data.brief;
  const varied = variations.map(({ label, win, margin, down, doomed }) => [
    label,
    win && `${win} ${margin}`,
    down,
    doomed,
  ]);
  return [
    h(".column", fights(data, ui), standIns(data.settings, ui), tactics(data.settings, ui)),
    h(".column", result(data, ui), card("The tactics", sentences(data.tactics))),
    h(
      ".column",
      varied.length > 0 &&
        card(
          "One more, one fewer",
          table("One more, one fewer", ["With", "Party wins", "One down", "Dead or dying"], varied),
        ),
      !problem && houseRules(data.comparison, ui),
      data.not_modelled.length > 0 && card("Not modelled", sentences(data.not_modelled)),
    ),
    sample(data, ui),
  ];
}

export default panel(view);
