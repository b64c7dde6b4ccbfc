// The buttons that enter digits.

import { byId, make, setProperties } from "./dom.js";

/** @import { View } from "./api.js" */

/** The most buttons that a row has room for on a phone. */
const WIDEST_ROW = 9;

const pad = byId("pad");

/**
 * @param {View} view
 * @param {(digit: number) => void} onPress
 */
export function build(view, onPress) {
  const side = view.symbols.length;
  const buttons = view.symbols.map((symbol, at) => {
    const button = make("button", { "aria-label": symbol }, symbol, make("small"));
    button.addEventListener("click", () => onPress(at + 1));
    return button;
  });
  pad.replaceChildren(...buttons);
  setProperties(pad, {
    "across-wide": side === 4 ? 4 : Math.ceil(Math.sqrt(side)),
    "across-narrow": Math.ceil(side / Math.ceil(side / WIDEST_ROW)),
  });
}

/**
 * Shows how many of each digit are missing and, under the pencil, which the selected cell has marked.
 * @param {View} view
 * @param {number} selected
 * @param {boolean} isPencil
 */
export function draw(view, selected, isPencil) {
  pad.classList.toggle("pencil", isPencil);
  pad.querySelectorAll("button").forEach((button, at) => {
    const missing = view.symbols.length - view.cells.filter((cell) => cell.digit === at + 1).length;
    button.classList.toggle("spent", missing <= 0);
    button.ariaPressed = isPencil ? `${view.cells[selected]?.marks.includes(at + 1)}` : null;
    button.querySelector("small")?.replaceChildren(missing > 0 ? `${missing} left` : "done");
  });
}
