// The buttons beside an entry's title; tools.py has their commands.
import { button, icon, iconButton } from "../kit/controls.js";

export function entryTools(data, pins, ui) {
  const pinned = pins.includes(data.id);
  const send = (command, args) => () => ui.send(command, { entry: data.id, ...args });
  return [
    data.dice && button(`Roll ${data.dice}`, send("roll_table"), { class: "small", "aria-label": `Roll ${data.dice} on ${data.title}` }),
    iconButton(icon("eye"), `Show ${data.title} to the players`, send("show_players")),
    iconButton(icon("pin", pinned), `${pinned ? "Unpin" : "Pin"} ${data.title}`, send("pin", { on: !pinned }), { class: pinned && "on" }),
  ];
}
