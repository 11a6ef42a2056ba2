import { h, panel } from "../kit/kit.js";
import { button, filePicker, iconButton, minus, select } from "../kit/controls.js";
import { ask, heading, listed, wanted } from "./parts.js";

export default panel((data, ui) => {
  const close = iconButton("×", "Put away", () => ui.send("dismiss"));
  return [
    heading("Party", data.party.length > 0 && button("Secret Perception", () => ui.send("perceive"), { class: "small" })),
    listed(data.party.map((each) => h("li.gm-row", { key: each.id },
      h(".gm-grow", h("b", each.name), each.state !== "unhurt" && h("span.warn.gm-small", ` ${each.state}`),
        h("p.gm-muted.gm-small", each.figures),
        data.living.length > 0 && h(".gm-wrap", data.living.map(([trait, choices]) =>
          select([["", `No ${trait} set`], ...choices.map((choice) => [choice, data.living.length > 1 ? choice : `${choice} ${trait}`])], each.traits[trait] ?? "", (choice) => ui.send("set_living", { who: each.id, trait, choice }),
            { "aria-label": `${each.name}'s ${trait}`, title: `Their ${trait}` })))),
      iconButton("×", `Remove ${each.name}`, () => ui.send("remove", { who: each.id })))),
    "A player needs only a name. The party stays between fights."),
    data.noticed.length > 0 && h("section.noticed", { role: "status" }, heading("Perception, in secret", close),
      listed(data.noticed.map((each) => h("li", h("b", each.name), `: ${minus(each.headline)}`,
        h("p.gm-muted.gm-small", minus(each.working)),
        each.needs && wanted(each.name, each.needs, (text) => ui.send("learn", { who: each.who, text })))))),
    ask("Players' names, with commas", (names) => ui.send("add", { names })),
    h(".gm-wrap",
      filePicker("Import characters", (file) => ui.upload("bring_in", file), { accept: data.formats.join(), multiple: true }),
      button(data.party.length ? "Party as a spreadsheet" : "Spreadsheet template", () => ui.send("download"))),
    data.unread.length > 0 && h("section", heading("Not read", close), h("ul.unread", { tabindex: 0 }, data.unread.map((line) => h("li", line)))),
  ];
});
