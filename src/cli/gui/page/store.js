// The browser's storage. Where that is forbidden or full, the game goes on without it.

/**
 * @typedef {"theme" | "check-each" | "sizes" | "difficulties" | "kinds" | `zoom.${number}`} Setting
 * @typedef {"game" | "chosen" | "seconds"} Inherited What an earlier release left.
 * @typedef {Setting | Inherited | `games.${string}`} Key
 */

const PREFIX = "gridmill.";

/**
 * @template T
 * @param {(storage: Storage) => T} use
 */
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** @param {Key} key */
export const load = (key) => attempt((storage) => storage.getItem(PREFIX + key));

/** @param {string} start How their keys start. */
export function loadAll(start) {
  const entries = attempt((storage) => Object.entries(storage)) ?? [];
  return entries.flatMap(([key, value]) => (key.startsWith(PREFIX + start) ? [`${value}`] : []));
}

/**
 * @param {Key} key
 * @param {string} value
 * @returns Whether it was saved.
 */
export const save = (key, value) => attempt((storage) => storage.setItem(PREFIX + key, value)) !== null;

/** @param {Key} key */
export const remove = (key) => attempt((storage) => storage.removeItem(PREFIX + key));
