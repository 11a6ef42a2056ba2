// The pages: a true preview, and over it a handle for each entry on a panel.
import { iconButton } from "../kit/controls.js";
import { h } from "../kit/kit.js";

const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const DRAG_PIXELS = 4;
const percent = (share) => `${(100 * share).toFixed(2)}%`;

export function pages(data, ui) {
  // A booklet's preview is of the folded sheets, two pages to a side.
  const shown = data.folded && data.ready?.pdf !== false
    ? Array.from({ length: 2 * Math.ceil(data.pages.length / 4) }, (_, side) => {
      const [width, height] = data.pages[0].paper;
      return { name: `Sheet ${Math.floor(side / 2) + 1}, ${side % 2 ? "back" : "front"}`, paper: [2 * width, height], slots: [] };
    })
    : data.pages;
  const [width, height] = shown[0]?.paper ?? [1, 1];
  const across = ui.local.large ? 1 + (height > width) : width > height || shown.length < 3 ? 2 : Math.min(4, shown.length);
  queueMicrotask(() => keepFocus(ui));
  return h(".print-pages", { style: `grid-template-columns: repeat(${across}, minmax(0, 1fr))` },
    shown.map((page, number) => figure(page, number, data, ui)));
}

function figure(page, number, data, ui) {
  const kept = ui.local.previews[number];
  const preview = kept?.product === data.product && number < (data.ready?.previews ?? Infinity) && kept;
  const fresh = preview?.job === data.job;
  return h("figure.print-page", { key: page.name, "aria-label": page.name },
    h("figcaption.gm-row",
      h("b", page.name),
      data.ready?.changed?.includes(number) && h("span.print-changed", "changed"),
      h("span.gm-grow.gm-muted.print-fill", page.panel > 0 && `${Math.round(100 * page.fill)}% full${page.size ? `, ${page.size} pt` : ""}`),
      !data.folded && iconButton("↓", `Download ${page.name}`, () => ui.send("download", { pages: [number] }), { disabled: !data.ready?.pdf })),
    page.panel > 0 && h(".print-meter", h("i", { style: `width: ${percent(page.fill)}` })),
    h(".print-paper", { class: !fresh && "stale", "data-page": number, style: `aspect-ratio: ${page.paper.join(" / ")}` },
      preview && h("img", { src: preview.address, alt: `Preview of ${page.name}`, draggable: "false" }),
      page.slots.map((slot) => handle(slot, page, data, ui))));
}

function handle(slot, page, data, ui) {
  const [x, y, width, height] = slot.box.map((length, at) => percent(length / page.paper[at % 2]));
  const entry = slot.id;
  const selected = data.selected?.id === entry && data.side === page.side;
  const choose = () => ui.send("select", { entry, side: page.side });
  const onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key;
    const command = ARROWS[key] ? ["nudge", { direction: ARROWS[key] }]
      : /^[1-9]$/.test(key) ? ["move", { panel: Number(key), column: slot.column, top: slot.box[1] - page.body[1] }]
        : key.toLowerCase() === "l" && ["lock", { on: !slot.locked }];
    if (!command) return;
    event.preventDefault();
    ui.local.following = true;
    choose();
    ui.send(command[0], { entry, ...command[1] });
  };
  return h("button.print-slot", {
    key: entry, type: "button", class: [selected && "selected", slot.locked && "locked"],
    "aria-label": `${slot.title}, column ${slot.column + 1}${slot.locked ? ", locked" : ""}`, "aria-pressed": selected,
    style: `left: ${x}; top: ${y}; width: ${width}; height: ${height}`,
    onclick: choose, onkeydown, onpointerdown: (event) => drag(event, entry, page, ui),
  }, h("span", slot.title));
}

/** An entry that the keyboard moved is drawn anew, perhaps on another page; the focus goes with it. */
function keepFocus(ui) {
  if (ui.local.following && document.activeElement === document.body) ui.element.querySelector(".print-slot.selected")?.focus();
}

function drag(down, entry, from, ui) {
  if (down.button) return;
  ui.local.following = false;
  const element = down.currentTarget;
  const start = element.getBoundingClientRect();
  const ghost = Object.assign(document.createElement("div"), { className: "print-ghost", textContent: element.textContent });
  const corner = (event) => [start.left + event.clientX - down.clientX, start.top + event.clientY - down.clientY];
  const listening = new AbortController();
  const listen = (name, handler) => document.addEventListener(name, handler, { signal: listening.signal });
  const stop = () => {
    listening.abort();
    ghost.remove();
  };
  listen("pointermove", (event) => {
    if (!ghost.isConnected && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < DRAG_PIXELS) return;
    const [left, top] = corner(event);
    ghost.style.cssText = `left: ${left}px; top: ${top}px; width: ${start.width}px; height: ${start.height}px`;
    if (!ghost.isConnected) document.body.append(ghost);
  });
  listen("pointercancel", stop);
  listen("keydown", (event) => event.key === "Escape" && stop());
  listen("pointerup", (event) => {
    const paper = ghost.isConnected && document.elementFromPoint(event.clientX, event.clientY)?.closest(".print-paper");
    stop();
    const page = paper && ui.data.pages[paper.dataset.page];
    if (!page || page.side !== from.side) return;
    const box = paper.getBoundingClientRect();
    const [left, top] = corner(event).map((pixels, at) => ((pixels - (at ? box.top : box.left)) * page.paper[0]) / box.width - page.body[at]);
    ui.send("select", { entry, side: page.side });
    ui.send("move", { entry, panel: page.panel, column: Math.round(left / page.pitch), top });
  });
}
