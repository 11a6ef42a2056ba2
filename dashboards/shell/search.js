// The search box, with what it finds on the left and the chosen entry whole on the right.
import { h } from "../kit/kit.js";
import { entry } from "../kit/entry.js";
import { entryTools } from "../reference/tools.js";

const box = (ui) => ui.element.querySelector(".gm-search input");

export function listenToSearch(ui) {
  ui.on("found", (answer) => {
    if (answer.text !== box(ui).value) return;
    ui.set({ answer });
    ui.element.querySelector(".gm-preview tr.lit")?.scrollIntoView({ block: "nearest" });
  });
  ui.on("rolled", (roll) => ui.set({ roll }));
  ui.on("chosen", (text) => text === box(ui).value && close(ui));
  document.addEventListener("pointerdown", (event) => ui.local.answer && !event.target.closest(".gm-search") && close(ui));
}

function close(ui) {
  box(ui).value = "";
  box(ui).blur();
  ui.set({ answer: null, roll: null, place: 0 });
}

export function searchBox(data, ui) {
  const { answer, place = 0 } = ui.local;
  const open = Boolean(answer?.text.trim());
  const look = (at) => {
    ui.send("look_up", { text: box(ui).value, place: at });
    ui.set({ place: at, roll: null });
  };
  const choose = (at) => ui.send("choose", { text: box(ui).value, place: at });
  const onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close(ui);
    else if (event.target !== box(ui)) return;
    else if (event.key === "Enter") choose(place);
    else if (step && answer?.found.length) look((place + step + answer.found.length) % answer.found.length);
    else return;
    event.preventDefault();
  };
  const onfocusout = (event) => event.relatedTarget && !event.currentTarget.contains(event.relatedTarget) && close(ui);
  const listed = open && answer.found.length > 0;
  return h(".gm-search", { role: "search", onkeydown, onfocusout },
    h("input.gm-input", {
      type: "text", placeholder: "Look up a rule, open a calculator, roll dice", autocomplete: "off", spellcheck: "false",
      role: "combobox", "aria-label": "Look up", "aria-expanded": listed, "aria-controls": listed ? "gm-found" : null,
      "aria-activedescendant": listed ? `gm-found-${place}` : null, oninput: () => look(0), onfocus: () => look(place),
    }),
    h("kbd", { "aria-hidden": true }, "/"),
    open && h(".gm-results", listed ? [
      h("ul", { id: "gm-found", role: "listbox", "aria-label": "Found" }, answer.found.map((found, at) =>
        h("li", { id: `gm-found-${at}`, role: "option", "aria-selected": at === place, onclick: () => choose(at), onpointermove: () => at !== place && look(at) },
          h("span", found.title), h("small", found.kind === "entry" ? found.about : found.kind)))),
      h(".gm-preview", { tabindex: 0 }, preview(answer, data, ui)),
    ] : h("p.gm-muted", { role: "status" }, `Nothing found for “${answer.text}”.`)));
}

function preview(answer, data, ui) {
  const found = answer.found[answer.place];
  const { roll } = ui.local;
  if (answer.entry) return entry(answer.entry, { rows: found.rows, tools: entryTools(answer.entry, data.pins, ui) });
  if (roll) return h(".gm-stack", { role: "status" }, h("strong.gm-total", roll.total), h("p", roll.dice.join("  ")), h("p.gm-muted", "Enter rolls again."));
  return h(".gm-stack", h("h2", found?.title), h("p", found?.about), h("p.gm-muted", found?.kind === "dice" ? "Enter rolls." : "Enter opens it."));
}
