// Drawing the grid.

import * as chain from "./chain.js";
import * as coach from "./coach.js";
import { byId, make, setProperties } from "./dom.js";
import * as drawing from "./drawing.js";
import { LARGEST_WITH_PLACES, pencilled } from "./marks.js";
import { describeCells } from "./rules.js";

/** @import { Cell, Stage, View } from "./api.js" */

/**
 * @typedef {object} Emphasis
 * @property {number} selected
 * @property {Stage | undefined} stage The stage of a hint that is on show.
 * @property {boolean} showsWrong
 */

const board = byId("board");

/** @type {HTMLElement[]} */
let cells = [];

/**
 * What each cell holds, since redrawing 625 cells of marks for every key would be slow.
 * @type {WeakMap<HTMLElement, string>}
 */
const drawn = new WeakMap();

/**
 * @param {View} view
 * @param {number} index
 */
export function placeOf(view, index) {
  const side = view.symbols.length;
  return { row: Math.floor(index / side) + 1, column: (index % side) + 1 };
}

/**
 * As in r4c2.
 * @param {View} view
 * @param {number} index
 */
export function nameOf(view, index) {
  const { row, column } = placeOf(view, index);
  return `r${row}c${column}`;
}

/**
 * Makes the empty cells of a new game.
 * @param {View} view
 * @param {(index: number) => void} onSelect
 */
export function build(view, onSelect) {
  const side = view.symbols.length;
  /** @param {(at: number) => HTMLElement} each */
  const line = (each) => view.symbols.map((_, at) => each(at));
  cells = view.cells.map((_, index) => {
    const cell = make("div", { role: "gridcell", tabindex: "-1" });
    cell.addEventListener("focus", () => onSelect(index));
    cell.addEventListener("click", () => cell.focus());
    return cell;
  });
  board.replaceChildren(...line((at) => make("div", { role: "row" }, ...cells.slice(at * side, (at + 1) * side))));
  for (const ruler of ["rows", "columns"]) byId(ruler).replaceChildren(...line((at) => make("span", {}, `${at + 1}`)));
  setProperties(byId("sheet"), { side });
  byId("sheet").classList.toggle("caged", view.kinds.includes("killer"));
  byId("sheet").classList.toggle("jigsaw", view.kinds.includes("jigsaw"));
  document.body.classList.toggle("large", side > LARGEST_WITH_PLACES);
}

/** @param {number} index */
export const focus = (index) => cells[index]?.focus({ preventScroll: true });

export const focusSelected = () => focus(cells.findIndex((cell) => cell.tabIndex === 0));

/**
 * When the dialog closes, the keyboard is back with the grid, not with a button that Space would press again.
 * @param {HTMLDialogElement} dialog
 */
export function coverWith(dialog) {
  focusSelected();
  dialog.showModal();
}

export const hasFocus = () => board.contains(document.activeElement);

