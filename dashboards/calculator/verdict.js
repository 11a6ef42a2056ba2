// The result card: a line for each combatant, as the log will have it, beside what the GM can change of it.
import { h } from "../kit/kit.js";
import { button, chip, icon, iconButton, input, minus } from "../kit/controls.js";

/** @import { Ui } from "../kit/kit.js" */
/** @import { AccountData, ChangeData, VerdictData } from "./payloads" */

const LONG_HEADLINE = 60;

/**
 * @param {VerdictData} data
 * @param {{ done: boolean, carry: boolean, apply?: string, queue?: string[] }} roll
 * @param {Ui} ui
 */
export function verdict({ headline, explanation, accounts }, { done, carry, apply, queue = [] }, ui) {
  if (!headline && accounts.length === 0) return null;
  const alone = !headline && accounts.filter((each) => each.hurt).length === 1;
  return h(
    ".gm-verdict",
    { class: !done && "early" },
    h(
      ".gm-accounts",
      { role: "status" },
      headline && h("strong.gm-headline", { class: headline.length > LONG_HEADLINE && "long" }, minus(headline)),
      accounts.map((each) => account(each, alone && each.hurt, ui)),
    ),
    h(
      ".gm-row",
      h("p.gm-muted.gm-grow", { tabindex: 0 }, queue.length > 0 && `Then ${queue.join(", ")}. `, minus(explanation)),
      apply && iconButton(icon("eye"), "Show this roll to the players", () => ui.send("show_players")),
      carry && button("Continue", () => ui.send("carry_on"), { hint: "C", disabled: !done }),
      apply && button(h("span", apply), () => ui.send("apply"), { hint: "A", class: "primary", disabled: !done }),
    ),
  );
}

/**
 * @param {AccountData} data
 * @param {boolean} isHeadline
 * @param {Ui} ui
 */
function account({ name, told, hurt, changes }, isHeadline, ui) {
  const words = minus(`${name}: ${told}`);
  return h(
    ".gm-account",
    { key: name, class: [hurt && "hurt", isHeadline && words.length <= LONG_HEADLINE && "large"] },
    h(hurt ? "strong" : "span", words),
    h(
      ".gm-changes",
      changes.map((each) => change(name, each, ui)),
    ),
  );
}

/**
 * An amount can be typed over, and a condition struck out.
 * @param {string} name
 * @param {ChangeData} data
 * @param {Ui} ui
 */
function change(name, { key, verb, amount, label }, ui) {
  const adjust = (/** @type {string} */ text) => ui.send("adjust", { key, text });
  if (!verb)
    return chip(minus(label), amount > 0, () => adjust(amount ? "0" : "1"), { key, title: `${name}: ${label}` });
  const box = input(amount, adjust, {
    "aria-label": `${name} ${verb}: ${label}`,
    inputmode: "numeric",
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && boxOf(event).blur(),
    onfocus: (/** @type {FocusEvent} */ event) => boxOf(event).select(),
  });
  return h("span", { key }, box, label);
}

/** @param {Event} event */
const boxOf = (event) => /** @type {HTMLInputElement} */ (event.target);
