// The rules in words: beside the grid, and cell by cell for those who cannot see the drawing.

import { byId, make, sentence } from "./dom.js";
import * as drawing from "./drawing.js";

/** @import { View } from "./api.js" */

/** @param {View} view */
export function state(view) {
  // The usual rule is left to the coach, since room above the grid is scarce on a phone.
  const unusual = view.rules.filter(({ title }) => title !== "Sudoku");
  const items = unusual.map(({ title, text }) => make("li", {}, make("b", {}, `${title}:`), ` ${text}`));
  const key = view.drawing.key.flatMap(([sample, words]) => {
    // What is stated above needs only its name beside its sample.
    const name = words.replace(/:.*/, "");
    if (sample) return [make("li", {}, drawing.element(sample), name)];
    const isStated = unusual.some(({ title, text }) => title.startsWith(name) || text === words);
    return isStated ? [] : [make("li", {}, words)];
  });
  byId("rule-list").replaceChildren(...items, ...key);
  byId("rules").hidden = unusual.length === 0;
}

/**
 * For each cell: its region in a jigsaw, the rules that it breaks, and the clues that it is part of.
 * @param {View} view
 */
export function describeCells(view) {
  const isJigsaw = view.kinds.includes("jigsaw");
  const clues = view.rules.flatMap(({ title, clues }) => clues.map((it) => ({ ...it, text: `${title}: ${it.text}` })));
  const parts = view.cells.map(({ box }) => (isJigsaw && box !== null ? [`Region ${box + 1}.`] : []));
  for (const { text, cells } of [...view.breaches, ...clues]) {
    for (const index of new Set(cells)) parts[index]?.push(sentence(text));
  }
  return parts.map((sentences) => sentences.join(" "));
}
