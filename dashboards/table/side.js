import { h, panel } from "../kit/kit.js";
import { iconButton, minus, prompt } from "../kit/controls.js";
import { entry } from "../kit/entry.js";
import { figure } from "../calculator/figures.js";
import { entryFoot, entryTools } from "../reference/tools.js";

function view(data, ui) {
  const one = (each) => {
    const away = each.looked_up && iconButton("×", `Put away ${each.entry.title}`, () => ui.send("put_away", { entry: each.entry.id }));
    const rows = each.entry.rolled ?? [...each.rows, ...each.cells.map(([row]) => row)];
    const tools = [entryTools(each.entry, data.pins, ui), away];
    return entry(each.entry, { rows, cells: each.cells, tools, foot: entryFoot(each.entry, ui), mark: each.looked_up && "looked-up" });
  };
  const grids = data.figures.flatMap((each, place) => (each.shapes ? [] : [figure(each, place, ui)]));
  const [first, pinned] = [true, false].map((wanted) => data.entries.filter((each) => each.looked_up === wanted).map(one));
  return [
    data.shown && h(".gm-row.gm-shown", h("span.gm-grow", h("span.gm-muted", "The players see: "), data.shown),
      iconButton("×", "Stop showing it", () => ui.send("show_nothing"))),
    data.entries.length + grids.length > 0
      ? h(".gm-pins", { tabindex: 0, role: "group", "aria-label": "Pinned entries" }, first, grids, pinned)
      : h("section", h("h2.gm-heading", "Pinned"), h("p.gm-muted.gm-hint", "Press ", h("kbd", "/"), " to look up a table, and pin it here. The row that a calculation uses lights up.")),
    h("section.gm-log", h("header.gm-row", h("h2.gm-heading", "Log"),
      prompt("Write in the log", (text, box) => { ui.send("write_log", { text }); box.value = ""; }, { class: "gm-grow", placeholder: "Write a line" })),
      h("div", { role: "log", tabindex: 0, "aria-label": "Log, newest first" },
        data.log.map(([at, text]) => h("p", { title: at }, withNames(text, data.names))),
        data.older && h("button.gm-link.gm-small", { onclick: () => ui.send("show_older") }, "Older lines"))),
  ];
}

function withNames(text, names) {
  if (!names.length) return minus(text);
  const escaped = [...names].sort((a, b) => b.length - a.length).map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(?<!\\w)(${escaped.join("|")})(?!\\w)`)).map((piece, at) => (at % 2 ? h("b", piece) : minus(piece)));
}

/** Bring a newly looked-up entry, or a newly lit row, into view. */
function setup(ui) {
  let before = "";
  const reveal = () => {
    const lit = ui.data.entries.map((each) => [each.entry.id, each.looked_up, each.rows, each.cells, each.entry.rolled]);
    if (JSON.stringify(lit) === before) return;
    before = JSON.stringify(lit);
    const pins = ui.element.querySelector(".gm-pins");
    if (!ui.data.entries[0]?.looked_up) return pins?.querySelector(".gm-figure, tr.lit")?.scrollIntoView({ block: "nearest" });
    pins.scrollTop = 0;
    pins.firstChild.querySelector("tr.lit")?.scrollIntoView({ block: "nearest" });
  };
  ui.model.on("change:data", reveal);
}

export default panel(view, setup);
