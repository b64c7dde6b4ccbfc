// A game, whose rules the server applies. A move is kept before it is shown.

import * as api from "./api.js";
import * as clock from "./clock.js";
import { capitalised } from "./dom.js";
import * as shelf from "./shelf.js";

const SOLVED = "Solved";
const AFTER_WINNING = ["undo", "redo", "restart"];

export class Game {
  /** Whether it will outlast this page. */
  isSafe = true;
  #kept;

  /**
   * @param {api.View} view
   * @param {shelf.Kept} kept
   */
  constructor(view, kept) {
    this.view = view;
    // The server knows better than a stored copy what the game is, so this one counts as newer.
    this.#kept = clock.withTime({ ...kept, ...summaryOf(view), seen: kept.seen + 1 }, clock.timeOf(kept));
  }

  /** @param {shelf.Kept} kept */
  static async resume(kept) {
    return new Game(await api.open(kept.game), kept);
  }

  /**
   * The game of this puzzle that is not yet solved, or else a new one.
   * @param {api.View} view
   */
  static async of(view) {
    const begun = (await shelf.all()).find((it) => it.puzzle === view.puzzle && it.progress !== SOLVED);
    const resumed = begun && (await Game.resume(begun).catch(() => undefined));
    if (resumed) resumed.view.warning = view.warning;
    return resumed ?? new Game(view, shelf.draft({}));
  }

  /** Its time runs on, and another window may have moved. */
  get kept() {
    return clock.stamped(shelf.newestOf(this.#kept));
  }

  /** Takes up what other windows have done. */
  async catchUp() {
    await shelf.share(this.#kept);
    const { game } = this.kept;
    if (game !== this.view.game) this.view = await api.open(game);
  }

  /**
   * @param {string} action A move, "undo" or "redo".
   * @returns {Promise<void>}
   */
  async play(action) {
    const before = this.view;
    const view = before.won && !AFTER_WINNING.includes(action) ? undefined : await api.play(before.game, action);
    // Another window may have moved, even while the server was answering. This move then comes after that one.
    await this.catchUp();
    if (this.view !== before) return this.play(action);
    if (!view) return;
    const { kept } = this;
    const after = { ...kept, ...summaryOf(view), moved: Math.max(Date.now(), kept.moved + 1) };
    await this.keep(action === "restart" ? clock.withTime(after, 0) : after);
    this.view = view;
  }

  async keep(kept = this.kept) {
    this.isSafe = await shelf.share(kept);
  }
}

/** @param {api.View} view */
export function summaryOf(view) {
  const { game, puzzle, restarts, cells, won } = view;
  const [side, givens] = [view.symbols.length, cells.filter((cell) => cell.given).length];
  const level = view.difficulty ?? (givens === 1 ? "1 given" : `${givens} givens`);
  const title = [`${side}×${side}`, capitalised(level), view.kinds.join(", ")].filter(Boolean).join(" · ");
  const progress = won ? SOLVED : `${cells.filter((cell) => cell.digit === 0).length} to fill`;
  return { game, puzzle, restarts, title, progress, underWay: (view.canUndo || view.canRedo) && !won };
}

/** @param {shelf.Kept} kept */
export const progressOf = (kept) => `${kept.progress}, ${clock.reading(kept)}`;
