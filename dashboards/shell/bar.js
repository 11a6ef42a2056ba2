import { h, page, panel } from "../kit/kit.js";
import { button, icon, iconButton, select } from "../kit/controls.js";
import { bookPage, listenForBookPages } from "../reference/book_page.js";
import { keepAlive } from "./heartbeat.js";
import { listenToSearch, searchBox } from "./search.js";

const MANUAL_PAGES = { house_rules: "house-rules.md", print: "printing.md", imports: "importing.md", campaign: "campaigns.md" };

function view(data, ui) {
  page.version = data.version;
  const other = data.theme === "dark" ? "light" : "dark";
  return h("header.gm-bar", { "data-version": data.version },
    h("h1", { title: data.path }, data.name),
    select(data.games, data.system, (system) => ui.send("switch_game", { system }), { "aria-label": "Game" }),
    h("nav", { "aria-label": "Views" }, data.views.map(([name, title]) =>
      h("button", { key: name, "aria-current": name === data.view ? "page" : null, onclick: () => ui.send("open_view", { view: name }) }, title))),
    searchBox(ui),
    bookPage(ui),
    button("Undo", page.undo, { disabled: !data.undo, title: data.undo && `Undo: ${data.undo}` }),
    iconButton(icon("redo"), "Redo", () => ui.send("redo"), { disabled: !data.redo, title: data.redo && `Redo: ${data.redo}` }),
    iconButton("◐", `Use the ${other} theme`, () => ui.send("set_theme", { theme: other })),
    h("a.gm-manual", { href: `/manual/${MANUAL_PAGES[data.view] ?? ""}`, target: "_blank", rel: "noopener" }, "Manual"),
    h("span.gm-saved", { class: data.trouble && "trouble", title: data.trouble || data.path }, data.trouble ? "Not saved" : "Saved"),
    data.file_news.length > 0 && h(".gm-problem.gm-row.file-news", { role: "alert" },
      h(".gm-grow", data.file_news.map((text) => h("p", text))), button("Dismiss", () => ui.send("dismiss_file_news"))),
    data.problem && h("p.gm-problem", { role: "alert" }, data.problem));
}

/** What lies outside the bar's own elements: the tab's title, the theme and the view in the address. */
function dressPage({ name, theme, view, views }) {
  const root = document.documentElement;
  const hash = !view || view === views[0][0] ? "" : `#${view}`;
  if (document.title !== `${name} · gmkit`) document.title = `${name} · gmkit`;
  if (root.dataset.gmTheme !== theme) root.dataset.gmTheme = localStorage.gmTheme = theme;
  if (location.hash !== hash) history.replaceState(null, "", location.pathname + location.search + hash);
}

function setup(ui) {
  document.getElementById("loading")?.remove();
  const redo = () => ui.send("redo");
  page.undo = () => ui.send("undo");
  ui.keys = { "/": () => ui.element.querySelector(".gm-search input").select(), "ctrl+z": page.undo, "ctrl+shift+z": redo, "ctrl+y": redo };
  const wanted = location.hash.slice(1);
  if (ui.data.views.some(([name]) => name === wanted)) ui.send("open_view", { view: wanted });
  markStage();
  dressPage(ui.data);
  ui.model.on("change:data", () => dressPage(ui.data));
  listenToSearch(ui);
  listenForBookPages(ui);
  freeKeysAfterMenus();
  return keepAlive(ui);
}

/** The views' container is a stock widget, which cannot name its own role. */
function markStage() {
  const stage = document.querySelector(".gm-stage");
  if (stage) stage.setAttribute("role", "main");
  else setTimeout(markStage, 50);
}

/** A menu keeps the focus after a click, and would take the next key for its own type-ahead. */
function freeKeysAfterMenus() {
  let clicked = null;
  document.addEventListener("pointerdown", (event) => (clicked = event.target.closest("select")), true);
  document.addEventListener("keydown", () => (clicked = null), true);
  document.addEventListener("change", (event) => event.target === clicked && clicked.blur());
}

export default panel(view, setup);
