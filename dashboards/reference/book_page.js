// A page of one of the GM's books, with the words that were asked for marked.
import { h } from "../kit/kit.js";
import { button, dialog } from "../kit/controls.js";

/** @import { Ui } from "../kit/kit.js" */
/** @import { BookPage } from "./payloads" */
/** @typedef {Ui<unknown, { bookPage: (BookPage & { address: string }) | null }>} PageUi */

/** @param {PageUi} ui */
export function listenForBookPages(ui) {
  ui.on("book_page", (/** @type {BookPage} */ page, [jpeg]) => {
    forget(ui);
    ui.set({ bookPage: { ...page, address: URL.createObjectURL(new Blob([jpeg], { type: "image/jpeg" })) } });
  });
}

/** @param {PageUi} ui */
function forget(ui) {
  if (ui.local.bookPage) URL.revokeObjectURL(ui.local.bookPage.address);
}

/** @param {PageUi} ui */
export function bookPage(ui) {
  const shown = ui.local.bookPage;
  if (!shown) return null;
  const { book, page, words } = shown;
  const close = () => {
    forget(ui);
    ui.set({ bookPage: null });
  };
  /** @param {number} by */
  const turn = (by) =>
    page + by >= 1 && page + by <= shown.pages && ui.send("turn_page", { book, page: page + by, words });
  const takeTables = () => {
    ui.send("take_tables", { book, page });
    close();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key === "ArrowLeft") turn(-1);
    if (event.key === "ArrowRight") turn(1);
  };
  const title = shown.printed ? `${shown.title}, p. ${shown.printed}` : shown.title;
  return h(
    ".gm-book-page",
    { onkeydown },
    dialog(
      title,
      close,
      h(
        ".gm-row",
        button("Previous", () => turn(-1), { hint: "←" }),
        button("Next", () => turn(1), { hint: "→" }),
        h("span.gm-grow.gm-muted", `Page ${page} of ${shown.pages} in the file`),
        button("Take its tables", takeTables),
      ),
      h(
        ".gm-book-scroll",
        { tabindex: 0, role: "group", "aria-label": "The page" },
        h("figure", h("img", { src: shown.address, alt: title, onload: revealMark }), shown.marks.map(mark)),
      ),
    ),
  );
}

/** @param {number[]} box Its left, top, width and height, as shares of the page's. */
function mark(box) {
  const [left, top, width, height] = box.map((share) => `${100 * share}%`);
  return h("mark", { style: `left: ${left}; top: ${top}; width: ${width}; height: ${height}` });
}

/** @param {{ target: HTMLImageElement }} event */
function revealMark({ target }) {
  target.closest(".gm-book-scroll")?.scrollTo(0, 0);
  target.nextElementSibling?.scrollIntoView({ block: "center" });
}
