// Drawing the grid.

import { byId, make, setProperties } from "./dom.js";
import * as drawing from "./drawing.js";
import { describeCells } from "./rules.js";

/** @import { Cell, Stage, View } from "./api.js" */

/**
 * @typedef {object} Emphasis
 * @property {number} selected
 * @property {Stage | undefined} stage The stage of a hint that is on show.
 * @property {boolean} showsWrong
 */

/** Above this side, a place for each pencil mark would be too small to read. */
const LARGEST_WITH_PLACES = 12;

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
export const focus = (index) => cells[index]?.focus();

export const focusSelected = () => cells.find((cell) => cell.tabIndex === 0)?.focus();

export const hasFocus = () => board.contains(document.activeElement);

/** @param {number} index */
export const reveal = (index) => cells[index]?.scrollIntoView({ block: "nearest", inline: "nearest" });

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
  const ruledOut = stage?.ruledOut.filter(([at]) => at === index).map(([, digit]) => digit) ?? [];
  const chosen = stage ? 0 : view.cells[selected]?.digit;
  const marks = [...new Set([...cell.marks, ...ruledOut])]
    .sort((a, b) => a - b)
    .map((digit) => ({ digit, class: ruledOut.includes(digit) ? "ruled-out" : digit === chosen ? "same" : "" }));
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
  element.replaceChildren(view.symbols[digit - 1] ?? (marks.length > 0 ? pencilled(view, marks) : ""));
}

/**
 * @param {View} view
 * @param {ReturnType<typeof contentOf>["marks"]} marks
 */
function pencilled(view, marks) {
  const isPacked = view.symbols.length > LARGEST_WITH_PLACES;
  const places = isPacked ? marks.length : view.symbols.length;
  const across = Math.max(3, Math.ceil(Math.sqrt(places)));
  const holder = make("div", { class: isPacked ? "marks packed" : "marks" });
  setProperties(holder, { across, down: Math.ceil(places / across) });
  for (const { digit, class: name } of marks) {
    const mark = make("span", { class: name }, view.symbols[digit - 1] ?? "");
    if (!isPacked) mark.style.gridArea = `${Math.ceil(digit / across)} / ${((digit - 1) % across) + 1}`;
    holder.append(mark);
  }
  return holder;
}
