import { h, panel } from "../kit/kit.js";
import { button, iconButton, input, minus } from "../kit/controls.js";
import { ask, heading, listed } from "./parts.js";

function due({ text, rolls, asks, so_far }, place, ui) {
  const send = (command, more) => () => ui.send(command, { place, ...more });
  return h("li.gm-stack",
    h(".gm-row", h("span.gm-grow", minus(text)), iconButton("✓", `Tick off: ${text}`, send("dismiss"))),
    rolls && h(".gm-row",
      asks ? [h("span.gm-muted.gm-small.gm-grow", minus(asks.say), so_far && h("b", ` again, after ${so_far}`)),
        ask(asks.count_name, (answer) => ui.send("settle", { place, answer }), { class: "short", "aria-label": `${text}: their ${asks.count_name}` })]
        : h(".gm-grow"),
      button(so_far ? "Roll the rest" : asks ? "Roll" : "Apply", send("settle"), { class: "small" }),
      button("Open", send("open_due"), { class: "small" })));
}

export default panel((data, ui) => {
  const days = () => ui.local.days ?? "1";
  const pass = () => ui.send("pass_days", { days: days() });
  return [
    heading(`Day ${data.day} · Game night ${data.night}`),
    h(".gm-wrap",
      button("End fight", () => ui.send("end_fight")),
      button("New game night", () => ui.send("new_night")),
      h(".gm-grow"),
      input(days(), () => {}, { class: "short", inputmode: "numeric", "aria-label": "Days to pass",
        oninput: (event) => (ui.local.days = event.target.value), onkeydown: (event) => event.key === "Enter" && pass() }),
      button("Pass days", pass)),
    data.due.length > 0 && [
      heading("Due", data.due.some((each) => each.rolls) && button("Roll all together", () => ui.send("roll_all"), { class: "small primary" })),
      listed(data.due.map((each, place) => due(each, place, ui))),
    ],
    data.log.length > 0 && heading("Lately"),
    h(".lately.gm-muted.gm-small", { role: "log", "aria-label": "Lately" }, data.log.map((line) => h("p", minus(line)))),
  ];
});
