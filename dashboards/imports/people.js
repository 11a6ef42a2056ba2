/** @import { Ui } from "../kit/kit.js" */
/** @import { PagePicture, PeopleData, Person } from "./payloads" */
import { h, panel } from "../kit/kit.js";
import { button, chip, input } from "../kit/controls.js";
import { summedCard } from "../run/card.js";

/** @typedef {Ui<PeopleData>} PeopleUi */

const counted = (/** @type {number} */ number, /** @type {string} */ word) =>
  `${number} ${word}${number === 1 ? "" : "s"}`;
const doubtList = (/** @type {string[]} */ lines) =>
  h(
    "ul.imp-doubts",
    lines.map((line) => h("li", line)),
  );

/**
 * @param {PeopleData} data
 * @param {PeopleUi} ui
 */
function bar(data, ui) {
  const ticked = data.rows.filter((row) => row.ticked).length;
  const found = counted(data.rows.length, data.isCast ? "stat block" : "character");
  const save = data.isCast ? `Save ${counted(ticked, "NPC")}` : `Bring in ${counted(ticked, "character")}`;
  return h(
    ".gm-card.gm-wrap.imp-people-bar",
    h("h2.gm-grow", `${found} for ${data.game}`, h("span.gm-muted", ` in ${data.source}`)),
    data.mayHoldTables && button("Read its tables instead", () => ui.send("take_tables")),
    data.isCast &&
      button("Add to the party instead", () => ui.send("save", { as_players: true }), { disabled: !ticked }),
    button("Close", () => ui.send("put_away")),
    button(data.foreign ? `Switch to ${data.game} and save` : save, () => ui.send("save"), {
      class: "primary",
      disabled: !ticked,
      mounted: (element) => element.focus(),
    }),
  );
}

/**
 * @param {PeopleData} data
 * @param {PeopleUi} ui
 */
function listing({ rows, person, unread }, ui) {
  const tick = (/** @type {number[]} */ places) => (/** @type {any} */ event) =>
    ui.send("tick", { places, on: event.target.checked });
  const all = { type: "checkbox", checked: rows.every((row) => row.ticked), onchange: tick([...rows.keys()]) };
  return h(
    ".gm-card.imp-people-list",
    h("label.gm-check.gm-muted.gm-small", h("input", all), "All"),
    rows.map((row, place) =>
      h(
        ".gm-check.imp-person",
        { key: place, class: place === person?.place && "current" },
        h("input", {
          type: "checkbox",
          checked: row.ticked,
          "aria-label": `Keep ${row.name}`,
          onchange: tick([place]),
        }),
        h(
          "button.gm-row.gm-grow",
          { "aria-current": place === person?.place, onclick: () => ui.send("choose", { place }) },
          h("span.gm-grow", row.name),
          row.doubts > 0 && h("b.gm-small", { title: counted(row.doubts, "doubt") }, `${row.doubts}?`),
          row.page > 0 && h("span.gm-small.gm-muted", `p.\u00a0${row.page}`),
        ),
      ),
    ),
    unread.length > 0 && [h("h3.gm-heading", "Not read"), doubtList(unread)],
  );
}

/**
 * @param {PeopleData} data
 * @param {Person} person
 * @param {PeopleUi} ui
 */
function inHand({ rows, isCast }, { place, card, skills, doubts, notes, known }, ui) {
  const already = isCast ? "It will replace your NPC of this name." : "Only what this file holds will change.";
  return h(
    "section.gm-card.gm-stack.imp-person-card",
    { key: place, tabindex: 0, "aria-label": "As it was read" },
    h(
      ".gm-row",
      input(rows[place].name, (name) => ui.send("rename", { place, name }), { "aria-label": "Name", class: "gm-grow" }),
      isCast && button("Save all and fight this one", () => ui.send("save", { fight: true })),
    ),
    known && h("p.gm-small.gm-muted", already),
    doubts.length > 0 && doubtList(doubts),
    summedCard(card),
    skills && h("p.gm-muted", skills),
    notes && [h("h3.gm-heading", "Kept as notes"), h("p.gm-muted.notes", notes)],
  );
}

/**
 * @param {PagePicture} picture
 * @param {number} place
 * @param {PeopleUi} ui
 */
function onItsPage({ page, pages, address, marks }, place, ui) {
  const reveal = (/** @type {HTMLElement} */ mark) => {
    const sheet = /** @type {HTMLElement} */ (mark.parentElement);
    const scroll = () => sheet.parentElement?.scrollTo({ top: mark.offsetTop - 40 });
    sheet.querySelector("img")?.decode().then(scroll, scroll);
  };
  const boxes = marks.map(([left, top, width, height], at) =>
    h("span", {
      key: `${place} ${page} ${at}`,
      style: `left:${left}%;top:${top}%;width:${width}%;height:${height}%`,
      mounted: at ? undefined : reveal,
    }),
  );
  return h(
    "section.gm-card.gm-stack.imp-person-page",
    h(
      ".gm-wrap",
      pages.length > 1
        ? pages.map((each) => chip(`Page ${each}`, each === page, () => ui.send("choose", { place, page: each })))
        : h("h3.gm-heading", `Page ${page}`),
    ),
    h(
      ".imp-scroll",
      { tabindex: 0, role: "group", "aria-label": "Its page" },
      address && h(".imp-paper", h("img", { src: address, alt: `Page ${page}, with the stat block marked` }), boxes),
    ),
  );
}

/**
 * @param {PeopleData} data
 * @param {PeopleUi} ui
 */
function view(data, ui) {
  const { person, picture } = data;
  if (!person) return null;
  return [
    bar(data, ui),
    listing(data, ui),
    inHand(data, person, ui),
    picture && onItsPage(picture, person.place, ui),
    person.printed &&
      h(
        "section.gm-card.gm-stack.imp-person-page",
        h("h3.gm-heading", "Read from"),
        h("pre.imp-scroll", { tabindex: 0 }, person.printed),
      ),
  ];
}

export default panel(view);
