// The arithmetic: the main sum as a short column of label and figure, with the rest folded away.
import { h } from "../kit/kit.js";
import { minus, signed } from "../kit/controls.js";
import { footnotes, marks } from "../kit/entry.js";

/** @import { Child, Ui } from "../kit/kit.js" */
/** @import { LineData, SumData } from "./payloads" */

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
  const main = mainSum(sums);
  const others = sums.filter((sum) => sum !== main);
  const loose = all.flatMap((sum) => (sum.lines.length === 0 && sum.total ? [sum.total] : []));
  const totals = others.flatMap((sum) => (sum.total ? [sum.total] : [])).slice(0, MOST_TOTALS);
  const shownLoose = main ? loose.filter((line) => line.label === "Overruled") : loose.slice(0, MOST_LOOSE_LINES);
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
    h(".gm-row", h("h2.gm-heading.gm-grow", main?.title || "Working"), tool),
    main && column(main),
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
 * The first sum, unless the second has more to it, as a target number has beside a bare count of dice.
 * @param {SumData[]} sums
 */
function mainSum([first, second]) {
  if (second?.total && !second.title.startsWith(first.title) && second.lines.length > first.lines.length) return second;
  return first;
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
