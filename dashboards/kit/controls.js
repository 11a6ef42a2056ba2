// Small controls in the dashboard's style. `props` go on the control itself.
import { h } from "./dom.js";

/** Figures as print has them, with a real minus sign. */
export const minus = (text) => String(text).replace(/(^|[\s(/,])-(?=[\d½])/g, "$1−");
export const signed = (number) => (number > 0 ? `+${number}` : minus(number));

/** `hint` is the key that does the same; the class "primary" marks the main button. */
export function button(label, onclick, { hint, ...props } = {}) {
  return h("button.gm-button", { type: "button", onclick, "aria-keyshortcuts": hint, ...props },
    label, hint && h("kbd", { "aria-hidden": true }, hint));
}

export function iconButton(icon, label, onclick, props = {}) {
  return h("button.gm-icon", { type: "button", onclick, "aria-label": label, title: label, ...props }, icon);
}

/** `pressed` is left undefined for a chip that is no switch. */
export function chip(label, pressed, onclick, props = {}) {
  return h("button.gm-chip", { type: "button", "aria-pressed": pressed, onclick, ...props }, label);
}

export function field(label, control, props = {}) {
  return h("label.gm-field", props, h("span", label), control);
}

/** A text box that reports its text on Enter, or when it is left. */
export function input(value, changed, props = {}) {
  const onchange = (event) => changed(event.target.value);
  return h("input.gm-input", { type: "text", autocomplete: "off", spellcheck: "false", value, onchange, ...props });
}

/** A text box that hands over its text on Enter. */
export function prompt(label, submit, props = {}) {
  const onkeydown = (event) => {
    if (event.key === "Enter" && event.target.value.trim()) submit(event.target.value, event.target);
  };
  return h("input.gm-input", { type: "text", autocomplete: "off", "aria-label": label, onkeydown, ...props });
}

/** Each option is a text, or [value, label]. */
export function select(options, value, changed, props = {}) {
  return h("select.gm-input", { value, onchange: (event) => changed(event.target.value), ...props },
    options.map((option) => (Array.isArray(option) ? option : [option, option]))
      .map(([each, label]) => h("option", { value: each }, label)));
}

export function checkbox(label, checked, changed, props = {}) {
  const onchange = (event) => changed(event.target.checked);
  return h("label.gm-check", h("input", { type: "checkbox", checked, onchange, ...props }), label);
}

/** A button that asks for files, and calls `chosen(file)` for each. */
export function filePicker(label, chosen, props = {}) {
  const onchange = (event) => {
    for (const file of event.target.files) chosen(file);
    event.target.value = "";
  };
  return h("label.gm-button", label, h("input.gm-unseen", { type: "file", onchange, ...props }));
}

/** A modal sheet, open for as long as it is drawn. Escape and a click outside it call `close`. */
export function dialog(title, close, ...body) {
  const onmousedown = (event) => event.target === event.currentTarget && close();
  return h("dialog.gm-dialog", { "aria-label": title, mounted: (element) => element.showModal(), onclose: close, onmousedown },
    h(".gm-dialog-body",
      h(".gm-row", h("h2.gm-grow", title), iconButton("×", "Close", (event) => event.target.closest("dialog").close())),
      body));
}

const ICONS = {
  pin: "M5 1.5h6l-1 1.5v3.5l2.5 3.5h-9l2.5-3.5v-3.5zM8 10v5",
  eye: "M1 8c4-6 10-6 14 0c-4 6-10 6-14 0zM6 8a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  die: "M4 2h8a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM5 5.2h.5v.5h-.5zM7.75 7.75h.5v.5h-.5zM10.5 10.3h.5v.5h-.5z",
  again: "M13.5 8a5.5 5.5 0 1 1-2-4.2M12 1v3.2h-3.2",
  reset: "M2.5 8a5.5 5.5 0 1 0 2-4.2M4 1v3.2h3.2",
  skip: "M3 3l7 5l-7 5zM13 3v10",
  redo: "M14 6h-8a4 4 0 0 0 0 8h3M10.5 2.5l3.5 3.5l-3.5 3.5",
};

export function icon(name, filled = false) {
  return h("svg", { viewBox: "0 0 16 16", "aria-hidden": true },
    h("path", { d: ICONS[name], fill: filled ? "currentColor" : "none", stroke: "currentColor", "stroke-width": 1.3, "stroke-linejoin": "round", "stroke-linecap": "round" }));
}
