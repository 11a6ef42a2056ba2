import { h, panel } from "../kit/kit.js";
import { button, checkbox, select } from "../kit/controls.js";
import { heading } from "./parts.js";

export default panel((data, ui) => [
  heading("Players' view"),
  h("p.gm-muted.gm-small", "Turn order, rough wound states and the house rules. It never gets hidden combatants or NPC figures."),
  h("a.address", { href: data.address, target: "_blank", rel: "noreferrer" }, data.address),
  checkbox("Let phones on this network open it", data.lan, (wanted) => ui.send("open_to_phones", { wanted })),
  data.qr && h("img.qr", { src: data.qr, alt: "QR code of the players' address" }),
  data.lan && !data.qr && h("p.gm-muted.gm-small", "Looking for a network. Join the Wi-Fi that the phones are on."),
  data.others.length > 0 && h("p.gm-muted.gm-small.address", "If phones cannot reach that, try: ", data.others.join(" or ")),
  select([["", "Show them a table…"], ...data.entries], "", (entry) => ui.send("show", { entry }), { "aria-label": "Show the players a table" }),
  data.shown && h(".gm-row", h("span.gm-grow", "Showing: ", h("b", data.shown)), button("Take it down", () => ui.send("show", { entry: "" }), { class: "small" })),
]);
