import { h, panel } from "../kit/kit.js";
import { button } from "../kit/controls.js";

export default panel((data, ui) => {
  const begin = () => ui.send("begin", { name: ui.element.querySelector("input").value });
  return data.open && h(".gm-row",
    h("input.gm-input.gm-grow", { type: "text", "aria-label": "Name of the legwork", placeholder: "Name it: Buy an Ares Alpha",
      onkeydown: (event) => event.key === "Enter" && begin() }),
    button("Begin", begin, { class: "primary" }),
    button("Cancel", () => ui.send("cancel")));
});
