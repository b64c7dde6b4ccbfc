// What survives a reload. Where the browser forbids storage, the game goes on without it.

/** @typedef {"game" | "chosen" | "seconds" | "theme" | "check-each" | "sizes" | "difficulties" | "kinds"} Key */

/** @param {Key} key */
const nameOf = (key) => `gridmill.${key}`;

/** @param {Key} key */
export function load(key) {
  try {
    return localStorage.getItem(nameOf(key));
  } catch {
    return null;
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(nameOf(key), value);
  } catch {
    // The game is still in memory.
  }
}

/**
 * Calls `listener` when another tab changes `key`.
 * @param {Key} key
 * @param {(value: string) => void} listener
 */
export function watch(key, listener) {
  addEventListener("storage", (event) => {
    if (event.key === nameOf(key) && event.newValue !== null) listener(event.newValue);
  });
}
