// The arithmetic: the main sum as a short column of label and figure, with the rest folded away.
import { h } from "../kit/kit.js";
import { minus, signed } from "../kit/controls.js";
import { footnotes, marks } from "../kit/entry.js";

/** @import { Child, Ui } from "../kit/kit.js" */
/** @import { LineData, SumData } from "./payloads" */

const MOST_MAIN_LINES = 8;
const MOST_TOTALS = 3;
const MOST_LOOSE_LINES = 6;
const LONGEST_FIGURE = 14;

/**
 * @param {SumData[]} all
 * @param {Child} tool
 * @param {Ui} ui
 */
export function working(all, tool, ui) {
  const sums = all.filter((sum) => sum.lines.length > 0);
  const main = mainSums(sums);
  const others = sums.slice(main.length);
  const loose = all.flatMap((sum) => (sum.lines.length === 0 && sum.total ? [sum.total] : []));
  const totals = others.flatMap((sum) => (sum.total ? [sum.total] : [])).slice(0, MOST_TOTALS);
  const shownLoose = main.length
    ? loose.filter((line) => line.label === "Overruled")
    : loose.slice(0, MOST_LOOSE_LINES);
  const hasMore = others.length > 0 || shownLoose.length < loose.length;
  const unfolded = hasMore && Boolean(ui.local.allWorking);
  const rest = unfolded
    ? [others.map(column), loose.map((line) => row(line, "aside"))]
    : [totals.map((line) => row(line, "brief")), shownLoose.map((line) => row(line))];
  const folded = [...others.flatMap((sum) => sum.lines), ...loose.filter((line) => !shownLoose.includes(line))];
  const foldedMarks = {
    rule: folded.find((line) => line.rule)?.rule,
    unconfirmed: folded.some((line) => line.unconfirmed),
  };
  const toggle = () => ui.set({ allWorking: !unfolded });
  return h(
    "section.gm-working",
    h(".gm-row", h("h2.gm-heading.gm-grow", main[0]?.title || "Working"), tool),
    main.map(column),
    rest,
    hasMore &&
      h(
        "button.gm-link.gm-small",
        { "aria-expanded": unfolded, onclick: toggle },
        unfolded ? "Less" : ["All the working", marks(foldedMarks)],
      ),
    h(".gm-notes", footnotes(all.flatMap((sum) => [...sum.lines, sum.total ?? {}]))),
  );
}

/**
 * The first sum, and the second too if there is room, as for a target number beside a bare count of dice.
 * @param {SumData[]} sums
 */
function mainSums(sums) {
  const lines = sums.slice(0, 2).flatMap((sum) => sum.lines).length;
  return sums.slice(0, sums[0]?.lines.length === 1 && lines <= MOST_MAIN_LINES ? 2 : 1);
}

/** @param {SumData} sum */
function column({ lines, total }) {
  return [lines.map((line) => row(line)), total && row(total, "total")];
}

/**
 * @param {LineData} line
 * @param {string} [kind]
 */
function row(line, kind) {
  const figure = line.kind === "term" && typeof line.value === "number" ? signed(line.value) : minus(line.value);
  return h(
    ".gm-line",
    { class: kind },
    h("span", h("span.label", minus(line.label)), marks(line)),
    h("span", { class: figure.length > LONGEST_FIGURE && "words" }, figure),
  );
}
