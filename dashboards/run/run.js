/** @import { Child, Ui } from "../kit/kit.js" */
/** @import { NpcInHand, RunData, SceneInHand } from "./payloads" */
import { h, panel } from "../kit/kit.js";
import { button, filePicker, iconButton, input, prompt, select } from "../kit/controls.js";
import { blockBoxes, setUpBlock } from "./block.js";
import { summedCard } from "./card.js";
import { contactsTable } from "./contacts.js";
import { noteView } from "./note.js";

/** @typedef {Ui<RunData>} RunUi */

const SAVE_AFTER_MS = 700;
const SMALL = { class: "small" };
const EXAMPLE = `Write the scene here, in Markdown.

Dice such as 2d6 or 8 dice roll on a click. So do the names of NPCs, encounters and rules: 3 gangers, Initiative.

> A quotation is text to read aloud, or to show to the players.

| Hits | What they learn |
|---|---|
| 1 | A table like this holds clues. |
| 3 | A legwork result lights the rows that it earns. |`;

/**
 * @param {string} label
 * @param {(text: string) => void} add
 * @param {import("../kit/kit.js").Props} props
 */
function adder(label, add, props) {
  const submit = (/** @type {string} */ text, /** @type {HTMLInputElement} */ box) => {
    add(text);
    box.value = "";
  };
  return prompt(label, submit, props);
}

/**
 * @param {RunData} data
 * @param {RunUi} ui
 */
function contents(data, ui) {
  /** @param {string} part @param {string} name @param {boolean} current @param {Child} [label] */
  const item = (part, name, current, label = name) =>
    h("button.run-item", { key: name, "aria-current": current, onclick: () => ui.send("take", { part, name }) }, label);
  /** @param {ClipboardEvent} event */
  const onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text.trim().includes("\n")) return;
    event.preventDefault();
    ui.send("paste_npcs", { text });
  };
  const papers = [
    ["letter", "Letter"],
    ["a4", "A4"],
  ];
  return h(
    ".gm-card.run-contents",
    h(
      ".run-lists",
      h("h2.gm-heading", "Scenes"),
      h(
        "div",
        data.scenes.map((title) => item("scene", title, title === data.scene?.note.title)),
      ),
      adder("New scene", (title) => ui.send("add_scene", { title }), { placeholder: "A new scene's title" }),
      h("h2.gm-heading", "Cast"),
      h(
        "div",
        data.cast.map((name) => item("npc", name, name === data.npc?.block.who)),
      ),
      adder("New NPC", (like) => ui.send("new_npc", { like }), {
        placeholder: "A new NPC, or one to copy",
        title: "Type a new name, pick a ready-made NPC to copy, or paste a stat block",
        list: "run-ready-made",
        onpaste,
      }),
      h(
        "datalist",
        { id: "run-ready-made" },
        data.readyMade.map((name) => h("option", { value: name })),
      ),
      h("h2.gm-heading", "Contacts"),
      item("contacts", "", data.contactsInHand, data.contacts.length ? `All ${data.contacts.length}` : "None yet"),
    ),
    h(
      ".gm-row",
      button(data.printing ? "Printing…" : "Print the run", () => ui.send("print_run"), {
        class: "gm-grow",
        disabled: data.printing,
      }),
      select(papers, data.paper, (paper) => ui.send("set_paper", { paper }), { "aria-label": "Paper" }),
    ),
  );
}

/**
 * The note is saved as it is typed, after a short pause.
 * @param {SceneInHand} scene
 * @param {RunUi} ui
 */
function noteBox({ text, note: { title } }, ui) {
  const save = () => {
    clearTimeout(ui.local.timer);
    const { unsaved } = ui.local;
    ui.local.unsaved = null;
    if (unsaved) ui.send("write_scene", { ...unsaved, sitting: ui.local.sitting ?? "" });
  };
  return h("textarea.gm-input", {
    key: title,
    "aria-label": "The scene's text",
    placeholder: EXAMPLE,
    value: text,
    onfocus: () => (ui.local.sitting = String(Date.now())),
    oninput: (event) => {
      clearTimeout(ui.local.timer);
      Object.assign(ui.local, { unsaved: { title, text: event.target.value }, timer: setTimeout(save, SAVE_AFTER_MS) });
    },
    onblur: save,
  });
}

