import { h, panel } from "../kit/kit.js";
import { button, select } from "../kit/controls.js";
import { heading } from "./parts.js";

export default panel((data, ui) => [
  heading("Players' view"),
  h("p.gm-muted.gm-small", "Turn order, rough wound states and the house rules. It never gets hidden combatants or NPC figures."),
  h("a.address", { href: data.address, target: "_blank", rel: "noreferrer" }, data.address),
  data.qr
    ? h("img.qr", { src: data.qr, alt: "QR code of the players' address" })
    : h("p.gm-muted.gm-small", "This opens on this machine only. For phones, start gmkit with ", h("code", "--lan"), "."),
  select([["", "Show them a table…"], ...data.entries], "", (entry) => ui.send("show", { entry }), { "aria-label": "Show the players a table" }),
  data.shown && h(".gm-row", h("span.gm-grow", "Showing: ", h("b", data.shown)), button("Take it down", () => ui.send("show", { entry: "" }), { class: "small" })),
]);
