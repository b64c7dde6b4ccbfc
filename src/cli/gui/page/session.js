// The game on show, and what the player is doing with it. The server applies the rules.

import * as api from "./api.js";
import * as board from "./board.js";
import * as clock from "./clock.js";
import * as coach from "./coach.js";
import { byId, capitalised, inWords } from "./dom.js";
import * as newGame from "./new-game.js";
import * as pad from "./pad.js";
import * as rules from "./rules.js";
import { checksEachMove } from "./settings.js";

export class Session {
  #selected = 0;
  #isPencil = false;
  #isChecked = false;
  /** @type {(api.Hint & {at: number}) | undefined} */
  #hint;
  /** @type {coach.Message | undefined} */
  #notice;
  /** Each request needs the saved game from the one before, so they wait in line. */
  #line = Promise.resolve();

  /** @param {api.View} view */
  constructor(view) {
    this.view = view;
    this.#begin(view);
  }

  /**
   * Replaces the game with the one that `fetch` gets.
   * @param {() => Promise<api.View>} fetch
   */
  replace(fetch) {
    return this.#inTurn(async () => this.#begin(await fetch()));
  }

  /** @param {string} game The saved game, as another tab has just left it. */
  follow(game) {
    this.#attempt(async () => this.#begin(await api.open(game)));
  }

  /** @param {string} action A move, "undo" or "redo". */
  act(action) {
    this.#attempt(async () => {
      if (this.view.won && action !== "undo" && action !== "restart") return;
      const view = await api.play(this.view.game, action);
      if (action === "undo" || action === "redo") return this.#jump(view);
      this.#show(view);
      byId("spoken").textContent = board.describe(view.touched ?? this.#selected);
    });
  }

  /**
   * @param {number} digit
   * @param {boolean} asMark
   */
  moveFor(digit, asMark = false) {
    return `${this.#cellName(this.#selected)}${asMark || this.#isPencil ? "~" : "="}${digit}`;
  }

  erase() {
    this.act(`${this.#cellName(this.#selected)}=0`);
  }

  /**
   * Moves the selection, stopping at the edge.
   * @param {number} down
   * @param {number} right
   */
  step(down, right) {
    const side = this.view.symbols.length;
    const { row, column } = board.placeOf(this.view, this.#selected);
    const inside = (/** @type {number} */ line) => Math.min(Math.max(line, 1), side) - 1;
    board.focus(inside(row + down) * side + inside(column + right));
  }

  togglePencil() {
    this.#isPencil = !this.#isPencil;
    this.draw();
  }

  check() {
    this.#attempt(() => {
      this.#forget();
      this.#isChecked = true;
      this.draw();
    });
  }

  /** Shows the next stage of the hint or, after the last, makes its move. */
  advanceHint() {
    this.#attempt(async () => {
      if (this.view.won) return;
      if (this.#hint) return this.#turnTo(this.#hint.at + 1);
      this.#hint = { ...(await api.hint(this.view.game)), at: 0 };
      await this.#turnTo(0);
    });
  }

  dismiss() {
    this.#forget();
    this.draw();
  }

  /**
   * Shows trouble until the player's next move.
   * @param {unknown} error
   */
  complain(error) {
    const title = error instanceof api.Refused ? "That cannot be done" : "Something went wrong";
    this.#notice = { tone: "bad", title, text: inWords(error) };
    this.draw();
  }

  draw() {
    const { view } = this;
    const left = view.cells.filter((cell) => cell.digit === 0).length;
    const showsWrong = this.#isChecked || checksEachMove();
    board.draw(view, { selected: this.#selected, stage: this.#hint?.stages[this.#hint.at], showsWrong });
    pad.draw(view, this.#selected, this.#isPencil);
    coach.say(this.#message());
    byId("left").textContent = view.won ? "Solved" : `${left} to fill`;
    byId("pencil").ariaPressed = `${this.#isPencil}`;
    byId("undo").ariaDisabled = `${!view.canUndo}`;
    byId("redo").ariaDisabled = `${!view.canRedo}`;
    for (const id of ["erase", "mark-all", "hint", "check"]) byId(id).ariaDisabled = `${view.won}`;
  }

  /** @param {api.View} view */
  #begin(view) {
    const side = view.symbols.length;
    const givens = view.cells.filter((cell) => cell.given).length;
    const level = view.difficulty ?? (givens === 1 ? "1 given" : `${givens} givens`);
    byId("title").textContent = `${side}×${side} · ${capitalised(level)}`;
    rules.state(view);
    board.build(view, (index) => {
      this.#selected = index;
      this.draw();
    });
    pad.build(view, (digit) => this.act(this.moveFor(digit)));
    this.#selected = Math.max(0, view.cells.findIndex((cell) => cell.digit === 0));
    this.#show(view);
  }

  /** @param {api.View} view */
  #show(view) {
    this.view = view;
    clock.run(!view.won);
    this.dismiss();
  }

  /**
   * Shows a change to a cell that the player did not point at, and selects that cell.
   * @param {api.View} view
   */
  #jump(view) {
    this.#selected = view.touched ?? this.#selected;
    this.#show(view);
    if (board.hasFocus()) board.focus(this.#selected);
    else byId("spoken").textContent = board.describe(this.#selected);
    board.reveal(this.#selected);
  }

  /** @param {number} at */
  async #turnTo(at) {
    const hint = this.#hint;
    if (!hint) return;
    const stage = hint.stages[at];
    if (!stage) return this.#jump(await api.play(this.view.game, hint.action));
    hint.at = at;
    this.#notice = undefined;
    this.draw();
    board.reveal(stage.pattern[0] ?? stage.region[0] ?? this.#selected);
  }

  /** @returns {coach.Message} */
  #message() {
    const { view } = this;
    if (this.#notice) return this.#notice;
    if (view.won) {
      const text = `You solved the puzzle in ${clock.reading()}.`;
      return { tone: "good", title: "Congratulations!", text, actions: { "Play another": newGame.open } };
    }
    const hasWrong = view.cells.some((cell) => cell.wrong);
    const isJudged = this.#isChecked || (checksEachMove() && hasWrong);
    return this.#hintMessage() ?? (isJudged ? coach.verdict(view) : coach.remark(view, this.#selected, this.#isPencil));
  }

  /** @returns {coach.Message | undefined} */
  #hintMessage() {
    const stage = this.#hint?.stages[this.#hint.at];
    if (!this.#hint || !stage) return undefined;
    const [at, last] = [this.#hint.at, this.#hint.stages.length - 1];
    const actions = {
      [at < last ? "Tell me more" : stage.placed ? "Fill it in" : "Erase it"]: () => this.advanceHint(),
      ...(at + 2 < last && { Skip: () => this.#attempt(() => this.#turnTo(last)) }),
      Close: () => this.dismiss(),
    };
    return { tone: "hint", title: `${stage.title} · ${at + 1} of ${last + 1}`, text: stage.text, actions };
  }

  #forget() {
    this.#hint = this.#notice = undefined;
    this.#isChecked = false;
  }

  /** @param {number} index */
  #cellName(index) {
    const { row, column } = board.placeOf(this.view, index);
    return `r${row}c${column}`;
  }

  /** @param {() => void | Promise<void>} task */
  #attempt(task) {
    this.#inTurn(task).catch((error) => this.complain(error));
  }

  /** @param {() => void | Promise<void>} task */
  #inTurn(task) {
    const done = this.#line.then(task);
    this.#line = done.catch(() => {});
    return done;
  }
}
