// A box for a list of names, which finishes the name being typed as a browser's address bar does.
import { h } from "../kit/kit.js";

const LEAST_TYPED = 2;

/**
 * Put the rest of the shortest name that fits after the caret, selected, so that typing on replaces it.
 * @param {HTMLInputElement} box
 * @param {string[]} names shortest first
 */
function suggest(box, names) {
  const text = box.value;
  const inBrackets = /[([][^)\]]*$/.test(text);
  const typed = (text.match(/[^,;]*$/)?.[0] ?? "").trimStart();
  if (inBrackets || typed.length < LEAST_TYPED || box.selectionStart !== text.length) return;
  const name = names.find((each) => each.toLowerCase().startsWith(typed.toLowerCase()));
  if (!name || name.length === typed.length) return;
  box.value = text + name.slice(typed.length);
  box.setSelectionRange(text.length, box.value.length);
}

/**
 * A comma, a bracket, a space or a rating takes the suggestion, unless the name itself goes on that way.
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} box
 * @param {string[]} names
 */
function accept(event, box, names) {
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  if (start === end || start === 0 || end !== box.value.length || !/^([,;([ \d]|Tab)$/.test(event.key)) return;
  const typed = (box.value.slice(0, start).match(/[^,;]*$/)?.[0] ?? "").trimStart() + event.key;
  if (names.some((name) => name.toLowerCase().startsWith(typed.toLowerCase()))) return;
  if (/[\d([]/.test(event.key)) box.value += " ";
  box.setSelectionRange(box.value.length, box.value.length);
}

/**
 * It hands over its text on Enter, or when it is left.
 * @param {string} label
 * @param {string[]} names
 * @param {(text: string) => unknown} submit
 * @param {import("../kit/kit.js").Props} props
 */
export function completing(label, names, submit, props = {}) {
  /** @param {HTMLInputElement} box */
  const hand = (box) => {
    if (box.dataset.edited) submit(box.value);
    delete box.dataset.edited;
  };
  return h("input.gm-input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-autocomplete": "inline",
    oninput: (event) => {
      event.target.dataset.edited = "yes";
      if (event.inputType === "insertText" && event.data?.length === 1) suggest(event.target, names);
    },
    onkeydown: (event) => (event.key === "Enter" ? hand(event.target) : accept(event, event.target, names)),
    onblur: (event) => hand(event.target),
    ...props,
  });
}
