// Requests to the server. The types are those of view.rs, drawing.rs and stages.rs.

import * as store from "./store.js";

/**
 * @typedef {object} Cell
 * @property {number} digit 0 for a blank.
 * @property {number[]} marks
 * @property {number | null} box Or its region.
 * @property {boolean} given
 * @property {boolean} clash
 * @property {boolean} wrong
 *
 * @typedef {{text: string, cells: number[]}} Remark
 * @typedef {{svg: string, margin: number, key: [string | null, string][]}} Drawing
 * @typedef {{title: string, text: string, clues: Remark[]}} Rule
 *
 * @typedef {object} View
 * @property {string} game The saved game.
 * @property {string[]} symbols
 * @property {string | null} difficulty
 * @property {string[]} kinds None for a classic puzzle.
 * @property {Rule[]} rules That of rows, columns and regions comes first.
 * @property {Drawing} drawing
 * @property {Cell[]} cells
 * @property {Remark[]} breaches
 * @property {number | null} touched
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} won
 * @property {string | null} warning
 *
 * @typedef {object} Stage
 * @property {string} title
 * @property {string} text
 * @property {number[]} region
 * @property {number[]} pattern
 * @property {[number, number][]} ruledOut
 * @property {[number, number] | null} placed
 *
 * @typedef {{stages: Stage[], action: string}} Hint
 * @typedef {{size: number, difficulty: string, rules?: string[]} | {text: string}} Start
 */

/** The server understood the request, and will never grant it. */
export class Refused extends Error {}

/**
 * @param {string} route
 * @param {object} [body]
 */
async function request(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${route}`, body ? post : {}).catch(() => {
    throw new Error(`the server does not answer; to go on, run “gridmill gui --port ${location.port}”`);
  });
  if (response.ok) return response.json();
  if (response.status === 413) throw new Refused("that is too much text");
  throw new (response.status === 422 ? Refused : Error)(await response.text());
}

/** @param {View} view */
function keep(view) {
  store.save("game", view.game);
  return view;
}

/** @type {() => Promise<string | null>} */
export const chosen = () => request("chosen");

/** @type {(how: Start) => Promise<View>} */
export const start = (how) => request("new", how).then(keep);

/** @type {(game: string, action: string) => Promise<View>} */
export const play = (game, action) => request("play", { game, action }).then(keep);

/** @type {(game: string) => Promise<View>} */
export const open = (game) => request("play", { game });

/** @type {(game: string) => Promise<Hint>} */
export const hint = (game) => request("hint", { game });
