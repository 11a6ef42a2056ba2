// What the Campaign view's cards share.
import { h } from "../kit/kit.js";
import { prompt } from "../kit/controls.js";

export const heading = (title, ...tools) => h(".gm-row.head", h("h2.gm-heading.gm-grow", title), tools);

/** Rows, or a hint while there are none. */
export const listed = (rows, hint) => (rows.length ? h("ul.gm-listed", rows) : h("p.gm-muted.gm-small", hint));

/** A box whose text is sent on Enter, and then cleared. */
export const ask = (placeholder, send, props = {}) =>
  prompt(placeholder, (text, box) => { send(text); box.value = ""; }, { placeholder, ...props });

/** Asks, once, for a figure that gmkit needs before it can roll for someone. */
export const wanted = (name, label, send) => h("label.gm-row.gm-small",
  h("span.gm-muted.gm-grow", `For gmkit to roll it, type once: ${label}`),
  ask("", send, { class: "short", inputmode: "numeric", "aria-label": `${name}: ${label}` }));
