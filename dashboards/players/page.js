// Draws what the server sends. Every word goes in as text, never as markup.

const byId = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function drawOrder({ order, heading, awaited }) {
  byId("heading").textContent = heading || "At the table";
  const waiting = awaited.length ? `Roll initiative: ${awaited.join(", ")}` : "";
  byId("awaited").textContent = order.length ? waiting : "Nobody is here yet.";
  byId("order").replaceChildren(
    ...order.map((each) =>
      make(
        "li",
        [each.now && "now", each.player && "player", each.state.replace(" ", "-")].filter(Boolean).join(" "),
        make("span", "name", each.name),
        make("span", "turn", each.now ? "Now" : each.next ? "Next" : ""),
        make("span", "state", each.state),
      ),
    ),
  );
}

function drawShown(shown) {
  const section = byId("shown");
  section.hidden = !shown;
  if (!shown) return section.replaceChildren();
  const row = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell)));
  const parts = [make("h2", "", shown.title)];
  if (shown.picture) parts.push(Object.assign(make("img"), { src: shown.picture, alt: shown.title }));
  if (shown.rows.length) {
    const head = shown.columns.some(Boolean) ? [make("thead", "", row("th", shown.columns))] : [];
    parts.push(make("table", "", ...head, make("tbody", "", ...shown.rows.map((cells) => row("td", cells)))));
  }
  if (shown.steps.length) parts.push(make("ol", "", ...shown.steps.map((step) => make("li", "", step))));
  section.replaceChildren(...parts, ...shown.notes.map((note) => make("p", "", note)));
}

function drawMap(nodes) {
  const section = byId("map");
  section.hidden = !nodes.length;
  section.querySelector("ol").replaceChildren(
    ...nodes.map((node) => {
      const parts = [make("span", "name", node.name), make("span", "turn", node.here.join(", ")), make("span", "state", node.opened)];
      const item = make("li", node.here.length ? "now" : "", ...parts);
      item.style.margin = `${node.starts_branch ? 0.3 : 0}em 0 0 ${node.indent * 1.2}em`;
      return item;
    }),
  );
}

function drawRules(rules) {
  const section = byId("rules");
  section.hidden = !rules.length;
  section.querySelector("summary").textContent = `House rules in force (${rules.length})`;
  section.querySelector("dl").replaceChildren(
    ...rules.flatMap((rule) => [make("dt", "", rule.title), make("dd", "", rule.summary, make("small", "", rule.author))]),
  );
}

const events = new EventSource("events");
events.onerror = () => (byId("lost").hidden = false);
events.onmessage = (event) => {
  const sent = JSON.parse(event.data);
  byId("lost").hidden = true;
  if (!sent) return;
  byId("campaign").textContent = document.title = sent.campaign;
  byId("game").textContent = sent.game;
  drawOrder(sent);
  drawShown(sent.shown);
  drawMap(sent.map);
  drawRules(sent.house_rules);
};
