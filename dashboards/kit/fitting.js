// Keeps a table inside its column. One that is too wide is set tighter, and if that is not enough, each row is set
// as a line of its own with the headings beside the figures. entry.css has both styles.

const WAYS = ["tight", "stacked"];

/** @type {WeakMap<Element, number>} */
const fittedWidths = new WeakMap();

const observer = new ResizeObserver((changes) => {
  // Not at once: fitting changes the height that is being observed.
  requestAnimationFrame(() => {
    for (const { target } of changes) {
      if (!target.isConnected) observer.unobserve(target);
      else if (fittedWidths.get(target) !== target.clientWidth) fit(target);
    }
  });
});

/** @param {Element} holder */
function fit(holder) {
  holder.removeAttribute("data-fit");
  for (const way of WAYS) {
    if (holder.scrollWidth > holder.clientWidth) holder.setAttribute("data-fit", way);
  }
  fittedWidths.set(holder, holder.clientWidth);
}

/** @param {Element} holder The element around a table. */
export function keepFitting(holder) {
  observer.observe(holder);
}
