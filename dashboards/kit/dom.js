// Describes elements, and patches the page to match in place, so that focus and scrolling survive a redraw.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "checked"]);

/**
 * h("button.gm-chip", { onclick, "aria-pressed": true }, "Aim"). Strings are always text, never markup.
 * Beside attributes and on-handlers: `key` tells siblings apart, `class` may be a list, `mounted(element)` runs once.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const given = first && typeof first === "object" && !Array.isArray(first) && !first.tag ? rest.shift() : {};
  const names = [...classes, given.class].flat().filter(Boolean).join(" ");
  return { tag: tag || "div", props: { ...given, class: names || null }, children: rest };
}

export function patch(parent, children) {
  const wanted = [children].flat(Infinity).filter((child) => child != null && child !== false && child !== "");
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(node.gmKind)) spare.set(node.gmKind, []);
    spare.get(node.gmKind).push(node);
  }
  const nodes = wanted.map((child) => spare.get(kind(child))?.shift() ?? create(child, parent));
  for (const left of spare.values()) for (const node of left) discard(node);
  let next = parent.firstChild;
  nodes.forEach((node, place) => {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    update(node, wanted[place]);
  });
}

function kind(child) {
  return child.tag ? `${child.tag} ${child.props.key ?? child.props.class?.split(" ")[0] ?? ""}` : "text";
}

function discard(node) {
  // Removing a focused box would fire its change and blur handlers in mid-patch.
  if (node.contains(document.activeElement)) document.activeElement.gmProps = {};
  node.remove();
}

function create(child, parent) {
  let node;
  if (!child.tag) node = document.createTextNode("");
  else if (child.tag === "svg" || parent.namespaceURI === SVG) node = document.createElementNS(SVG, child.tag);
  else node = document.createElement(child.tag);
  node.gmKind = kind(child);
  if (child.tag === "input" || child.tag === "textarea") {
    node.addEventListener("input", () => (node.gmTyping = true));
    for (const done of ["change", "blur"]) node.addEventListener(done, () => (node.gmTyping = false));
  }
  return node;
}

function update(node, child) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  const old = node.gmProps;
  node.gmProps = child.props;
  for (const name of Object.keys({ ...old, ...child.props })) {
    const value = child.props[name];
    if (name.startsWith("on")) listen(node, name);
    else if (value !== old?.[name] && name !== "key" && name !== "mounted" && !LIVE.has(name)) set(node, name, value);
  }
  patch(node, child.children);
  const { value, checked, mounted } = child.props;
  if (value !== undefined && child.tag === "option") node.setAttribute("value", value ?? "");
  else if (value !== undefined && !node.gmTyping && node.value !== String(value ?? "")) node.value = value ?? "";
  if (checked !== undefined) node.checked = Boolean(checked);
  if (!old && mounted) queueMicrotask(() => mounted(node));
}

function listen(node, name) {
  if ((node.gmHeard ??= new Set()).has(name)) return;
  node.gmHeard.add(name);
  node.addEventListener(name.slice(2), (event) => node.gmProps[name]?.(event));
}

function set(node, name, value) {
  if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}
