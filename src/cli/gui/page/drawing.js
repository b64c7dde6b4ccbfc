// The server's drawings. They are the only markup that enters the page, and hold no text of a user's.

import { byId, setProperties } from "./dom.js";

/** @import { Drawing } from "./api.js" */

const asItIs = { createHTML: (/** @type {string} */ markup) => markup };

/** @type {typeof asItIs} */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("drawing", asItIs) ?? asItIs;

let shown = "";

/** @param {string} svg */
export function element(svg) {
  return new DOMParser().parseFromString(policy.createHTML(svg), "image/svg+xml").documentElement;
}

/**
 * Lays the puzzle's lines and clues over the cells.
 * @param {Drawing} drawing
 */
export function show({ svg, margin }) {
  if (svg === shown) return;
  shown = svg;
  byId("drawing").replaceChildren(element(svg));
  setProperties(byId("sheet"), { outside: margin });
}