/**
 * @param {SceneInHand} scene
 * @param {string[]} titles
 * @param {RunUi} ui
 */
function sceneInHand(scene, titles, ui) {
  const { title } = scene.note;
  const place = titles.indexOf(title);
  const move = (/** @type {number} */ by) => () => ui.send("move_scene", { title, by });
  return [
    h(
      "section.gm-card.gm-stack.run-writing",
      h(
        ".gm-row",
        input(title, (text) => ui.send("rename_scene", { title, new_title: text }), {
          "aria-label": "Title",
          class: "gm-grow run-name",
        }),
        iconButton("↑", "Move the scene up", move(-1), { disabled: place === 0 }),
        iconButton("↓", "Move the scene down", move(1), { disabled: place === titles.length - 1 }),
        button("Delete", () => ui.send("delete_scene", { title }), SMALL),
      ),
      noteBox(scene, ui),
    ),
    h(
      "section.gm-card.gm-stack.run-shown",
      { tabindex: 0, "aria-label": "The scene as it reads" },
      h("h2", title),
      scene.text.trim() ? noteView(scene.note, ui) : h("p.gm-muted", "It will read here, and beside the fight."),
    ),
  ];
}

/**
 * @param {NpcInHand} npc
 * @param {RunUi} ui
 */
function npcInHand({ block, card, kind, kinds }, ui) {
  const { who } = block;
  const setKind = (/** @type {string} */ text) => ui.send("fill", { who, box: "kind", text });
  const options = [["", "Character"], ...kinds.map((each) => [each, each.charAt(0).toUpperCase() + each.slice(1)])];
  return [
    h(
      "section.gm-card.gm-block.run-editing",
      { "aria-label": "The NPC's stat block" },
      h(
        ".gm-row",
        input(who, (name) => ui.send("rename_npc", { who, name }), { "aria-label": "Name", class: "gm-grow name" }),
        kinds.length > 0 && select(options, kind, setKind, { "aria-label": "Kind" }),
      ),
      blockBoxes(block, ui, false),
    ),
    h(
      "section.gm-card.gm-stack.run-shown",
      { "aria-label": "The NPC at the table" },
      h("h2", who),
      h(
        ".gm-wrap",
        button("Start as an encounter", () => ui.send("fight", { who }), { class: "primary" }),
        button("To the tracker", () => ui.send("add_npc", { name: who, copies: 0 })),
        button("Copy", () => ui.send("new_npc", { like: who })),
        button("Delete", () => ui.send("delete_npc", { who })),
      ),
      summedCard(card),
      block.notes && h("p.run-story", block.notes),
    ),
  ];
}

/** @param {RunUi} ui */
function beginning(ui) {
  return h(
    "section.gm-card.gm-stack.run-beginning",
    h("h2", "Prepare a run"),
    h("p", "Drop an adventure into the Import view, and its stat blocks become your cast."),
    h("p", "Write your notes scene by scene. They stand beside the fight, and the players see only what you show."),
    h(
      ".gm-wrap",
      button("Import an adventure", () => ui.send("open_import"), { class: "primary" }),
      button("Write a scene", () => ui.send("add_scene", { title: "The meet" })),
      filePicker("Notes from a Markdown file", (file) => ui.upload("add_document", file), { accept: ".md,.txt" }),
    ),
  );
}

/**
 * @param {RunData} data
 * @param {RunUi} ui
 */
function inHand(data, ui) {
  if (data.contactsInHand) return contactsTable(data, ui);
  if (data.scene) return sceneInHand(data.scene, data.scenes, ui);
  return data.npc ? npcInHand(data.npc, ui) : beginning(ui);
}

/** @param {RunUi} ui */
function setup(ui) {
  setUpBlock(ui);
  // What was just made is drawn only with the data that follows this event.
  ui.on("focus", (selector) => (ui.local.focus = selector));
  ui.model.on("change:data", () => {
    const selector = ui.local.focus;
    ui.local.focus = null;
    if (selector) /** @type {HTMLElement | null} */ (ui.element.querySelector(selector))?.focus();
  });
}

export default panel((/** @type {RunData} */ data, ui) => [contents(data, ui), inHand(data, ui)], setup);
