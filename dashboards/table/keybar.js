import { h, panel } from "../kit/kit.js";
import { dialog } from "../kit/controls.js";

const ACTION_KEYS = "milfw";
const FIRST_KEYS = [["N", "next"], ["R", "roll"], ["A", "apply"], ["D", "damage"], ["Ctrl Z", "undo"], ["/", "look up"]];
const ALL_KEYS = {
  "The fight": [
    ["N", "Next combatant"], ["T", "Next target; with Shift, the one before"], ["Shift click", "Pick several"], ["Esc", "Leave a box, or pick nobody"],
    ["D", "Type damage or healing"], ["E", "Open the stat block"], ["+", "Add combatants"],
  ],
  "The calculator": [
    ["R", "Roll, or roll again"], ["0-9", "Answer the step that waits"], ["S", "Skip the step that waits"], ["A", "Apply"],
    ["G", "Go again: repeat the last one applied"], ["C", "Continue a sequence"], ["O", "Overrule the rules"], ["↑ ↓", "Step a number in its box"],
  ],
  "Quick actions; with Shift, for the target": [["M", "Move"], ["I", "Aim"], ["L", "Reload"], ["F", "Full defense"], ["W", "Wait, delay or hold"]],
  Anywhere: [["/", "Look up, or roll dice such as 3d6+2"], ["Ctrl Z", "Undo"], ["Ctrl Y", "Redo"], ["?", "These keys"]],
};

function view(data, ui) {
  const action = ([name, label, key]) =>
    h("button", { key: name, "aria-keyshortcuts": key || null, onclick: () => ui.send("act", { who: data.id, name }) }, key && h("kbd", { "aria-hidden": true }, key), label);
  return h(".gm-keybar",
    h(".gm-keys", FIRST_KEYS.map(([key, label]) => h("span", h("kbd", key), label))),
    h("button", { onclick: () => ui.set({ listing: true }) }, h("kbd", "?"), "all keys"),
    data.id && h(".gm-turn", { role: "group", "aria-label": "Quick actions" },
      h("button.gm-left", { title: "Open the stat block", onclick: () => ui.send("open_sheet", { who: data.id }) },
        h("b", data.name), data.counts.map(([label, left, size]) => h("span", `${label} `, h("b", left), `/${size}`))),
      data.actions.filter(([, , key]) => key).map(action)),
    ui.local.listing && dialog("Keys", () => ui.set({ listing: false }),
      h(".gm-all-keys", Object.entries(ALL_KEYS).map(([title, keys]) =>
        h("section", h("h3.gm-heading", title), h("dl", keys.map(([key, label]) => [h("dt", h("kbd", key)), h("dd", label)])))))));
}

function setup(ui) {
  ui.keys["?"] = () => ui.set({ listing: true });
  for (const key of ACTION_KEYS) {
    ui.keys[key] = () => ui.send("quick_action", { key, target: false });
    ui.keys[`shift+${key}`] = () => ui.send("quick_action", { key, target: true });
  }
}

export default panel(view, setup);
