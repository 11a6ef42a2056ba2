/** @import { Ui } from "../kit/kit.js" */
/** @import { LibraryData } from "./payloads" */
import { h, panel } from "../kit/kit.js";
import { button, checkbox } from "../kit/controls.js";

/**
 * @param {LibraryData} data
 * @param {Ui<LibraryData, { without: string[] }>} ui
 */
function view(data, ui) {
  if (!data.books.length) return null;
  const without = ui.local.without ?? [];
  const chosen = data.books.filter(({ code }) => !without.includes(code));
  const books = chosen.map(({ code }) => code);
  const items = chosen.reduce((sum, book) => sum + book.items, 0);
  /** @param {string[]} codes */
  const tick = (codes) => (/** @type {boolean} */ on) =>
    ui.set({ without: on ? without.filter((code) => !codes.includes(code)) : [...without, ...codes] });
  return h(
    "section.gm-card.gm-stack",
    h(
      ".gm-wrap",
      h("h2.gm-grow", `A library for ${data.game}`),
      button("Download as a pack", () => ui.send("download_library", { books }), { disabled: !items }),
      button("Close", () => ui.send("put_away")),
      button(`Save ${items.toLocaleString("en")} items`, () => ui.send("save_library", { books }), {
        class: "primary",
        disabled: !items,
      }),
    ),
    h(
      "p.gm-muted",
      `Tick the books that your table uses. Their weapons, armour, spells, critters and vehicles `,
      "will be in the calculators, the add box, stat blocks and lookup. They replace any earlier library.",
    ),
    checkbox("All books", !without.length, tick(data.books.map(({ code }) => code))),
    h(
      ".imp-books",
      data.books.map(({ code, title, items }) =>
        checkbox([title, h("span.gm-muted.gm-small", items)], !without.includes(code), tick([code])),
      ),
    ),
    data.unread.map((line) => h("p.gm-problem", line)),
  );
}

export default panel(view);
