// The keyboard. Letters are digits in the larger grids, so no shortcut is a bare letter.

import * as board from "./board.js";

/** @import { Session } from "./session.js" */

/** How long a 1 or a 2 waits for a second figure, where digits are spelled 1 to 25. */
const WAIT_MS = 600;

/** @type {Record<string, (session: Session) => void>} */
const BARE = {
  ArrowUp: (session) => session.step(-1, 0),
  ArrowDown: (session) => session.step(1, 0),
  ArrowLeft: (session) => session.step(0, -1),
  ArrowRight: (session) => session.step(0, 1),
  Home: (session) => session.step(0, -Infinity),
  End: (session) => session.step(0, Infinity),
  Backspace: (session) => session.erase(),
  Delete: (session) => session.erase(),
  Escape: (session) => session.dismiss(),
  " ": (session) => session.togglePencil(),
  "?": (session) => session.advanceHint(),
  "+": (session) => session.zoom(1),
  "=": (session) => session.zoom(1),
  "-": (session) => session.zoom(-1),
};

/** @type {{text: string, asMark: boolean, timer: number, finish: () => void} | undefined} */
let halfTyped;

/** Whether the keyboard brought the focus to a control. One that was only clicked has no claim on Space. */
let reached = false;

/** @param {Session} session */
export function listen(session) {
  addEventListener("keydown", (event) => press(event, session));
  addEventListener("pointerdown", () => {
    finishTyping();
    reached = false;
  });
  addEventListener("focusin", ({ target }) => {
    finishTyping();
    reached = target instanceof Element && target.matches(":is(button, input, summary):focus-visible");
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {Session} session
 */
function press(event, session) {
  if (event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === " " && !(board.hasFocus() || event.target === document.body)) {
    if (reached) return;
    board.focusSelected();
  }
  if (event.ctrlKey || event.metaKey ? retrace(event, session) : type(event, session)) event.preventDefault();
}

/**
 * What a key stands for in any layout. A figure's key gives the figure with or without Shift, though a French one
 * types & and an American one !. A key of another script has the letter of its place on an American keyboard.
 * @param {KeyboardEvent} event
 */
function meaningOf({ key, code, shiftKey }) {
  if (/^[\da-z]$/i.test(key)) return key.toUpperCase();
  if (code.startsWith("Digit") || (shiftKey && /^Numpad\d/.test(code))) return code.slice(-1);
  if (code.startsWith("Key") && /^[\p{L}\p{M}]+$/u.test(key) && !/^[a-z]/i.test(key)) return code.slice(-1);
  if (key in BARE) return key;
  // Some layouts have these signs on a figure's key, so their American places serve too.
  return (shiftKey ? { Slash: "?", Equal: "+" }[code] : { Minus: "-", Equal: "+" }[code]) ?? key;
}

/**
 * @param {KeyboardEvent} event
 * @param {Session} session
 */
function retrace(event, session) {
  const action = { Z: event.shiftKey ? "redo" : "undo", Y: "redo" }[meaningOf(event)];
  if (!action) return false;
  finishTyping();
  session.act(action);
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @param {Session} session
 */
function type(event, session) {
  const meaning = meaningOf(event);
  const bare = BARE[meaning];
  if (!bare) return meaning.length === 1 && spell(meaning, event.shiftKey, session);
  finishTyping();
  bare(session);
  return true;
}

/**
 * Takes one character of a digit's symbol.
 * @param {string} character
 * @param {boolean} asMark
 * @param {Session} session
 */
function spell(character, asMark, session) {
  const { symbols } = session.view;
  if (halfTyped?.asMark !== asMark || !symbols.includes(halfTyped.text + character)) finishTyping();
  const text = (halfTyped?.text ?? "") + character;
  clearTimeout(halfTyped?.timer);
  halfTyped = undefined;
  if (!symbols.includes(text)) return false;
  const move = session.moveFor(symbols.indexOf(text) + 1, asMark);
  if (symbols.some((symbol) => symbol !== text && symbol.startsWith(text))) {
    halfTyped = { text, asMark, timer: window.setTimeout(finishTyping, WAIT_MS), finish: () => session.act(move) };
  } else {
    session.act(move);
  }
  return true;
}

function finishTyping() {
  clearTimeout(halfTyped?.timer);
  halfTyped?.finish();
  halfTyped = undefined;
}
