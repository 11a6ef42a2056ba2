// Runs in the browser that prints. It reports on the pages through the address of a link, which the PDF keeps.

/** @type {string[]} */
const refused = [];
document.addEventListener("securitypolicyviolation", (event) => refused.push(event.blockedURI));

/** Boxes are measured before printing starts, so the style sheets must hold for that moment too. */
function adaptStyles() {
  for (const style of document.querySelectorAll("style")) {
    style.textContent = (style.textContent ?? "")
      .replaceAll("bookmark-level:", "--bookmark-level:")
      .replace(/@media\s+(only\s+)?screen\b/g, "@media speech")
      .replace(/@media\s+(only\s+)?print\b/g, "@media all");
  }
  document.fonts.forEach((font) => font.load().catch(() => null));
  document.body.getBoundingClientRect(); // lays the pages out, and so asks for all that they use
}

/** @param {Element} page */
function anchors(page) {
  const origin = page.getBoundingClientRect();
  const boxes = [...page.querySelectorAll("[id]")].map((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [element.id, [left - origin.left, top - origin.top, right - origin.left, bottom - origin.top]];
  });
  return Object.fromEntries(boxes);
}

/** @param {Element} page */
function bookmarks(page) {
  return [...page.querySelectorAll("h1, h2, h3, h4")]
    .map((heading) => ({
      level: Number(getComputedStyle(heading).getPropertyValue("--bookmark-level")),
      label: heading.getAttribute("data-bookmark") ?? (heading.textContent ?? "").trim(),
    }))
    .filter(({ level }) => level > 0);
}

/** The characters that are drawn just like one that no font has. */
function missingCharacters() {
  const side = 24;
  const canvas = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  if (!canvas) return [];
  canvas.font = `16px ${getComputedStyle(document.body).fontFamily}`;
  const drawn = (/** @type {string} */ character) => {
    canvas.clearRect(0, 0, side, side);
    canvas.fillText(character, 2, 18);
    return canvas.getImageData(0, 0, side, side).data.join();
  };
  const box = drawn("\u{10fffd}");
  const used = new Set((document.body.textContent ?? "").match(/[^\0-~\p{Z}\p{Cf}\p{M}]/gu));
  return [...used].filter((character) => drawn(character) === box);
}

function report() {
  const pages = [...document.querySelectorAll(".page")].map((page) => ({
    anchors: anchors(page),
    bookmarks: bookmarks(page),
  }));
  const link = document.createElement("a");
  link.href = `gmkit-report:${encodeURIComponent(JSON.stringify({ pages, refused, missing: missingCharacters() }))}`;
  link.style.cssText = "all: initial; position: absolute; left: 0; top: 0; width: 9px; height: 9px";
  document.documentElement.append(link);
}

document.addEventListener("DOMContentLoaded", adaptStyles);
addEventListener("beforeprint", report);
