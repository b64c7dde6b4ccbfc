// The card that talks to the player. Unless it is calm, it stays in sight.

import { byId, make, setProperties } from "./dom.js";

/**
 * @typedef {object} Message
 * @property {"calm" | "note" | "hint" | "good" | "bad"} tone
 * @property {string} title
 * @property {string} text
 * @property {string} [chain] The words of a chain that is drawn on the board.
 * @property {Record<string, () => void>} [actions] Buttons by their labels, the main one first.
 */

/** @type {Message | undefined} */
let shown;

/** @param {Message} message */
const signatureOf = (message) => JSON.stringify([message, Object.keys(message.actions ?? {})]);

/** @param {Message} message */
export function say(message) {
  const isNew = !shown || signatureOf(message) !== signatureOf(shown);
  shown = message;
  // A screen reader repeats whatever is written again.
  if (!isNew) return;
  byId("coach").dataset.tone = message.tone;
  byId("coach-title").textContent = message.title;
  byId("coach-text").textContent = message.text;
  byId("coach-words").textContent = message.chain ?? "";
  byId("coach-chain").hidden = !message.chain;
  byId("coach-body").scrollTop = 0;
  offer(Object.keys(message.actions ?? {}));
}

/** Makes whatever is next brought into view keep clear of the card. */
export function makeWay() {
  const card = byId("coach");
  const covered = getComputedStyle(card).position === "sticky" ? card.offsetHeight : 0;
  setProperties(document.documentElement, { covered });
}

/** @param {string[]} labels */
function offer(labels) {
  const holder = byId("coach-actions");
  const pressed = holder.querySelector(":focus")?.textContent;
  const buttons = labels.map((label, at) => {
    const button = make("button", { class: at === 0 ? "primary" : "plain" }, label);
    button.addEventListener("click", () => shown?.actions?.[label]?.());
    return button;
  });
  holder.replaceChildren(...buttons);
  if (pressed) (buttons[labels.indexOf(pressed)] ?? buttons[0] ?? byId("hint")).focus({ preventScroll: true });
}
