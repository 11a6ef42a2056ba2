/** @import { Ui } from "../kit/kit.js" */
/** @import { BackupRow, BackupsData } from "./payloads" */
import { h, panel } from "../kit/kit.js";
import { button } from "../kit/controls.js";
import { heading, listed } from "./parts.js";

/** @param {BackupRow} backup @param {Ui<BackupsData>} ui */
function row({ file, when, reason, last_action }, ui) {
  const about = last_action ? `Ends with: ${last_action}` : "It cannot be read.";
  return h(
    "li.gm-row",
    { key: file },
    h(".gm-grow", h("div", when), reason && h(".warn.gm-small", reason), h(".gm-muted.gm-small", about)),
    button("Restore", () => ui.send("restore", { file }), {
      class: "small",
      title: "Take this campaign back to the backup. Undo brings you back.",
    }),
    button("Open a copy", () => ui.send("open_copy", { file }), {
      class: "small",
      title: "Make a second campaign of the backup, with its own log and undo history.",
    }),
  );
}

/** @param {BackupsData} data @param {Ui<BackupsData>} ui */
function view(data, ui) {
  return [
    heading(
      "Backups",
      button("Back up now", () => ui.send("back_up"), { class: "small" }),
    ),
    listed(
      data.rows.map((backup) => row(backup, ui)),
      "There is none yet.",
    ),
    h("p.gm-muted.gm-small.address", "gmkit makes them by itself as you play", data.folder && `, in ${data.folder}`),
  ];
}

export default panel(view);
