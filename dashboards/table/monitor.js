// A damage track: boxes to click, or points on a bar. Both are sliders for the keyboard.
import { h } from "../kit/kit.js";

const MOST_BOXES = 24;

/** Where it is not `ready`, a click is left to the row, which picks its combatant. */
export function monitor(track, name, set, ready = true) {
  const { size, filled, label, known } = track;
  const onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    set(Math.max(0, filled + step * (track.style === "points" ? -1 : 1)));
  };
  const points = track.style === "points";
  const words = !known ? `${filled} taken; only their own sheet gives the limit` : points ? `${size - filled} of ${size} left` : `${filled} of ${size}`;
  const props = {
    key: track.key, class: [track.tone, track.style === "points" && "left", !known && "unknown", ready && "ready"], title: `${label}: ${words}`, tabindex: 0, role: "slider", onkeydown, "aria-label": `${name} ${label}`,
    "aria-valuemin": Math.min(0, size - filled), "aria-valuemax": Math.max(size, filled), "aria-valuenow": points ? size - filled : filled, "aria-valuetext": words,
  };
  if (points && !known) return h(".gm-monitor.points", props, h("small", label), h("span", h("b", filled), " lost"));
  if (points || size > MOST_BOXES) {
    const share = size ? Math.max(0, Math.min(1, (points ? size - filled : filled) / size)) : 0;
    return h(".gm-monitor.points", props,
      h("small", label), h(".gm-meter", h("i", { style: `width:${100 * share}%` })),
      h("span", h("b", String(points ? size - filled : filled).replace("-", "−")), `/${size}`));
  }
  // A click fills up to that box; on the last filled box it clears that one.
  const onclick = (event) => {
    const number = Number(event.target.dataset.box);
    if (!number || !ready) return;
    event.stopPropagation();
    set(number === filled ? number - 1 : number);
  };
  return h(".gm-monitor", { ...props, onclick },
    Array.from({ length: size }, (_, at) =>
      h("i", { key: "box", "data-box": at + 1, class: [at < filled && "filled", track.groups.includes(at + 1) && "gap"] })),
    filled > size ? h("b.over", `+${filled - size}`) : !known && h("b.open", "?"));
}
