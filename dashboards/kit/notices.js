// Toasts and downloads, which belong to the page rather than to one panel.
import { h, patch } from "./dom.js";

const SECONDS = { plain: 5, error: 12 };
let toasts = [];
let tray;

export function toast({ text, error = false, undo = null }) {
  const made = { text, error, undo };
  toasts = [...toasts.filter((other) => other.error && error && other.text !== text).slice(-2), made];
  setTimeout(() => dismiss(made), 1000 * SECONDS[error ? "error" : "plain"]);
  draw();
}

function dismiss(gone) {
  toasts = toasts.filter((other) => other !== gone);
  draw();
}

function draw() {
  if (!tray) {
    tray = Object.assign(document.createElement("section"), { className: "gm gm-toasts", ariaLabel: "Messages" });
    document.body.append(tray);
  }
  patch(tray, toasts.map((each) =>
    h(".gm-toast", { key: each.text, class: each.error && "error", role: each.error ? "alert" : "status" },
      h("span", each.text),
      each.undo && h("button.gm-button", { onclick: () => (each.undo(), dismiss(each)) }, "Undo that"),
      h("button.gm-icon", { "aria-label": "Dismiss", onclick: () => dismiss(each) }, "×"))));
}

export function download(name, bytes, mime) {
  const address = URL.createObjectURL(new Blob([bytes], { type: mime }));
  // Without `download` the link would unload the page, and that ends its kernel.
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
