import { h, panel } from "../kit/kit.js";
import { button, chip, dialog, icon, iconButton } from "../kit/controls.js";

function view(data, ui) {
  const open = (name) => () => {
    ui.send("open_calculator", { name });
    ui.set({ listing: false });
  };
  return [
    h("nav.gm-wrap", { "aria-label": "Calculators" },
      data.tabs.map(([name, title, about]) => chip(title, name === data.open, open(name), { key: name, class: "tab", title: about })),
      chip(data.other ? `${data.other} ▾` : "More…", data.other ? true : undefined, () => ui.set({ listing: true }),
        { class: "tab more", "aria-haspopup": "dialog", title: data.other ? data.about : "All calculators" }),
      iconButton(icon("reset"), "Reset this form", () => ui.send("reset"))),
    data.due.map(({ place, text, who, rolls }) =>
      h(".gm-due.gm-row", { key: place }, h("span.gm-grow", h("b", "Due: "), who && `${who}, `, text),
        rolls && button("Open", () => ui.send("open_due", { place }), { class: "small" }),
        iconButton("✓", `Tick off: ${text}`, () => ui.send("dismiss_due", { place })))),
    data.more_due > 0 && h("p.gm-muted.gm-small", `${data.more_due} more due: see the Campaign tab.`),
    ui.local.listing && dialog("Calculators", () => ui.set({ listing: false }),
      h(".gm-listing", data.subjects.map(([subject, calculators]) =>
        h("section", h("h3.gm-heading", subject),
          calculators.map(([name, title, about]) => h("button", { title: about, onclick: open(name) }, title)))))),
  ];
}

export default panel(view);
