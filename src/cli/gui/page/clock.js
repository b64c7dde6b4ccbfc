// The time played. It stands still while the page is hidden, and once the game is won.

import { byId } from "./dom.js";
import * as store from "./store.js";

let seconds = Number(store.load("seconds")) || 0;
let isRunning = false;

/** The time played, as in 4:07 or 1:04:07. */
export function reading() {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => `${part}`.padStart(2, "0")).join(":").replace(/^(00:)?0?/, "");
}

/** @param {number} value */
export function set(value) {
  seconds = value;
  store.save("seconds", `${seconds}`);
  byId("clock").textContent = reading();
}

/** @param {boolean} shouldRun */
export function run(shouldRun) {
  isRunning = shouldRun;
  set(seconds);
}

store.watch("seconds", (value) => (seconds = Number(value) || 0));
setInterval(() => {
  if (isRunning && !document.hidden) set(seconds + 1);
}, 1000);
