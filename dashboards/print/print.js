import { button, filePicker } from "../kit/controls.js";
import { h, panel } from "../kit/kit.js";
import { details, entryList, ownTable } from "./entries.js";
import { pages } from "./pages.js";
import { settings } from "./settings.js";

function status(data, ui) {
  const { ready, doing } = data;
  const changed = ready?.changed;
  const noun = data.product === "screen" ? "panel" : "page";
  return h(".gm-row.print-status",
    h(".gm-row.gm-grow", { role: "status" },
      doing && h("progress", { value: data.done, max: 1, "aria-label": "Rendering" }),
      h("span.gm-muted", doing || (ready && `Ready: ${data.pages.length} ${data.pages.length === 1 ? "page" : "pages"}`))),
    data.product === "screen" && button("Rearrange", () => ui.send("rearrange"), { title: "Pack again all that is not locked" }),
    filePicker("Open layout", (file) => ui.upload("open_layout", file), { accept: ".toml" }),
    button("Save layout", () => ui.send("save_layout")),
    changed && button(changed.length ? `Download changed (${changed.length})` : `No ${noun} changed`,
      () => ui.send("download", { pages: changed }), { key: "changed", disabled: !changed.length }),
    button(ready && !ready.pdf ? "Download HTML" : "Download PDF", () => ui.send("download", { pages: [] }),
      { key: "all", class: "primary", disabled: !ready }));
}

export default panel(
  (data, ui) => h(".print", { "data-job": data.job },
    entryList(data, ui),
    h("section.gm-card.print-main", { "aria-label": "Pages" },
      settings(data, ui),
      status(data, ui),
      h(".print-scroll", { tabindex: 0, role: "region", "aria-label": "Preview" },
        data.problem && h("p.gm-problem", { role: "alert" }, data.problem),
        data.empty && h("p.gm-muted", "Tick the entries to print, in the list on the left."),
        pages(data, ui),
        data.notes.map((note) => h("p.print-note", note))),
      details(data, ui)),
    ui.local.editing && ownTable(data, ui)),
  (ui) => {
    ui.local.previews = {};
    ui.on("saved", () => ui.set({ editing: null }));
    ui.on("preview", ({ job, page }, [bytes]) => {
      const { previews } = ui.local;
      if (previews[page]) URL.revokeObjectURL(previews[page].address);
      previews[page] = { job, product: ui.data.product, address: URL.createObjectURL(new Blob([bytes], { type: "image/png" })) };
      ui.set({});
    });
  },
);
