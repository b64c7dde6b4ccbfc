// The arrows of a chain, from mark to mark. Lengths are in cells.

import { byId, find } from "./dom.js";

/** @import { Chain } from "./api.js" */
/** @typedef {{x: number, y: number}} Point */

/** How far an arrow keeps from the middle of a mark. */
const CLEARANCE = 0.17;

/** An arrow bows, so that two along one line do not hide each other, and one within a cell shows at all. */
const BOW = { least: 0.22, share: 0.09 };

const arrows = find("arrows", SVGGElement);

/**
 * The classes of the mark `digit` in a cell. It may be both placed and denied: that is a contradiction.
 * @param {Chain | null | undefined} chain
 * @param {number} index
 * @returns {[digit: number, name: string][]}
 */
export function claimsIn(chain, index) {
  return (chain?.claims ?? []).flatMap(([cell, digit, holds], at) =>
    cell === index ? [[digit, `${holds ? "holds" : "denied"}${at === 0 ? " supposed" : ""}`]] : [],
  );
}

/**
 * @param {Chain | null | undefined} chain
 * @param {HTMLElement[]} cells With the chain's marks in them.
 */
export function draw(chain, cells) {
  arrows.replaceChildren();
  if (!chain) return;
  const [side, frame] = [Math.sqrt(cells.length), byId("board").getBoundingClientRect()];
  arrows.ownerSVGElement?.setAttribute("viewBox", `0 0 ${side} ${side}`);
  const points = chain.claims.map(([index, digit]) => {
    const mark = cells[index]?.querySelector(`[data-digit="${digit}"]`) ?? cells[index];
    const { x, y, width, height } = mark?.getBoundingClientRect() ?? frame;
    const scale = side / frame.width;
    return { x: (x + width / 2 - frame.x) * scale, y: (y + height / 2 - frame.y) * scale };
  });
  for (const [from, to] of chain.links) {
    const [start, end] = [points[from], points[to]];
    if (!start || !end || distance(start, end) === 0) continue;
    const arrow = document.createElementNS("http://www.w3.org/2000/svg", "path");
    arrow.setAttribute("class", chain.claims[to]?.[2] ? "holds" : "denied");
    arrow.setAttribute("d", curve(start, end, side / 2));
    arrows.append(arrow);
  }
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** @type {(start: Point, end: Point, middle: number) => string} */
function curve(start, end, middle) {
  const [across, down] = [end.x - start.x, end.y - start.y];
  // Towards the middle of the grid, so as not to leave it.
  const way = down * (middle - start.x) > across * (middle - start.y) ? 1 : -1;
  const bow = way * (BOW.share + BOW.least / distance(start, end));
  const bend = { x: start.x + across / 2 + down * bow, y: start.y + down / 2 - across * bow };
  const clear = (/** @type {Point} */ mark) => {
    const share = CLEARANCE / distance(mark, bend);
    return `${mark.x + (bend.x - mark.x) * share} ${mark.y + (bend.y - mark.y) * share}`;
  };
  return `M${clear(start)}Q${bend.x} ${bend.y} ${clear(end)}`;
}
