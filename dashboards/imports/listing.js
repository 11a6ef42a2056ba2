import { h, panel } from "../kit/kit.js";
import { button, checkbox } from "../kit/controls.js";

function line(item, data, ui) {
  const { key, name, doubts } = item;
  const chosen = key === data.chosen;
  return h("li", { key, class: [chosen && "chosen", !item.kept && "out"] },
    checkbox("", item.kept, (kept) => ui.send("tick", { key, kept }), { "aria-label": `Keep ${name}` }),
    h("button", { "aria-current": chosen, onclick: () => ui.send("choose", { key }) },
      h("span.name", name),
      h("span.facts",
        h("span", item.size),
        item.dice && h("span", `rolls ${item.dice}`),
        item.matches && h("span.matches", "≈ built-in"),
        doubts > 0 && h("span.doubts", `? ${doubts} ${doubts > 1 ? "doubts" : "doubt"}`))),
    chosen && h("i", { mounted: (mark) => mark.isConnected && reveal(mark.parentNode) }));
}

/** Scrolls the list alone: on a narrow screen the whole view scrolls too. */
function reveal(row) {
  const [list, box] = [row.parentNode.getBoundingClientRect(), row.getBoundingClientRect()];
  row.parentNode.scrollTop += Math.min(0, box.top - list.top - 24) || Math.max(0, box.bottom - list.bottom);
}

export default panel((data, ui) => {
  const more = (label, key) => key && h("li.more", button(label, () => ui.send("choose", { key }), { class: "small" }));
  return data.items && [
    h("h2.gm-heading", "Found"),
    h(".gm-wrap.kinds", data.kinds.map(([kind, label, on]) => checkbox(label, on, (kept) => ui.send("tick_kind", { kind, kept })))),
    h("ul", { "aria-label": "Found" },
      more("Earlier ones", data.earlier),
      data.items.map((item, place) => [
        data.paged && item.page !== data.items[place - 1]?.page && h("li.page", { key: `page ${item.page}` }, `Page ${item.page}`),
        line(item, data, ui)]),
      more("Later ones", data.later)),
    data.items.length > 1 && h("p.gm-muted.gm-small", h("kbd", "J"), " next  ", h("kbd", "K"), " back  ", h("kbd", "X"), " tick or untick"),
  ];
}, (ui) => {
  const chosen = () => ui.data.items.find((item) => item.key === ui.data.chosen);
  ui.keys = {
    j: () => ui.send("step", { by: 1 }),
    k: () => ui.send("step", { by: -1 }),
    x: () => chosen() && ui.send("tick", { key: chosen().key, kept: !chosen().kept }),
  };
});