/** @param {number} index */
export function reveal(index) {
  coach.makeWay();
  cells[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Brings as much of a hint's stage into view as there is room for, its start above all.
 * @param {Stage | undefined} stage
 */
export function revealStage(stage) {
  const shown = stage?.pattern.length ? stage.pattern : (stage?.region ?? []);
  for (const index of [...shown.toReversed(), stage?.placed?.[0] ?? stage?.chain?.claims[0]?.[0] ?? -1]) reveal(index);
}

/**
 * Scrolls a cell to the middle of the frame.
 * @param {number} index
 */
export function centre(index) {
  const [cell, frame] = [cells[index]?.getBoundingClientRect(), byId("frame").getBoundingClientRect()];
  if (!cell) return;
  const [across, down] = [cell.width - frame.width, cell.height - frame.height];
  byId("frame").scrollBy(cell.x - frame.x + across / 2, cell.y - frame.y + down / 2);
  reveal(index);
}

/** @param {number} index */
export const describe = (index) => cells[index]?.ariaLabel ?? "";

/**
 * @param {View} view
 * @param {Emphasis} emphasis
 */
export function draw(view, emphasis) {
  board.classList.toggle("won", view.won);
  drawing.show(view.drawing);
  const descriptions = describeCells(view);
  view.cells.forEach((cell, index) => {
    const element = cells[index];
    if (!element) return;
    const traits = traitsOf(view, cell, index, emphasis);
    const names = Object.entries(traits).flatMap(([name, applies]) => (applies ? [name] : []));
    element.className = ["cell", ...names].join(" ");
    element.tabIndex = traits.selected ? 0 : -1;
    element.ariaSelected = `${traits.selected}`;
    element.ariaReadOnly = `${cell.given}`;
    element.ariaLabel = spoken(view, cell, index, traits);
    element.ariaDescription = descriptions[index] || null;
    fill(element, view, contentOf(view, cell, index, emphasis));
  });
  chain.draw(emphasis.stage?.chain, cells);
}

/**
 * @param {View} view
 * @param {Cell} cell
 * @param {number} index
 * @param {Emphasis} emphasis
 */
function traitsOf(view, cell, index, { selected, stage, showsWrong }) {
  const [here, there] = [placeOf(view, index), placeOf(view, selected)];
  const other = view.cells[selected];
  const sharesBox = cell.box !== null && cell.box === other?.box;
  return {
    given: cell.given,
    selected: index === selected,
    // A hint has the colours to itself.
    peer: !stage && (here.row === there.row || here.column === there.column || sharesBox),
    same: !stage && cell.digit !== 0 && cell.digit === other?.digit,
    clash: cell.clash,
    wrong: cell.wrong && showsWrong,
    region: stage?.region.includes(index),
    pattern: stage?.pattern.includes(index),
    offered: stage?.placed?.[0] === index,
  };
}

/**
 * @param {View} view
 * @param {Cell} cell
 * @param {number} index
 * @param {ReturnType<typeof traitsOf>} traits
 */
function spoken(view, cell, index, traits) {
  const { row, column } = placeOf(view, index);
  const parts = [
    `Row ${row}, column ${column}: ${view.symbols[cell.digit - 1] ?? "empty"}`,
    cell.given && "given",
    cell.marks.length > 0 && `marks ${cell.marks.map((digit) => view.symbols[digit - 1]).join(" ")}`,
    traits.clash && "clashes",
    traits.wrong && "wrong",
    traits.pattern && "part of the hint",
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * The digit to draw, and each mark with its class.
 * @param {View} view
 * @param {Cell} cell
 * @param {number} index
 * @param {Emphasis} emphasis
 */
function contentOf(view, cell, index, { selected, stage }) {
  /** @type {[digit: number, name: string][]} */
  const named = chain.claimsIn(stage?.chain, index);
  for (const [at, digit] of stage?.ruledOut ?? []) if (at === index) named.push([digit, "ruled-out"]);
  const chosen = stage ? 0 : view.cells[selected]?.digit;
  for (const digit of cell.marks) named.push([digit, digit === chosen ? "same" : ""]);
  const marks = [...new Set(named.map(([digit]) => digit))]
    .sort((a, b) => a - b)
    .map((digit) => ({ digit, class: named.flatMap(([it, name]) => (it === digit ? [name] : [])).join(" ") }));
  return { digit: stage?.placed?.[0] === index ? stage.placed[1] : cell.digit, marks };
}

/**
 * @param {HTMLElement} element
 * @param {View} view
 * @param {ReturnType<typeof contentOf>} content
 */
function fill(element, view, content) {
  const signature = JSON.stringify(content);
  if (drawn.get(element) === signature) return;
  drawn.set(element, signature);
  const { digit, marks } = content;
  element.replaceChildren(view.symbols[digit - 1] ?? (marks.length > 0 ? pencilled(view.symbols, marks) : ""));
}
