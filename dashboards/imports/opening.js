import { h, panel } from "../kit/kit.js";
import { button, field, filePicker, iconButton, input } from "../kit/controls.js";

const PART_BYTES = 8 << 20;

function upload(file, ui) {
  const { megabytes } = ui.data.limits;
  const refused = !file.size ? `${file.name} is empty.` : file.size > megabytes * 2 ** 20 && `${file.name} is larger than the limit of ${megabytes} MB.`;
  if (ui.local.file) return;
  ui.send("cancel");
  ui.set({ refused, file: refused ? null : file, sent: 0 });
  if (!refused) sendPart(ui, 0);
}

async function uploadFolder(picker, ui) {
  const files = [...picker.files].filter((file) => file.size && /^[^/]+\/(data\/)?[^/]+\.xml$/i.test(file.webkitRelativePath));
  picker.value = "";
  ui.set({ refused: files.length ? null : "That folder has none of Chummer's data files." });
  for (const [place, file] of files.entries()) {
    const folder = file.webkitRelativePath.split("/")[0];
    await ui.upload("take_data_file", file, { folder, first: place === 0, last: place === files.length - 1 });
  }
}

function sendPart(ui, start) {
  const { file } = ui.local;
  const part = new File([file.slice(start, start + PART_BYTES)], file.name);
  ui.upload("take_part", part, { start, size: file.size })
    .catch(() => ui.set({ file: null, refused: `The browser cannot read ${file.name}. Is it a folder?` }));
}

/** A box whose text is kept as it is typed, for the button beside it. */
const typed = (ui, name) => ({ value: ui.local[name] ?? "", oninput: (event) => (ui.local[name] = event.target.value) });
const form = (submit, ...body) => h("form.gm-row", { onsubmit: (event) => (event.preventDefault(), submit()) }, body);
const submitButton = (label, primary) => button(label, null, { type: "submit", class: primary && "primary" });

function send(ui, command, args) {
  ui.set({ refused: null });
  ui.send(command, args);
}

function waysIn({ limits, earlier }, ui) {
  return h(".imp-ways",
    h("section.gm-card.gm-stack",
      h("h2.gm-heading", "From a file"),
      h(".imp-drop",
        h("strong", "Drop an adventure, a GM screen or your party here"),
        h("span.gm-muted", `A PDF of up to ${limits.megabytes} MB and ${limits.pages.toLocaleString("en")} pages, a spreadsheet, Markdown, text, or a Chummer save`),
        filePicker("Choose a file", (file) => upload(file, ui)),
        h("label.gm-link.imp-folder", "Or a Chummer data folder",
          h("input.gm-unseen", { type: "file", webkitdirectory: true, onchange: (event) => uploadFolder(event.target, ui) }))),
      form(() => ui.local.path?.trim() && send(ui, "open_path", { path: ui.local.path }),
        field("Or its path on this computer, which is quicker for a whole book", input("", () => {}, typed(ui, "path")), { class: "gm-grow" }),
        submitButton("Open"))),
    h("section.gm-card.gm-stack",
      h("h2.gm-heading", "From text"),
      h("textarea.gm-input", { "aria-label": "Text to read", wrap: "off", spellcheck: "false", ...typed(ui, "text"),
        placeholder: "Paste stat blocks or tables, from anywhere:\n\nStreet encounters\n1d6   Who turns up\n1-3   Gangers\n4-5   A patrol\n6     An old friend" }),
      h(".gm-row", h("span.gm-grow"), button("Read the text", () => send(ui, "read_pasted", { text: ui.local.text ?? "" })))),
    h("p.gm-muted",
      "gmkit tells characters from tables by itself, and you check each beside its page. Stat blocks become your cast; tables go into a pack for lookup, Reference and Print. A table that gmkit has too can confirm or correct its figures."),
    earlier.length > 0 && h("p.gm-wrap", h("span.gm-muted", "Earlier imports:"),
      earlier.map(([digest, name]) => h("button.gm-link", { key: digest, onclick: () => ui.send("reopen", { digest }) }, `Reopen ${name}`))));
}

function question({ name, count, locked }, ui) {
  const focused = { mounted: (box) => box.focus() };
  const go = () => send(ui, "go_on", { pages: ui.local.pages ?? "", password: ui.local.password ?? "" });
  return h(".gm-card.gm-stack.imp-ask", { key: `${name} ${locked}` },
    h("strong", locked ? `${name} is protected by a password.` : `${name} has ${count.toLocaleString("en")} pages.`),
    form(go,
      locked ? field("Password", input("", () => {}, { type: "password", ...typed(ui, "password"), ...focused }))
        : field("Pages to read", input("", () => {}, { placeholder: "All, or 1,3-4", ...typed(ui, "pages"), ...focused })),
      submitButton(locked ? "Unlock" : "Read", true),
      button("Cancel", () => ui.send("cancel"))));
}

function progress(text, done, total, stop) {
  return h(".gm-card.gm-row.imp-progress",
    h("span", { role: "status" }, text),
    h(".track.gm-grow", { role: "progressbar", "aria-label": "Reading", "aria-valuenow": done, "aria-valuemax": total || 1 },
      h("div", { style: `width: ${Math.max(2, (100 * done) / (total || 1))}%` })),
    button("Stop", stop));
}

export default panel((data, ui) => {
  const { file, sent, refused } = ui.local;
  const { job } = data;
  const problem = refused || data.problem;
  const page = job?.total ? `: page ${Math.min(job.done + 1, job.total)} of ${job.total}` : "…";
  return [
    problem && h(".gm-problem.gm-row", { role: "alert" }, h("span.gm-grow", problem),
      !data.waiting && iconButton("×", "Dismiss the message", () => send(ui, "cancel"))),
    file ? progress(`Taking in ${file.name}…`, sent, file.size, () => ui.set({ file: null }))
      : job ? progress(`Reading ${job.name}${page}`, job.done, job.total, () => ui.send("cancel"))
        : data.waiting && question(data.waiting, ui),
    !data.open && waysIn(data, ui),
  ];
}, (ui) => {
  ui.on("taken", (next) => {
    ui.set({ sent: next ?? 0, file: next === null ? null : ui.local.file });
    if (ui.local.file) sendPart(ui, next);
  });
  ui.on("begun", () => ui.set({ password: "", pages: "", text: "" }));
  // A file dropped anywhere on the view is taken: left to the browser, it would replace the page.
  const drag = (event) => {
    const view = ui.element.closest(".imp");
    if (!view?.getClientRects().length || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    view.toggleAttribute("data-dropping", event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer.files[0]) upload(event.dataTransfer.files[0], ui);
  };
  const listening = new AbortController();
  for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, drag, { signal: listening.signal });
  return () => listening.abort();
});
