// What the coach has to say.

import { Refused } from "./api.js";
import { nameOf } from "./board.js";
import * as clock from "./clock.js";
import { inWords, sentence } from "./dom.js";
import { progressOf } from "./game.js";

/** @import { View } from "./api.js" */
/** @import { Message } from "./coach.js" */
/** @import { Kept } from "./shelf.js" */

/** A longer wait is mentioned. */
export const PATIENCE_MS = 600;

/** More would make the card cover the tools on a phone. */
const MOST_NAMED = 4;

/** @type {Message} */
export const WAITING = { tone: "note", title: "Waiting for the server…", text: "Is “gridmill gui” still running?" };

/** @type {Message} */
export const THINKING = { tone: "note", title: "Looking for a hint…", text: "That can take a few seconds." };

/** @param {View} view */
export const wrongCells = (view) => view.cells.flatMap((cell, index) => (cell.wrong ? [index] : []));

/** @type {(error: unknown) => Message} */
export function trouble(error) {
  const title = error instanceof Refused ? "That cannot be done" : "Something went wrong";
  return { tone: "bad", title, text: inWords(error) };
}

/** @type {(kept: Kept) => Message} */
export function won(kept) {
  return { tone: "good", title: "Congratulations!", text: `You solved the puzzle in ${clock.reading(kept)}.` };
}

/** @type {(kept: Kept) => Message} */
export function replaced(kept) {
  return { tone: "note", title: "Your other game is kept", text: `${kept.title}: ${progressOf(kept)}.` };
}

/**
 * What the solver makes of the entries.
 * @param {View} view
 * @returns {Message}
 */
export function verdict(view) {
  const wrong = wrongCells(view).map((index) => nameOf(view, index));
  const count = wrong.length;
  if (count === 0) return { tone: "good", title: "So far, so good", text: "Every entry leads to the solution." };
  if (count > MOST_NAMED) wrong.splice(MOST_NAMED - 1, count, `${count - MOST_NAMED + 1} more`);
  const text = `${new Intl.ListFormat("en-GB").format(wrong)} cannot lead to the solution.`;
  return { tone: "bad", title: `${count} wrong ${count === 1 ? "entry" : "entries"}`, text };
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
