// Keys that work outside a text box. A panel's keys count only while it is on show.

const bindings = new Set();

/** `find(name)` gives the handler of a key such as "n", "?" or "ctrl+z". Returns how to unbind it. */
export function bindKeys(element, find) {
  const binding = { element, find };
  if (!bindings.size) document.addEventListener("keydown", press);
  bindings.add(binding);
  return () => {
    bindings.delete(binding);
    if (!bindings.size) document.removeEventListener("keydown", press);
  };
}

function press(event) {
  if (event.defaultPrevented || event.altKey || !event.key) return;
  if (event.target.closest?.("input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (document.querySelector("dialog:modal")) return;
  const control = event.ctrlKey || event.metaKey;
  const shift = event.shiftKey && /^[a-z]$/i.test(event.key);
  const named = (shifted) => `${control ? "ctrl+" : ""}${shifted ? "shift+" : ""}${event.key.toLowerCase()}`;
  const shown = [...bindings].filter(({ element }) => element.getClientRects().length && !element.closest("[inert]"));
  const handler = [named(shift), named(false)].flatMap((name) => shown.map(({ find }) => find(name))).find(Boolean);
  if (!handler) return;
  event.preventDefault();
  if (!event.repeat || control) handler(event);
}
