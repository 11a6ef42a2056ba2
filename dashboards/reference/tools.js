// The buttons beside an entry's title; tools.py has their commands.
import { h } from "../kit/kit.js";
import { iconButton } from "../kit/controls.js";

const icon = (path, filled) =>
  h("svg", { viewBox: "0 0 16 16", "aria-hidden": true },
    h("path", { d: path, fill: filled ? "currentColor" : "none", stroke: "currentColor", "stroke-width": 1.3, "stroke-linejoin": "round", "stroke-linecap": "round" }));
const PIN = "M5 1.5h6l-1 1.5v3.500l2.500 3.500h-9l2.500-3.500v-3.500zM8 10v5";

export function entryTools(entry, pins, ui) {
  const pinned = pins.includes(entry.id);
  return [
    iconButton(icon(PIN, pinned), `${pinned ? "Unpin" : "Pin"} ${entry.title}`, () => ui.send("pin", { entry: entry.id, on: !pinned }), { class: pinned && "on" }),
  ];
}
