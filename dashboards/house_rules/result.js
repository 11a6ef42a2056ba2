// Both sides' figures, distributions and curves. The first side is hollow and dashed, so colour is not needed.
import { h, panel } from "../kit/kit.js";
import { chip, minus } from "../kit/controls.js";

const [WIDTH, HEIGHT, LEFT, TOP, FOOT] = [360, 170, 34, 10, 20];
const SIDES = ["first", "second"];
const TICKS = 4;

const written = (value, percent) => (percent ? `${Math.round(value * 100)}%` : `${Number(value.toFixed(2))}`);

function ceiling(most) {
  const rough = Math.max(most, 0.02) / TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  return TICKS * power * [1, 2, 2.5, 5, 10].find((step) => step * power >= rough - 1e-9);
}

/** Axes for `labels` along the foot, and `draw(x, y, step)` inside them. */
function chart(title, labels, values, percent, draw) {
  const top = ceiling(Math.max(0, ...values.flat()));
  const step = (WIDTH - LEFT) / Math.max(1, labels.length);
  const x = (place) => LEFT + step * (place + 0.5);
  const y = (value) => HEIGHT - FOOT - (value / top) * (HEIGHT - FOOT - TOP);
  const longest = Math.min(12, Math.max(1, ...labels.map((label) => label.length)));
  const every = Math.ceil((longest * 6 + 5) / step);
  const told = labels.map((label, at) => `${label}: ${values[at].map((v) => (v == null ? "none" : written(v, percent))).join(" and ")}`);
  return h("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}. ${told.join("; ")}` },
    [...Array(TICKS + 1).keys()].map((tick) => (tick * top) / TICKS).map((value) => [
      h("line.grid", { x1: LEFT, x2: WIDTH, y1: y(value), y2: y(value) }),
      h("text", { x: LEFT - 4, y: y(value) + 4, "text-anchor": "end" }, written(value, percent)),
    ]),
    labels.map((label, at) => at % every === 0 && h("text", { x: x(at), y: HEIGHT - 5, "text-anchor": "middle" }, minus(label.slice(0, 12)))),
    draw(x, y, step),
    told.map((text, at) => h("rect.hover", { x: x(at) - step / 2, y: 0, width: step, height: HEIGHT }, h("title", text))));
}

function bars(data) {
  const title = `Chance of each result: ${data.chart}`;
  return h("figure", h("figcaption.gm-muted.gm-small", title),
    chart(title, data.bars.map(([at]) => at), data.bars.map(([, ps]) => ps), true, (x, y, step) => {
      const width = Math.min(22, step * 0.38);
      return data.bars.map(([, ps], at) => ps.map((p, side) => p > 0 &&
        h("rect", { class: SIDES[side], x: x(at) + (side ? 0.5 : -width - 0.5), y: y(p), width, height: y(0) - y(p) })));
    }));
}

function curve(data, ui) {
  const chosen = data.figures.find((figure) => figure.label === ui.local.figure) ?? data.figures[0];
  return h("figure",
    h("figcaption.gm-wrap.gm-muted.gm-small", `By ${data.vary}:`,
      data.figures.map((each) => chip(each.label, each === chosen, () => ui.set({ figure: each.label }), { class: "tab" }))),
    chart(`${chosen.label} by ${data.vary}`, data.points, chosen.curve, chosen.percent, (x, y) => SIDES.map((name, side) => {
      const dots = chosen.curve.map((pair, at) => pair[side] != null && [x(at), y(pair[side])]).filter(Boolean);
      return [h("polyline", { class: name, points: dots.join(" ") }), dots.map(([cx, cy]) => h("circle", { class: name, cx, cy, r: 3 }))];
    })));
}

export default panel((data, ui) => [
  data.problem && h("p.gm-problem", data.problem),
  // It keeps the height of the figures that it replaces, so that the form below stays under the GM's hand.
  data.pending && h("p.gm-muted", { role: "status", style: `min-height:${ui.element.firstElementChild?.offsetHeight ?? 0}px` }, "Working out the odds…"),
  data.sides && h(".gm-compare-result",
    h("div",
      h("table.gm-table",
        h("thead", h("tr", h("td"), data.sides.map((side, at) => h("th.figure", h("span.key", { class: SIDES[at] }), side.label)))),
        h("tbody", data.figures.map((figure) => h("tr", h("th", { scope: "row" }, figure.label),
          figure.shown.map((text) => h("td.figure", text)))))),
      data.sides.map((side) => side.problem
        ? h("p.gm-problem.gm-small", `${side.label}: ${side.problem}`)
        : side.unused.length > 0 && h("p.gm-muted.gm-small", `${side.label} does not use: ${side.unused.join(", ")}.`))),
    data.bars.length > 0 && bars(data),
    data.points.length > 0 && data.figures.length > 0 && curve(data, ui)),
]);
