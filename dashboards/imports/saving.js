import { h, panel } from "../kit/kit.js";
import { button, iconButton, input, select } from "../kit/controls.js";

const labelled = (label, control) => h("label.gm-row", h("span.gm-muted", label), control);

export default panel((data, ui) => {
  if (!data.file) return null;
  const save = data.saved ? "✓ Saved in the campaign" : data.replaces ? "Replace the campaign's pack" : `Save ${data.kept} to the campaign`;
  return [
    h(".tools",
      h(".gm-row.gm-grow",
        h("h2", { title: data.file }, data.file),
        data.count > 1 && [
          labelled("Pages", input(data.pages, (pages) => ui.send("choose_pages", { pages }), { class: "pages" })),
          h("span.gm-muted", `of ${data.count}`)],
        data.earlier.length > 0 && select([["", "Earlier imports…"], ...data.earlier], "", (digest) => ui.send("reopen", { digest }),
          { key: data.earlier.join(), class: "earlier", "aria-label": "Earlier imports" }),
        button("Close", () => ui.send("close_import"), { title: "Put this away, to import something else" })),
      h(".gm-row.pack",
        labelled("Pack", input(data.name, (name) => ui.send("describe", { name }))),
        select(data.games, data.system, (system) => ui.send("describe", { system }), { "aria-label": "The pack's game" }),
        button("Download", () => ui.send("download"), { disabled: !data.kept }),
        button(save, () => ui.send("save"), { class: !data.saved && "primary", disabled: !data.kept }))),
    data.loses && h(".gm-row.imp-doubt", { role: "status" }, h("b", { "aria-hidden": true }, "!"), h("span.gm-grow", data.loses)),
    data.warnings.length > 0 && h(".gm-row.imp-doubt", { role: "status" },
      h("b", { "aria-hidden": true }, "!"), h("span.gm-grow", data.warnings.join(" ")),
      iconButton("×", "Dismiss the warnings", () => ui.send("dismiss_warnings"))),
  ];
});
