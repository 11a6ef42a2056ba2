/** @import { Ui } from "../kit/kit.js" */
/** @import { BesideData } from "./payloads" */
import { h, panel } from "../kit/kit.js";
import { iconButton, select } from "../kit/controls.js";
import { noteView } from "./note.js";

/**
 * @param {BesideData} data
 * @param {Ui<BesideData>} ui
 */
function view({ titles, title, note }, ui) {
  if (!titles.length) return null;
  const fold = () => ui.send("fold", { folded: Boolean(note) });
  return [
    h(
      ".gm-row",
      h("h2.gm-heading", "Notes"),
      select(titles, title, (chosen) => ui.send("choose_scene", { title: chosen }), {
        "aria-label": "Scene of the notes",
        class: "gm-grow",
      }),
      iconButton(note ? "▴" : "▾", note ? "Fold the notes away" : "Unfold the notes", fold),
    ),
    note && h(".run-scroll", { tabindex: 0, role: "group", "aria-label": "The scene's notes" }, noteView(note, ui)),
  ];
}

export default panel(view);
