// A hint, and the stage of it that is on show.

/** @import { Hint, Stage, View } from "./api.js" */
/** @import { Message } from "./coach.js" */

/** @param {View} view */
export const digitsOf = (view) => view.cells.map((cell) => cell.digit).join();

export class Lesson {
  at = 0;
  #hint;
  #start;

  /**
   * @param {Hint} hint
   * @param {View} view
   */
  constructor(hint, view) {
    this.#hint = hint;
    this.#start = view;
  }

  /** The move, once every stage has been seen. */
  get move() {
    return this.at === this.#hint.stages.length - 1 ? this.#hint.action : undefined;
  }

  /**
   * The stage, without the marks that the player has rubbed out as it says.
   * @param {View} view
   * @returns {Stage | undefined}
   */
  stage(view) {
    const stage = this.#hint.stages[this.at];
    /** @param {[number, number]} mark */
    const stays = ([cell, digit]) =>
      view.cells[cell]?.marks.includes(digit) || !this.#start.cells[cell]?.marks.includes(digit);
    return stage && { ...stage, ruledOut: stage.ruledOut.filter(stays) };
  }

  /**
   * @param {{advance: () => void, turnTo: (at: number) => void, close: () => void}} controls
   * @returns {Message | undefined}
   */
  message({ advance, turnTo, close }) {
    const [at, { stages, brink }] = [this.at, this.#hint];
    const stage = stages[at];
    if (!stage) return undefined;
    const actions = {
      [this.move ? (stage.placed ? "Fill it in" : "Erase it") : "Tell me more"]: advance,
      ...(at > 0 && { Back: () => turnTo(at - 1) }),
      ...(at + 1 < brink && { Skip: () => turnTo(brink) }),
      Close: close,
    };
    const title = `${stage.title} · ${at + 1} of ${stages.length}`;
    return { tone: "hint", title, text: stage.text, chain: stage.chain?.words, actions };
  }
}
