import { h, panel } from "../kit/kit.js";
import { button, chip, iconButton, input, prompt } from "../kit/controls.js";

const LEAST = 6;
const STEP = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS = [[0, 1], [2, 1], [0, 3], [2, 3]];

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const ordered = ([x0, y0, x1, y1]) => [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
/** What a drawn region belongs to: it is dropped when that changes. */
const subject = (data) => `${data.page} ${data.key} ${data.box}`;
const drawn = (data, ui) => (ui.local.of === subject(data) ? ui.local.region : null);
const regionOf = (data, ui) => drawn(data, ui) ?? data.box;
/** Whether the region still lies on the item in hand, and so may be read in its place. */
function onItem(data, ui) {
  const [region, box] = [regionOf(data, ui), data.box];
  return Boolean(box) && [0, 1].every((side) => region[side] < box[side + 2] && box[side] < region[side + 2]);
}
const setRegion = (ui, region) => ui.set({ region, of: subject(ui.data) });

function placed(box, [left, top, right, bottom]) {
  const [across, down] = [100 / (right - left), 100 / (bottom - top)];
  return `left: ${(box[0] - left) * across}%; top: ${(box[1] - top) * down}%; width: ${(box[2] - box[0]) * across}%; height: ${(box[3] - box[1]) * down}%`;
}

function pointOf(event, [left, top, right, bottom]) {
  const sheet = event.currentTarget.getBoundingClientRect();
  return [left + clamp((event.clientX - sheet.left) / sheet.width, 0, 1) * (right - left), top + clamp((event.clientY - sheet.top) / sheet.height, 0, 1) * (bottom - top)];
}

function pointer(data, ui) {
  return {
    onpointerdown(event) {
      if (event.button || data.stale) return;
      const corner = CORNERS[event.target.dataset.corner];
      ui.local.drag = { from: corner ? corner.map((side) => regionOf(data, ui)[(side + 2) % 4]) : pointOf(event, data.area), on: event.target.dataset.key };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onpointermove(event) {
      const { drag } = ui.local;
      const box = drag && ordered([...drag.from, ...pointOf(event, data.area)]);
      if (!box || box[2] - box[0] < LEAST || box[3] - box[1] < LEAST) return;
      drag.on = null;
      setRegion(ui, box);
    },
    onpointerup() {
      if (ui.local.drag?.on) ui.send("choose", { key: Number(ui.local.drag.on) });
      ui.local.drag = null;
    },
    onpointercancel: () => (ui.local.drag = null),
  };
}

/** Arrows move the region; with Shift they move its lower right corner. */
function onKey(event, data, ui, take) {
  const [left, top, right, bottom] = data.area;
  if (event.key === "Escape") return setRegion(ui, null);
  if (event.key === "Enter" && regionOf(data, ui)) return take(onItem(data, ui) ? "again" : "new")();
  if (!ARROWS[event.key] || event.altKey) return;
  event.preventDefault();
  const [x0, y0, x1, y1] = regionOf(data, ui) ?? [left, top, (left + right) / 2, top + (bottom - top) / 4];
  const [dx, dy] = ARROWS[event.key].map((way) => way * STEP * (data.whole ? 2 : 1));
  if (event.shiftKey) return setRegion(ui, [x0, y0, clamp(x1 + dx, x0 + LEAST, right), clamp(y1 + dy, y0 + LEAST, bottom)]);
  const [x, y] = [clamp(dx, left - x0, right - x1), clamp(dy, top - y0, bottom - y1)];
  setRegion(ui, [x0 + x, y0 + y, x1 + x, y1 + y]);
}

function sheet(data, ui, take) {
  const { area } = data;
  const region = regionOf(data, ui);
  const [width, height] = [area[2] - area[0], area[3] - area[1]];
  return h(".frame", h(".sheet", {
    class: [data.stale && "stale", data.whole && width > 1.15 * height && "wide"], tabindex: 0, role: "application", "aria-label": `Page ${data.page}`, "aria-describedby": "imp-page-keys", "aria-busy": data.stale,
    "data-area": area.join(" "), style: `--shape: ${width / height}`, ...pointer(data, ui), onkeydown: (event) => onKey(event, data, ui, take),
  },
    h("img", { src: data.image, alt: "", draggable: "false" }),
    !data.stale && [
      data.whole && data.others.map(({ key, name, box }) => h(".other", { "data-key": key, title: name, style: placed(box, area) })),
      region && h(".region", { class: drawn(data, ui) && "drawn", style: placed(region, area) }, CORNERS.map((_, corner) => h("i", { "data-corner": corner })))]));
}

export default panel((data, ui) => {
  if (!data.page) return data.text && [h("h2.gm-heading", "The text as it came"), h("pre", { tabindex: 0 }, data.text)];
  const { page, key } = data;
  const show = (number) => ui.send("turn_to", { page: number });
  const take = (how) => () => ui.send("take", { page, box: regionOf(ui.data, ui), how, key });
  const region = data.image && regionOf(data, ui);
  const fresh = region && drawn(data, ui);
  const again = onItem(data, ui);
  return [
    h(".gm-wrap",
      iconButton("‹", "The page before", () => show(page - 1), { disabled: page <= 1 }),
      h("label.gm-row.gm-small", "Page", input(page, (text) => show(parseInt(text, 10) || page), { inputmode: "numeric", "aria-label": "Page shown" }), `of ${data.count}`),
      iconButton("›", "The page after", () => show(page + 1), { disabled: page >= data.count }),
      h("span.gm-grow"),
      chip("Close up", !data.whole, () => ui.send("zoom", { whole: false, near: fresh || null }), { class: "tab", disabled: !region }),
      chip("Whole page", data.whole, () => ui.send("zoom", { whole: true }), { class: "tab" })),
    data.problem && h("p.gm-problem", data.problem),
    data.locked && prompt("Password", (password) => ui.send("unlock", { password }), { type: "password", placeholder: "Password" }),
    data.image && [
      sheet(data, ui, take),
      h(".gm-wrap",
        key && button("Read again", take("again"), { disabled: !again, class: fresh && again && "primary" }),
        button("Add as a new table", take("new"), { disabled: !fresh, class: fresh && !again && "primary" }),
        button("Keep as a picture", take("picture"), { disabled: !region })),
      h("p.gm-muted.gm-small", { id: "imp-page-keys" }, "Drag to draw the region. On the page, arrows move it, Shift and arrows size it, and Enter reads it.")],
  ];
}, (ui) => {
  ui.on("taken", () => setRegion(ui, null));
});
