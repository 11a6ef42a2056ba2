// The GM's own books, at the head of the Reference view.
import { h, panel, toast } from "../kit/kit.js";
import { button, checkbox, field, filePicker, iconButton, input, prompt, select } from "../kit/controls.js";

/** @import { Ui } from "../kit/kit.js" */
/** @import { BooksData, ShelvedBook } from "./payloads" */
/** @typedef {Ui<BooksData, { open: boolean, files: File[], sent: number }>} BooksUi */

const PART_BYTES = 8 << 20;

/** @param {BooksData} data @param {BooksUi} ui */
function view(data, ui) {
  const busy = Boolean(data.reading || ui.local.files?.length);
  const open = ui.local.open || busy || data.problems.length > 0;
  const troubled = data.books.some((book) => book.problem);
  const titles = data.books.map((book) => book.title).join(", ");
  const toggle = () => {
    ui.send("dismiss");
    ui.set({ open: !open });
  };
  return h(
    "section.gm-card.gm-stack",
    { "aria-label": "Your books" },
    h(
      ".gm-row",
      h("h2.gm-heading", "Your books"),
      h("span.gm-grow.gm-muted", titles || "Add a rulebook's PDF, and lookup searches it too."),
      troubled && !open && h("span.gm-book-problem", "One needs your attention."),
      button(open ? "Close" : data.books.length ? "Add or change" : "Add a book", toggle, { class: "small" }),
    ),
    open && [data.books.map((book) => shelved(book, data, ui)), adding(ui), progress(data, ui)],
    data.problems.map((problem) => h("p.gm-problem", { role: "alert" }, problem)),
  );
}

/** @param {ShelvedBook} book @param {BooksData} data @param {BooksUi} ui */
function shelved(book, data, ui) {
  /** @param {string} command @param {object} [args] */
  const send = (command, args) => ui.send(command, { book: book.id, ...args });
  const names = [["", "Not cited"], ...new Set([...data.citedNames, book.citedAs].filter(Boolean))];
  return h(
    ".gm-book",
    { key: book.id, role: "group", "aria-label": book.title },
    h(
      ".gm-grow",
      h("b", book.title),
      h("p.gm-muted.gm-small", [book.about, book.path].filter(Boolean).join(" · ")),
      book.problem && h("p.gm-book-problem", book.problem),
    ),
    field(
      "Entries cite it as",
      select(names, book.citedAs, (name) => send("set_cited_as", { name })),
    ),
    field(
      "Page 1 is the file's page",
      input(book.firstPage, (text) => send("set_first_page", { text }), { inputmode: "numeric", size: 4 }),
    ),
    checkbox("Every game", book.everyGame, (on) => send("set_every_game", { on })),
    iconButton("×", `Remove ${book.title}`, () => send("remove")),
  );
}

/** @param {BooksUi} ui */
function adding(ui) {
  /** @param {string} path @param {HTMLInputElement} box */
  const add = (path, box) => {
    ui.send("add_path", { path });
    box.value = "";
  };
  return [
    h(
      ".gm-row",
      filePicker("Choose a PDF", (file) => upload(file, ui), { accept: ".pdf", multiple: true }),
      prompt("The path of a book", add, { class: "gm-grow", placeholder: "Or drop it here, or type its path" }),
    ),
    h(
      "p.gm-muted.gm-small",
      "Books stay on this machine. They are in no export, and the players' page never has them.",
    ),
  ];
}

/** @param {BooksData} data @param {BooksUi} ui */
function progress({ reading }, ui) {
  /** @param {string} label @param {number} value @param {number} max */
  const bar = (label, value, max) => [h("span", label), h("progress.gm-grow", { "aria-label": label, value, max })];
  const file = ui.local.files?.[0];
  return [
    file && h(".gm-row", bar(`Copying ${file.name}`, ui.local.sent ?? 0, file.size)),
    reading &&
      h(
        ".gm-row",
        bar(`Reading ${reading.name}`, reading.done, reading.total || 1),
        button("Stop", () => ui.send("stop_reading"), { class: "small" }),
      ),
  ];
}

/** @param {File} file @param {BooksUi} ui */
function upload(file, ui) {
  if (!file.size || file.size > ui.data.mostMegabytes * 2 ** 20) {
    const cause = file.size ? `larger than the limit of ${ui.data.mostMegabytes} MB` : "empty";
    toast({ text: `${file.name} is ${cause}.`, error: true });
    return;
  }
  const waiting = ui.local.files ?? [];
  ui.set({ files: [...waiting, file], open: true });
  if (!waiting.length) sendPart(ui, 0);
}

/** Send the part of the first file that begins at `start`; with null, go on to the next file.
 * @param {BooksUi} ui @param {number | null} start */
function sendPart(ui, start) {
  const files = (ui.local.files ?? []).slice(start === null ? 1 : 0);
  const from = start ?? 0;
  ui.set({ files, sent: from });
  if (!files.length) return;
  const part = new File([files[0].slice(from, from + PART_BYTES)], files[0].name);
  ui.upload("take_part", part, { start: from, size: files[0].size }).catch(() => {
    toast({ text: `The browser cannot read ${part.name}. Is it a folder?`, error: true });
    sendPart(ui, null);
  });
}

/** A file dropped anywhere on the view is taken: left to the browser, it would replace the page.
 * @param {BooksUi} ui */
function setup(ui) {
  ui.on("taken", (next) => sendPart(ui, next));
  /** @param {DragEvent} event */
  const drag = (event) => {
    if (!ui.element.getClientRects().length || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    ui.element.scrollIntoView();
    for (const file of Array.from(event.dataTransfer.files)) upload(file, ui);
  };
  const listening = new AbortController();
  document.addEventListener("dragover", drag, { signal: listening.signal });
  document.addEventListener("drop", drag, { signal: listening.signal });
  return () => listening.abort();
}

export default panel(view, setup);
