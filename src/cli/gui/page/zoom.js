// Making the grid larger than its frame, in which it then scrolls.

import { byId, setProperties } from "./dom.js";
import * as store from "./store.js";

const FACTORS = [1, 1.5, 2, 3];

let side = 0;
let level = 0;

/**
 * Goes back to the zoom that this size last had.
 * @param {number} newSide
 */
export function recall(newSide) {
  side = newSide;
  set(FACTORS.indexOf(Number(store.load(`zoom.${side}`))));
}

/** @param {number} steps */
export function by(steps) {
  set(level + steps);
  store.save(`zoom.${side}`, `${FACTORS[level]}`);
}

/** @param {number} wanted */
function set(wanted) {
  level = Math.min(Math.max(wanted, 0), FACTORS.length - 1);
  setProperties(byId("sheet"), { zoom: FACTORS[level] ?? 1 });
  byId("frame").classList.toggle("zoomed", level > 0);
  byId("zoom-out").ariaDisabled = `${level === 0}`;
  byId("zoom-in").ariaDisabled = `${level === FACTORS.length - 1}`;
}
