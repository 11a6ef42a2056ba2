// The buttons beside an entry's title, and the lines under it; tools.py has their commands.
import { h } from "../kit/kit.js";
import { button, icon, iconButton } from "../kit/controls.js";

/** @import { Ui } from "../kit/kit.js" */
/** @import { CitedPage, ShownEntry } from "./payloads" */

/** @param {ShownEntry} data @param {string[]} pins @param {Pick<Ui, "send">} ui */
export function entryTools(data, pins, ui) {
  const pinned = pins.includes(data.id);
  /** @param {string} command @param {object} [args] */
  const send = (command, args) => () => ui.send(command, { entry: data.id, ...args });
  const pinLabel = `${pinned ? "Unpin" : "Pin"} ${data.title}`;
  const rollLabel = `Roll ${data.dice} on ${data.title}`;
  return [
    data.dice && button(`Roll ${data.dice}`, send("roll_table"), { class: "small", "aria-label": rollLabel }),
    !data.private && iconButton(icon("eye"), `Show ${data.title} to the players`, send("show_players")),
    iconButton(icon("pin", pinned), pinLabel, send("pin", { on: !pinned }), { class: pinned && "on" }),
  ];
}

/** @param {ShownEntry} data @param {Pick<Ui, "send">} ui */
export function entryFoot(data, ui) {
  return [
    data.noRoll && h("p.note", `It cannot be rolled. ${data.noRoll}`),
    data.cites.length > 0 && h("p.note", citedPages(data.cites, ui)),
  ];
}

/** A page opens if the GM has added its book.
 * @param {CitedPage[]} pages @param {Pick<Ui, "send">} ui */
export function citedPages(pages, ui) {
  return pages.map(({ label, opens }, place) => [
    place > 0 && "; ",
    opens ? h("button.gm-link", { type: "button", onclick: () => ui.send("open_cited", { label }) }, label) : label,
  ]);
}
