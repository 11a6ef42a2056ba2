import { h } from "../kit/kit.js";
import { minus } from "../kit/controls.js";

export function odds(data, tool) {
  const title = data?.given?.length ? `Odds, given the ${data.given.join(", ")}` : "Exact odds";
  return h("section.gm-odds",
    h(".gm-row", h("h2.gm-heading.gm-grow", title), tool),
    data?.pending && h("p.gm-muted.gm-pending", { role: "status" }, "Working out the odds… You can roll meanwhile."),
    data?.problem && h("p.gm-muted", data.problem),
    data?.summary && h(".gm-summary", data.summary.map(([figure, label]) => h("div", h("b", minus(figure)), h("span", label)))),
    data?.bars?.length > 1 && chart(data));
}

function chart({ bars, of }) {
  const tallest = Math.max(...bars.map((bar) => bar.p));
  const spoken = bars.map((bar) => `${bar.label}: ${bar.percent}`).join(", ");
  const crowded = bars.map((bar) => bar.label).join("").length > 26;
  return h(".gm-chart", { role: "img", "aria-label": `Chance by ${of}. ${spoken}`, class: crowded && "crowded" },
    h("div", bars.map((bar) =>
      h(".gm-bar-of", { title: `${bar.label} ${of}: ${bar.percent}`, class: [bar.danger && "danger", bar.nothing && "nothing", bar.rolled && "rolled"] },
        h("small", bar.percent.replace("%", "")),
        h("i", { style: `height:${Math.max(1, Math.round((46 * bar.p) / tallest))}px` }),
        h("span", minus(bar.label))))),
    h("p", `${of}; chances in %`));
}
