// The arithmetic: the first sum line by line, and each later one run together on a line or two.
import { h } from "../kit/kit.js";
import { minus, signed } from "../kit/controls.js";
import { footnotes, marks } from "../kit/entry.js";

const value = (line) => (line.kind === "term" && typeof line.value === "number" ? signed(line.value) : minus(line.value));

const row = (line, kind, detail) =>
  h(".gm-line", { class: kind },
    h("span", h("span.label", minus(line.label)), marks(line), detail),
    h("span", { class: String(line.value).length > 14 && "words" }, value(line)));

function brief({ title, lines, total }) {
  const terms = lines.map((line, place) => [place > 0 && ", ", minus(line.label), " ", value(line), marks(line)]);
  return row(total ?? { label: title, value: "" }, lines.length > 0 && "brief", lines.length > 0 && h("small", " ", terms));
}

export function working(sums, tool) {
  const main = sums.find((sum) => sum.lines.length > 0 && sum.total) ?? sums.find((sum) => sum.lines.length > 0);
  const others = sums.filter((sum) => sum !== main);
  return h("section.gm-working",
    h(".gm-row", h("h2.gm-heading.gm-grow", main?.title || "Working"), tool),
    main?.lines.map((line) => row(line)),
    main?.total && row(main.total, "total"),
    others.map(brief),
    footnotes(sums.flatMap((sum) => [...sum.lines, sum.total ?? {}])));
}
