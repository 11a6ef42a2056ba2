// A run's own small tables and drawings.
import { h } from "../kit/kit.js";
import { minus } from "../kit/controls.js";

const WIDTH = 280;
const HEIGHT = 144;
const MARGIN = 16;

export function figure(data, place, ui) {
  return h("section.gm-figure", { class: data.columns?.length > 4 && "wide" },
    h("h2.gm-heading", data.title), data.shapes ? plot(data) : grid(data, place, ui));
}

function grid({ columns, rows, highlight, picks }, place, ui) {
  const isFigure = columns.map((_, at) => at > 0 && rows.every((cells) => (cells[at] ?? "").length < 9));
  return h("table.gm-table",
    h("thead", h("tr", columns.map((name, at) => h(name ? "th" : "td", { class: isFigure[at] && "figure" }, name)))),
    h("tbody", rows.map((cells, row) =>
      h("tr", { key: "row", class: [highlight.includes(row) && "lit", picks[row] && "pick"], onclick: () => picks[row] && ui.send("pick_row", { figure: place, row }) },
        cells.map((cell, at) => h("td", { class: isFigure[at] && "figure" }, at === 0 && picks[row] ? h("button.gm-link", minus(cell)) : minus(cell)))))));
}

function plot({ title, shapes }) {
  const ends = shapes.flatMap(({ kind, x, y, radius, to }) =>
    [[x - radius, y - radius], [x + radius, y + radius], ...(kind === "arrow" || kind === "line" ? [to] : [])]);
  const [[left, right], [near, far]] = [0, 1].map((axis) => [Math.min, Math.max].map((pick) => pick(...ends.map((end) => end[axis]))));
  const scale = Math.min((WIDTH - 4 * MARGIN) / (right - left || 1), (HEIGHT - 2 * MARGIN) / (far - near || 1));
  const at = (x, y) => [WIDTH / 2 + (x - (left + right) / 2) * scale, HEIGHT / 2 - (y - (near + far) / 2) * scale];
  const taken = [];
  const texts = [];
  const label = (text, x, wanted, anchor) => {
    let y = wanted;
    while (taken.some(([otherX, otherY]) => Math.abs(otherX - x) < 70 && Math.abs(otherY - y) < 11)) y += 4;
    taken.push([x, y]);
    texts.push(h("text", { x, y, "text-anchor": anchor }, minus(text)));
  };
  const draw = (shape) => {
    const [x, y] = at(shape.x, shape.y);
    const [toX, toY] = at(...shape.to);
    const radius = shape.radius * scale;
    if (shape.kind === "point") return [h("circle.point", { cx: x, cy: y, r: 3.5 }), shape.label && label(shape.label, x + 4, y - 6, "start")];
    if (shape.kind === "circle") return [h("circle", { cx: x, cy: y, r: radius }), shape.label && label(shape.label, x, y - radius - 3, "middle")];
    const turn = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    return [
      h("line", { x1: x, y1: y, x2: toX, y2: toY, class: shape.kind }),
      shape.kind === "arrow" && h("path", { d: "M0 0l-8-4v8z", transform: `translate(${toX} ${toY}) rotate(${turn})` }),
      shape.label && label(shape.label, (x + toX) / 2 - 6, (y + toY) / 2, "end"),
    ];
  };
  const spoken = `${title}: ${shapes.map((shape) => shape.label).filter(Boolean).join(", ")}`;
  return h("svg.gm-plot", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": spoken },
    shapes.map((shape) => h("g", { class: shape.tone }, draw(shape))), texts);
}
