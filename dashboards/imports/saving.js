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
        button("Undo edit", () => ui.send("undo"), { disabled: !data.undo, title: data.undo }),
        button("Close", () => ui.send("close_import"), { title: "Put this away, to import something else" })),
      h(".gm-row.pack",
        labelled("Pack", input(data.name, (name) => ui.send("describe", { name }))),
        select(data.games, data.system, (system) => ui.send("describe", { system }), { "aria-label": "The pack's game" }),
        button("Download", () => ui.send("download"), { disabled: !data.kept }),
        button(save, () => ui.send("save"), { class: !data.saved && "primary", disabled: !data.kept }))),
    data.warnings.length > 0 && h(".gm-row.imp-doubt", { role: "status" },
      h("b", { "aria-hidden": true }, "!"), h("span.gm-grow", data.warnings.join(" ")),
      iconButton("×", "Dismiss the warnings", () => ui.send("dismiss_warnings"))),
  ];
}, (ui) => {
  // Straight after an edit here, Ctrl+Z means that edit and not the fight's last action.
  const undo = (event) => {
    const meant = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z" && ui.data.undo_first;
    if (!meant || !ui.element.getClientRects().length || event.target.gmTyping) return;
    event.preventDefault();
    ui.send("undo");
  };
  document.addEventListener("keydown", undo, true);
  return () => document.removeEventListener("keydown", undo, true);
});
