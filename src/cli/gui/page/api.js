// Requests to the server. The types are those of view.rs, drawing.rs and stages.rs.

/** @import { Kept } from "./shelf.js" */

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
 * @property {string} puzzle The same before any move.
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
 * @property {number} restarts
 * @property {string | null} warning
 *
 * @typedef {{claims: [number, number, boolean][], links: [number, number][], words: string}} Chain
 *
 * @typedef {object} Stage
 * @property {string} title
 * @property {string} text
 * @property {number[]} region
 * @property {number[]} pattern
 * @property {[number, number][]} ruledOut
 * @property {[number, number] | null} placed
 * @property {Chain | null} chain
 *
 * @typedef {{stages: Stage[], brink: number, action: string}} Hint
 * @typedef {{size: number, difficulty: string, rules?: string[]} | {text: string}} Start
 */

/** The server understood the request, and will never grant it. */
export class Refused extends Error {}

/**
 * A little over what the server allows itself for a route. Past that, it is taken to hang.
 * @type {Record<string, number>}
 */
const SECONDS_FOR = { new: 75, play: 15, hint: 20 };
const SECONDS_FOR_OTHERS = 4;

/**
 * @param {"GET" | "POST" | "PUT" | "DELETE"} method
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [cancel]
 */
async function request(method, route, body, cancel) {
  const timeout = AbortSignal.timeout(1000 * (SECONDS_FOR[route] ?? SECONDS_FOR_OTHERS));
  const signal = AbortSignal.any(cancel ? [timeout, cancel] : [timeout]);
  const headers = { "Content-Type": "application/json" };
  const silence = () => {
    throw new Error(`the server does not answer; to go on, run “gridmill gui --port ${location.port}”`);
  };
  const response = await fetch(`/api/${route}`, { method, headers, body: JSON.stringify(body), signal }).catch(silence);
  const text = await response.text().catch(silence);
  if (response.ok) return JSON.parse(text);
  if (response.status === 413) throw new Refused("that is too much text");
  throw new (response.status === 422 ? Refused : Error)(text);
}

/** @type {() => Promise<string | null>} */
export const chosen = () => request("GET", "chosen");

/** @type {(how: Start, cancel?: AbortSignal) => Promise<View>} */
export const start = (how, cancel) => request("POST", "new", how, cancel);

/** @type {(game: string, action: string) => Promise<View>} */
export const play = (game, action) => request("POST", "play", { game, action });

/** @type {(game: string) => Promise<View>} */
export const open = (game) => request("POST", "play", { game });

/** @type {(game: string, cancel: AbortSignal) => Promise<Hint>} */
export const hint = (game, cancel) => request("POST", "hint", { game }, cancel);

/** @type {() => Promise<unknown[]>} */
export const games = () => request("GET", "games");

/** @type {(id: string) => Promise<unknown>} */
export const kept = (id) => request("GET", `games/${id}`);

/** @type {(game: Kept) => Promise<void>} */
export const keep = (game) => request("PUT", `games/${game.id}`, game);

/** @type {(id: string) => Promise<void>} */
export const forget = (id) => request("DELETE", `games/${id}`);
