// The arithmetic: the main sum line by line, and the others each run together on a line or two.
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
  return row(total ?? { label: title, value: "" }, "brief", h("small", " (", terms, ")"));
}

/** The sums, and the notes that go under them. */
export function working(all, tool) {
  const sums = all.filter((sum) => sum.lines.length > 0);
  const [first, second] = sums;
  const main = second?.total && !second.title.startsWith(first.title) && second.lines.length > first.lines.length ? second : first;
  const loose = all.filter((sum) => !sum.lines.length).map((sum) => sum.total);
  const note = (line) => h("span", minus(line.label), line.value !== "" && [line.label.includes(":") ? " = " : ": ", h("b", value(line))], marks(line));
  const rows = [
    ...(main?.lines ?? loose).map((line) => row(line)),
    main?.total && row(main.total, "total"),
    ...sums.filter((sum) => sum !== main).map(brief),
  ];
  const notes = h(".gm-notes", main && h("p", loose.map(note)), footnotes(all.flatMap((sum) => [...sum.lines, sum.total ?? {}])));
  const short = rows.length < 6;
  return [h("section.gm-working", h(".gm-row", h("h2.gm-heading.gm-grow", main?.title || "Working"), tool), rows, short && notes), !short && notes];
}
