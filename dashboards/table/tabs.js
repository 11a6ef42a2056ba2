import { h, panel } from "../kit/kit.js";
import { button, chip, dialog, icon, iconButton, prompt } from "../kit/controls.js";

/** The subjects, each with the calculators that have every word of the filter. */
function filtered(subjects, filter) {
  const words = filter.toLowerCase().split(/\s+/);
  const fits = (subject) => ([, title, , others]) =>
    words.every((word) => `${subject} ${title} ${others}`.toLowerCase().includes(word));
  return subjects.map(([subject, all]) => [subject, all.filter(fits(subject))]).filter(([, found]) => found.length);
}

function listing(data, ui, open) {
  const filter = ui.local.filter ?? "";
  const subjects = filtered(data.subjects, filter);
  const found = subjects.flatMap(([, calculators]) => calculators);
  const best = found.find(([, title]) => title.toLowerCase().includes(filter.trim().toLowerCase())) ?? found[0];
  return dialog("Calculators", () => ui.set({ listing: false }),
    prompt("Filter the calculators", () => best && open(best[0])(), {
      key: "filter", class: "gm-listing-filter", autofocus: true, placeholder: "Filter: lock, fall, haggle…",
      oninput: (event) => ui.set({ filter: event.target.value }),
    }),
    h(".gm-listing", subjects.map(([subject, calculators]) =>
      h("section", { key: subject }, h("h3.gm-heading", subject),
        calculators.map(([name, title, about]) =>
          h("button", { key: name, title: about, class: filter.trim() && name === best[0] ? "best" : "", onclick: open(name) }, title))))),
    !best && h("p.gm-muted", "No calculator has those words."));
}

function view(data, ui) {
  const open = (name) => () => {
    ui.send("open_calculator", { name });
    ui.set({ listing: false });
  };
  return [
    h("nav.gm-wrap", { "aria-label": "Calculators" },
      data.tabs.map(([name, title, about]) => chip(title, name === data.open, open(name), { key: name, class: "tab", title: about })),
      chip(data.other ? `${data.other} ▾` : "More…", data.other ? true : undefined, () => ui.set({ listing: true, filter: "" }),
        { class: "tab more", "aria-haspopup": "dialog", title: data.other ? data.about : "All calculators" }),
      iconButton(icon("reset"), "Reset this form", () => ui.send("reset"))),
    data.due.map(({ place, text, who, rolls }) =>
      h(".gm-due.gm-row", { key: place }, h("span.gm-grow", h("b", "Due: "), who && `${who}, `, text),
        rolls && button("Open", () => ui.send("open_due", { place }), { class: "small" }),
        iconButton("✓", `Tick off: ${text}`, () => ui.send("dismiss_due", { place })))),
    data.more_due > 0 && h("p.gm-muted.gm-small", `${data.more_due} more due: see the Campaign tab.`),
    ui.local.listing && listing(data, ui, open),
  ];
}

export default panel(view);
