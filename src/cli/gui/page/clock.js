// The time played. It stands still while the page is hidden.
//
// A kept game has its time as of a moment, and a window adds only what has passed since. So two windows
// never count the same second.

/** @import { Kept } from "./shelf.js" */

/** A longer silence means that the computer slept. */
const LONGEST_GAP_MS = 5000;

/** Since when the game has been played in this window, and when that was last found to be so. */
let since = Infinity;
let awake = 0;

/** @param {boolean} shouldRun */
export function run(shouldRun) {
  since = shouldRun ? Math.min(since, Date.now()) : Infinity;
}

/**
 * The game with its time brought up to date.
 * @param {Kept} kept
 * @returns {Kept}
 */
export function stamped(kept) {
  const now = Date.now();
  if (now - awake > LONGEST_GAP_MS) since = Math.max(since, now);
  awake = now;
  return { ...withTime(kept, timeOf(kept) + Math.max(0, now - Math.max(since, kept.seen))), seen: now };
}

/**
 * Each restart has a time of its own, so that undoing it brings back the one before.
 * @param {Kept} kept
 * @param {number} time
 * @returns {Kept}
 */
export const withTime = (kept, time) => ({ ...kept, times: Object.assign([...kept.times], { [kept.restarts]: time }) });

/** @param {Kept} kept */
export const timeOf = (kept) => Math.max(Number(kept.times[kept.restarts]) || 0, 0);

/**
 * As in 4:07 or 1:04:07.
 * @param {Kept} kept
 */
export function reading(kept) {
  const seconds = Math.floor(timeOf(kept) / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => `${part}`.padStart(2, "0")).join(":").replace(/^(00:)?0?/, "");
}
