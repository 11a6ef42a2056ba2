import { h, panel } from "../kit/kit.js";
import { button, field, filePicker, input, select } from "../kit/controls.js";
import { ask, heading } from "./parts.js";

export default panel((data, ui) => {
  const system = ui.local.system ?? data.system;
  return [
    heading("Campaign"),
    field("Name", input(data.name, (name) => ui.send("rename", { name }))),
    h("p.gm-muted.gm-small.address", data.path),
    data.failing && h("p.gm-problem", "This file cannot be saved just now. Copy carries on in a new one, with all that is on this page."),
    h(".gm-wrap",
      button("Copy", () => ui.send("copy")),
      button("Export JSON", () => ui.send("export")),
      button("Export log", () => ui.send("export_log")),
      filePicker("Import JSON", (file) => ui.upload("bring_in", file), { accept: ".json" })),
    heading("Another campaign"),
    data.others.length > 0 && select([["", "Switch to…"], ...data.others], "", (path) => path && ui.send("switch", { path }), { "aria-label": "Switch to a campaign" }),
    h(".gm-row",
      select(data.games, system, (chosen) => ui.set({ system: chosen }), { "aria-label": "The new campaign's game" }),
      ask("Name a new one", (name) => ui.send("create", { name, system }), { class: "gm-grow" }),
      button("Sample", () => ui.send("sample", { system }), { title: "A ready campaign to try things in" })),
    ask("Or the path of a campaign file", (path) => ui.send("switch", { path })),
  ];
});
