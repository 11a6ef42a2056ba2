// A dead kernel or a lost socket shows nothing by itself. This notices the silence, stops input, and recovers.
import { page } from "../kit/kit.js";
import { h, patch } from "../kit/dom.js";

const BEAT_MS = 1000;
const SILENT_BEATS = 2;
const SAYS = {
  working: "Still working…",
  stopped: "gmkit has stopped. Everything is saved: start it again to carry on.",
  restarted: "gmkit was started again. Carry on in its new tab, or open the address that it printed.",
};

export function keepAlive(ui) {
  const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const veil = document.body.appendChild(Object.assign(document.createElement("div"), { className: "gm" }));
  let unanswered = 0;
  let asking = false;

  function show(state) {
    // A kernel that is only busy will still take what is sent to it.
    page.connected = !state || state === "working";
    ui.element.closest(".gm-page").inert = !page.connected;
    patch(veil, state && h(".gm-veil", { class: state, role: "alert" },
      h(".gm-card.gm-row", SAYS[state], state === "working" && h("button.gm-button", { onclick: () => location.reload() }, "Reload"))));
  }

  async function askServer() {
    asking = true;
    const reply = await fetch(`/gmkit/health/${kernelId}`, { signal: AbortSignal.timeout(10 * BEAT_MS) }).catch(() => null);
    const working = reply?.ok && (await reply.json()).working;
    asking = false;
    if (unanswered < SILENT_BEATS) return;
    if (reply?.ok && !working) {
      page.connected = false;
      location.reload();
    } else show(working ? "working" : reply ? "restarted" : "stopped");
  }

  function beat() {
    if (unanswered++ >= SILENT_BEATS && !asking) askServer();
    try {
      ui.model.send({ command: "ping" });
    } catch {
      // Sending throws once the connection is given up; the silence is dealt with above.
    }
  }

  // For scripts that drive the page: resolves once all that was sent has been dealt with and drawn, slow odds included.
  const waiting = [];
  window.gmkitSettled = () => new Promise((resolve) => ui.model.send({ command: "ping", number: waiting.push(resolve) }));

  ui.on("pong", (number) => {
    if (number) requestAnimationFrame(() => setTimeout(waiting[number - 1]));
    unanswered = 0;
    if (veil.firstChild) show(null);
  });
  // anywidget gives up for good on a widget that was slow to load.
  addEventListener("unhandledrejection", (event) => /Failed to initialize model/.test(event.reason?.message) && location.reload());
  const timer = setInterval(beat, BEAT_MS);
  return () => clearInterval(timer);
}
