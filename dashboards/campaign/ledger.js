/** @import { Ui } from "../kit/kit.js" */
/** @import { LedgerData, LineRow, OpenLedger, UsualAward } from "./payloads" */
/** @typedef {Ui<LedgerData, {purse: string, amount: string, note: string}>} LedgerUi */
import { h, panel } from "../kit/kit.js";
import { button, chip, iconButton, input, select } from "../kit/controls.js";
import { heading, listed } from "./parts.js";

/** @param {LedgerData} data @param {LedgerUi} ui */
function balances({ purses, players, open }, ui) {
  const rows = players.map(({ id, name, balances }) => {
    const picked = id === open?.id;
    const pick = () => ui.send("pick", { who: picked ? "" : id });
    return h(
      "tr",
      { key: id },
      h("th", { scope: "row" }, chip(name, picked, pick, { "aria-label": `${name}'s ledger` })),
      balances.map((figure) => h(figure.startsWith("−") ? "td.warn" : "td", figure)),
    );
  });
  const titles = ["Player", ...purses.map(({ name }) => name)].map((title) => h("th", { scope: "col" }, title));
  return h("table.balances", h("thead", h("tr", titles)), h("tbody", rows));
}

/** @param {LedgerData} data @param {LedgerUi} ui */
function entry({ purses, players, open }, ui) {
  const purse = purses.find(({ name }) => name === ui.local.purse) ?? purses[0];
  const who = open ? [open.id] : players.map(({ id }) => id);
  /** @param {string} how */
  const enter = (how) => () =>
    ui.send("enter", { how, who, purse: purse.name, amount: ui.local.amount ?? "", note: ui.local.note ?? "" });
  /** @param {"amount" | "note"} part @param {string} label */
  const box = (part, label) =>
    input(ui.local[part] ?? "", () => {}, {
      class: part,
      placeholder: label,
      "aria-label": `Ledger: ${label}`,
      oninput: (event) => ui.set({ [part]: event.target.value }),
      onkeydown: (event) => event.key === "Enter" && enter("give")(),
    });
  /** @param {UsualAward} award */
  const usual = ({ label, amount, unconfirmed }) => {
    const add = () => {
      const before = Number((ui.local.amount ?? "").replaceAll(",", "")) || 0;
      const note = ui.local.note?.includes(label) ? ui.local.note : [ui.local.note, label].filter(Boolean).join(", ");
      ui.set({ amount: String(before + amount), note });
    };
    const title = unconfirmed ? "Not confirmed against the book" : undefined;
    return chip(`${label} +${amount.toLocaleString("en")}${unconfirmed ? " (?)" : ""}`, undefined, add, { title });
  };
  const names = purses.map(({ name }) => name);
  return [
    h(
      ".gm-row",
      box("amount", "Amount"),
      select(names, purse.name, (name) => ui.set({ purse: name }), { class: "purse", "aria-label": "Ledger: of what" }),
      box("note", "What for"),
    ),
    purse.awards.length > 0 && h(".gm-wrap.awards", purse.awards.map(usual)),
    h(
      ".gm-wrap",
      button(open ? `Give to ${open.name}` : "Give to each", enter("give"), { class: "primary" }),
      !open && button("Share out", enter("share"), { title: "Divide the amount between them" }),
      button(open ? "Take" : "Take from each", enter("take")),
      button("Set", enter("set"), { title: "Make the balance this amount" }),
    ),
  ];
}

/** @param {OpenLedger} open @param {LedgerUi} ui */
function improving({ id, improvement: { kinds, names, typed, price, working, is_short } }, ui) {
  /** @param {string} part */
  const want = (part) => (/** @type {string} */ text) => ui.send("want", { part, text });
  /** @param {string} part @param {string} placeholder @param {string} label */
  const rating = (part, placeholder, label) =>
    input(typed[part], want(part), { class: "short", inputmode: "numeric", placeholder, "aria-label": label });
  const about = { list: "gm-improvable", class: "note", placeholder: "Which", "aria-label": "What is improved" };
  const spend = () => ui.send("improve", { who: id, kind: typed.kind });
  const offered = names.map((value) => h("option", { value }));
  return [
    heading("Improve"),
    h(
      ".gm-row",
      select(kinds, typed.kind, want("kind"), { class: "kind", "aria-label": "Kind of improvement" }),
      input(typed.name, want("name"), about),
      h("datalist", { id: about.list }, offered),
      rating("old", "From", "Present rating"),
      rating("new", "To", "New rating"),
    ),
    h(
      ".gm-row",
      h("span.gm-grow.gm-muted.gm-small", working, is_short && h("b.warn", " More than they have.")),
      button(price ? `Spend ${price}` : "Spend", spend),
    ),
  ];
}

/** @param {string} who @param {LineRow} line @param {LedgerUi} ui */
function lineRow(who, { place, day, amount, purse, note }, ui) {
  /** @param {string} part */
  const mend = (part) => (/** @type {string} */ text) => ui.send("mend", { who, place, [part]: text });
  const name = `line ${place + 1}`;
  return h(
    "li.gm-row",
    { key: `${who} ${place}` },
    h("span.day.gm-muted.gm-small", day > 0 && `Day ${day}`),
    input(amount, mend("amount"), { class: "amount", "aria-label": `Amount of ${name}` }),
    h("span.unit.gm-small", purse),
    input(note, mend("note"), { class: "note", title: note, "aria-label": `Note of ${name}` }),
    iconButton("×", `Strike out ${name}`, () => ui.send("strike", { who, place })),
  );
}

/** @param {LedgerData} data @param {LedgerUi} ui */
function view(data, ui) {
  const { open } = data;
  if (!data.players.length) return [heading("Ledger"), listed([], "Pay and awards are kept here for each player.")];
  const lines = open?.lines.map((line) => lineRow(open.id, line, ui)) ?? [];
  return [
    heading("Ledger", open && button("Whole party", () => ui.send("pick", { who: "" }), { class: "small" })),
    balances(data, ui),
    entry(data, ui),
    open
      ? [
          improving(open, ui),
          heading("Lines", h("span.gm-muted.gm-small", open.career)),
          listed(lines, "Nothing is written yet."),
        ]
      : h("p.gm-muted.gm-small", "Click a name for one player's lines and improvements."),
  ];
}

export default panel(view, (ui) => ui.on("entered", () => ui.set({ amount: "", note: "" })));
