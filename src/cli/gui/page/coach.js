// The card that talks to the player.

import { byId, make, sentence } from "./dom.js";

/** @import { View } from "./api.js" */

/**
 * @typedef {object} Message
 * @property {"calm" | "hint" | "good" | "bad"} tone
 * @property {string} title
 * @property {string} text
 * @property {Record<string, () => void>} [actions] Buttons by their labels, the main one first.
 */

/** @type {Message | undefined} */
let shown;

/** @param {Message} message */
export function say(message) {
  // A screen reader repeats whatever is written again.
  if (shown && JSON.stringify(message) === JSON.stringify(shown)) return;
  shown = message;
  byId("coach").dataset.tone = message.tone;
  byId("coach-title").textContent = message.title;
  byId("coach-text").textContent = message.text;

  const holder = byId("coach-actions");
  const hadFocus = holder.contains(document.activeElement);
  const buttons = Object.entries(message.actions ?? {}).map(([label, act], at) => {
    const button = make("button", { class: at === 0 ? "primary" : "plain" }, label);
    button.addEventListener("click", act);
    return button;
  });
  holder.replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? byId("hint")).focus();
}

/**
 * What the solver makes of the entries.
 * @param {View} view
 * @returns {Message}
 */
export function verdict(view) {
  const wrong = view.cells.filter((cell) => cell.wrong).length;
  if (wrong === 0) return { tone: "good", title: "So far, so good", text: "Every entry leads to the solution." };
  const entries = wrong === 1 ? "entry" : "entries";
  const text = `The underlined ${entries} cannot lead to the solution.`;
  return { tone: "bad", title: `${wrong} wrong ${entries}`, text };
}

/**
 * What can be said without giving anything away.
 * @param {View} view
 * @param {number} selected
 * @param {boolean} isPencil
 * @returns {Message}
 */
export function remark(view, selected, isPencil) {
  // One is enough, and a longer card would cover the tools on a phone.
  const breach = view.breaches.find(({ cells }) => cells.includes(selected)) ?? view.breaches[0];
  const title = view.kinds.length === 0 ? "Clash" : "A rule is broken";
  if (breach) return { tone: "bad", title, text: sentence(breach.text) };
  if (view.warning) return { tone: "hint", title: "Rules may be missing", text: sentence(view.warning) };
  if (isPencil) return { tone: "calm", title: "Pencil is on", text: "A digit adds a small mark, or takes it away." };
  return { tone: "calm", title: "Pick a cell, then a digit", text: view.rules[0]?.text ?? "" };
}
