// The pencil marks of a cell.

import { make, setProperties } from "./dom.js";

/** @typedef {{digit: number, class: string}} Mark */

/** Above this side, a place for each pencil mark would be too small to read. */
export const LARGEST_WITH_PLACES = 12;

/** The width of a place in ems, by the length of the longest symbol. Numbers need a gap to be told apart. */
const widthFor = (/** @type {number} */ length) => (length === 1 ? 0.85 : 1.5);

/**
 * @param {string[]} symbols
 * @param {Mark[]} marks
 */
export function pencilled(symbols, marks) {
  const isPacked = symbols.length > LARGEST_WITH_PLACES;
  const places = isPacked ? marks.length : symbols.length;
  const width = widthFor(symbols.at(-1)?.length ?? 1);
  const across = Math.min(places, Math.ceil(Math.sqrt(width > 1 ? places / width : Math.max(places, 9))));
  const holder = make("div", { class: isPacked ? "marks packed" : "marks" });
  setProperties(holder, { across, down: Math.ceil(places / across), width });
  for (const { digit, class: name } of marks) {
    const mark = make("span", { class: name, "data-digit": `${digit}` }, symbols[digit - 1] ?? "");
    if (!isPacked) mark.style.gridArea = `${Math.ceil(digit / across)} / ${((digit - 1) % across) + 1}`;
    holder.append(mark);
  }
  return holder;
}
