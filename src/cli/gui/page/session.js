// The game on show, and what the player is doing with it.

import * as api from "./api.js";
import * as board from "./board.js";
import * as clock from "./clock.js";
import * as coach from "./coach.js";
import { byId } from "./dom.js";
import { summaryOf } from "./game.js";
import { Lesson, digitsOf } from "./lesson.js";
import * as messages from "./messages.js";
import * as newGame from "./new-game.js";
import * as pad from "./pad.js";
import * as rules from "./rules.js";
import { checksEachMove } from "./settings.js";
import * as zoom from "./zoom.js";

/** @import { Game } from "./game.js" */

export class Session {
  #selected = 0;
  #isPencil = false;
  #isChecked = false;
  /** @type {Lesson | undefined} */
  #lesson;
  /** @type {AbortController | undefined} Of the request for a hint. */
  #asking;
  /** @type {coach.Message | undefined} */
  #notice;
  /** Each request needs the saved game from the one before, so they wait in line. */
  #line = Promise.resolve();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.view = game.view;
  }

  /**
   * Shows `game` in place of any other.
   * @param {Game} game
   * @param {coach.Message} [notice]
   */
  begin(game, notice) {
    return this.#attempt(() => {
      const { view } = (this.game = game);
      byId("title").textContent = summaryOf({ ...view, kinds: [] }).title;
      rules.state(view);
      board.build(view, (index) => {
        this.#selected = index;
        this.draw();
      });
      zoom.recall(view.symbols.length);
      pad.build(view, (digit) => this.act(this.moveFor(digit)));
      this.#selected = Math.max(0, view.cells.findIndex((cell) => cell.digit === 0));
      this.#forget();
      this.#show(notice);
    });
  }

  /** Shows what another window has done. */
  follow() {
    this.#attempt(async () => {
      await this.game.catchUp();
      if (this.game.view.game !== this.view.game) this.#show();
    });
  }

  /** @param {string} action A move, "undo" or "redo". */
  act(action) {
    this.#attempt(() => this.#play(action, action === "undo" || action === "redo"));
  }

  /**
   * @param {number} digit
   * @param {boolean} asMark
   */
  moveFor(digit, asMark = false) {
    return `${board.nameOf(this.view, this.#selected)}${asMark || this.#isPencil ? "~" : "="}${digit}`;
  }

  erase() {
    this.act(`${board.nameOf(this.view, this.#selected)}=0`);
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
    board.reveal(this.#selected);
  }

  /** @param {number} steps */
  zoom(steps) {
    zoom.by(steps);
    board.centre(this.#selected);
    board.revealStage(this.#lesson?.stage(this.view));
  }

  togglePencil() {
    this.#isPencil = !this.#isPencil;
    this.draw();
  }

  /** Marks the wrong entries and goes to the first or, if they are marked already, to the next. */
  check() {
    this.#attempt(() => {
      const wrong = messages.wrongCells(this.view);
      const next = wrong.find((index) => this.#isChecked && index > this.#selected) ?? wrong[0];
      this.#forget();
      this.#isChecked = true;
      this.draw();
      if (next !== undefined) this.#goTo(next);
    });
  }

  /** Shows the next stage of the hint or, after the last, makes its move. */
  advanceHint() {
    this.#attempt(async () => {
      if (this.#lesson?.move) await this.#play(this.#lesson.move, true);
      else if (this.#lesson) this.#turnTo(this.#lesson.at + 1);
      // A hint may take seconds, and moves must not wait for it.
      else if (!this.view.won && !this.#asking) void this.#askForHint();
    });
  }

  dismiss() {
    this.#forget();
    this.draw();
  }

  draw() {
    const { view } = this;
    const showsWrong = this.#isChecked || checksEachMove();
    board.draw(view, { selected: this.#selected, stage: this.#lesson?.stage(view), showsWrong });
    pad.draw(view, this.#selected, this.#isPencil);
    coach.say(this.#message());
    byId("left").textContent = summaryOf(view).progress;
    byId("pencil").ariaPressed = `${this.#isPencil}`;
    byId("undo").ariaDisabled = `${!view.canUndo}`;
    byId("redo").ariaDisabled = `${!view.canRedo}`;
    for (const id of ["erase", "mark-all", "hint", "check"]) byId(id).ariaDisabled = `${view.won}`;
    this.tick();
  }

  tick() {
    clock.run(!this.view.won && !document.hidden);
    byId("clock").textContent = clock.reading(this.game.kept);
    byId("unsafe").hidden = this.game.isSafe;
  }

  /**
   * @param {string} action
   * @param {boolean} isElsewhere Whether it changes a cell that the player did not point at.
   */
  async #play(action, isElsewhere) {
    await this.game.play(action).finally(() => this.#show());
    const { touched } = this.view;
    if (touched !== null && isElsewhere) this.#goTo(touched);
    else if (touched !== null) board.reveal(this.#selected);
    byId("spoken").textContent = board.describe(touched ?? this.#selected);
  }

  /**
   * A hint rests on the digits alone, so it stays while only marks change.
   * @param {coach.Message} [notice]
   */
  #show(notice) {
    if (digitsOf(this.game.view) !== digitsOf(this.view)) this.#forget();
    [this.view, this.#notice, this.#isChecked] = [this.game.view, notice, false];
    this.draw();
  }

  /** @param {number} index */
  #goTo(index) {
    this.#selected = index;
    this.draw();
    if (board.hasFocus()) board.focus(index);
    board.reveal(index);
  }

  async #askForHint() {
    const { signal } = (this.#asking = new AbortController());
    const waiting = { ...messages.THINKING, actions: { Cancel: () => this.dismiss() } };
    const ask = async () => {
      const hint = await api.hint(this.view.game, signal);
      this.#forget();
      this.#lesson = new Lesson(hint, this.view);
      this.#turnTo(0);
    };
    await this.#patiently(ask, waiting, signal);
    if (this.#asking?.signal === signal) this.#asking = undefined;
  }

  /** @param {number} at */
  #turnTo(at) {
    if (!this.#lesson) return;
    [this.#lesson.at, this.#notice] = [at, undefined];
    this.draw();
    board.revealStage(this.#lesson.stage(this.view));
  }

  /** @returns {coach.Message} */
  #message() {
    const { view } = this;
    if (this.#notice) return this.#notice;
    if (view.won) return { ...messages.won(this.game.kept), actions: { "Play another": newGame.open } };
    const taught = this.#lesson?.message({
      advance: () => this.advanceHint(),
      turnTo: (at) => this.#turnTo(at),
      close: () => this.dismiss(),
    });
    const isJudged = this.#isChecked || (checksEachMove() && messages.wrongCells(view).length > 0);
    return taught ?? (isJudged ? messages.verdict(view) : messages.remark(view, this.#selected, this.#isPencil));
  }

  #forget() {
    this.#asking?.abort();
    this.#lesson = this.#asking = this.#notice = undefined;
    this.#isChecked = false;
  }

  /** @param {() => void | Promise<void>} task */
  #attempt(task) {
    return (this.#line = this.#line.then(() => this.#patiently(task, messages.WAITING)));
  }

  /**
   * Shows `waiting` over any other notice while the task is slow, and its trouble until the player's next move.
   * @param {() => void | Promise<void>} task
   * @param {coach.Message} waiting
   * @param {AbortSignal} [signal]
   */
  async #patiently(task, waiting, signal) {
    const tell = (/** @type {coach.Message | undefined} */ notice) => {
      this.#notice = notice;
      this.draw();
    };
    const covered = this.#notice;
    const timer = setTimeout(tell, messages.PATIENCE_MS, waiting);
    try {
      await task();
    } catch (error) {
      if (!signal?.aborted) tell(messages.trouble(error));
    }
    clearTimeout(timer);
    if (this.#notice === waiting) tell(covered);
  }
}
