// The games that are kept. Each is on the server's disk, which any port and any browser can reach, and in the
// browser, which is still there when the disk is not. The newest copy counts.

import * as api from "./api.js";
import * as store from "./store.js";

/**
 * A stored format, as `docs/playing.md` describes it.
 * @typedef {object} Kept
 * @property {1} version
 * @property {string} id
 * @property {string} game The saved game.
 * @property {string} puzzle The same before any move.
 * @property {string} title
 * @property {string} progress In words.
 * @property {boolean} underWay Whether it is begun and not solved.
 * @property {number[]} times The milliseconds played before the first restart, and after each.
 * @property {number} restarts
 * @property {number} moved When it last changed, as `Date.now` counts.
 * @property {number} seen When its time was last brought up to date.
 */

/** @type {Kept} */
const BLANK = {
  version: 1, id: "", game: "", puzzle: "", title: "", progress: "", underWay: false, times: [], restarts: 0, moved: 0,
  seen: 0,
};

/** Games that are solved or untouched never push out one that is under way. */
const MOST = { underWay: 50, others: 10 };

/** @type {Map<string, Kept>} */
const newest = new Map();

/** Writes to the disk wait in line, so that an old copy cannot overtake a new one. */
let line = Promise.resolve(true);

/**
 * A game that has yet to be kept.
 * @param {Partial<Kept>} known
 * @returns {Kept}
 */
export function draft(known) {
  return { ...BLANK, id: crypto.randomUUID(), ...known };
}

/**
 * The newest copy that this page knows of, which may be `kept`.
 * @param {Kept} kept
 */
export function newestOf(kept) {
  learn(kept);
  return newest.get(kept.id) ?? kept;
}

/** The games that this page has come across, the last to be seen first. */
export const known = () => [...newest.values()].sort((a, b) => b.seen - a.seen);

/** Every game, in that order. */
export async function all() {
  for (const copy of [...store.loadAll("games.").map(parsed), ...(await api.games().catch(() => []))]) learn(copy);
  return known();
}

/**
 * Brings every copy of a game up to the newest, which may be `kept`. That of the browser is written at once.
 * @param {Kept} kept
 * @returns Whether the newest will outlast this page.
 */
export async function share(kept) {
  const inBrowser = shareWithBrowser(kept);
  line = line.then(() => shareWithDisk(kept)).then(() => true, () => false);
  return (await line) || inBrowser;
}

/** Lets the oldest games go. */
export async function tidy() {
  const games = await all();
  const [underWay, others] = [games.filter((it) => it.underWay), games.filter((it) => !it.underWay)];
  for (const { id } of [...underWay.slice(MOST.underWay), ...others.slice(MOST.others)]) {
    newest.delete(id);
    store.remove(`games.${id}`);
    await api.forget(id).catch(() => {});
  }
}

/** @param {Kept} kept */
function shareWithBrowser(kept) {
  const copy = learn(parsed(store.load(`games.${kept.id}`)));
  return !isNewer(newestOf(kept), copy) || store.save(`games.${kept.id}`, JSON.stringify(newestOf(kept)));
}

/** @param {Kept} kept */
async function shareWithDisk(kept) {
  const copy = learn(await api.kept(kept.id));
  if (isNewer(newestOf(kept), copy)) await api.keep(newestOf(kept));
}

/**
 * Takes note of a copy and returns it, unless it is damaged.
 * @param {unknown} copy
 */
function learn(copy) {
  if (!isWhole(copy)) return undefined;
  if (isNewer(copy, newest.get(copy.id))) newest.set(copy.id, copy);
  return copy;
}

/**
 * A window that only counted time must not undo a move that was made in another.
 * @param {Kept} kept
 * @param {Kept | undefined} other
 */
const isNewer = (kept, other) => !other || (kept.moved - other.moved || kept.seen - other.seen) > 0;

/**
 * @param {unknown} copy
 * @returns {copy is Kept}
 */
function isWhole(copy) {
  const fields = Object(copy);
  const hasEach = Object.entries(BLANK).every(([name, value]) => typeof fields[name] === typeof value);
  return hasEach && fields.version === 1 && Array.isArray(fields.times) && new Date(fields.seen).getTime() >= 0;
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}
