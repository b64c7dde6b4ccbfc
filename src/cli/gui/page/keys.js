// The keyboard. Letters are digits in the larger grids, so no shortcut is a bare letter.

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
};

/** @type {{text: string, timer: number, finish: () => void} | undefined} */
let halfTyped;

/**
 * @param {KeyboardEvent} event
 * @param {Session} session
 */
export function press(event, session) {
  const isOnControl = event.target instanceof Element && event.target.matches("button, input, summary");
  const pressesControl = event.key === " " && isOnControl;
  if (pressesControl || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.ctrlKey || event.metaKey ? retrace(event, session) : type(event, session)) event.preventDefault();
}

/**
 * @param {KeyboardEvent} event
 * @param {Session} session
 */
function retrace(event, session) {
  const action = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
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
  const bare = BARE[event.key];
  if (bare) {
    finishTyping();
    bare(session);
    return true;
  }
  // Shift turns 1 into ! on some keyboards, and is needed for 1 on others.
  const isFigure = /^\d$/.test(event.key);
  const figure = event.shiftKey && !isFigure ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
  return spell(figure ?? event.key.toUpperCase(), event.shiftKey && !isFigure, session);
}

/**
 * Takes one character of a digit's symbol.
 * @param {string} character
 * @param {boolean} asMark
 * @param {Session} session
 */
function spell(character, asMark, session) {
  const { symbols } = session.view;
  if (!symbols.includes(halfTyped?.text + character)) finishTyping();
  const text = (halfTyped?.text ?? "") + character;
  clearTimeout(halfTyped?.timer);
  halfTyped = undefined;
  if (!symbols.includes(text)) return false;
  const move = session.moveFor(symbols.indexOf(text) + 1, asMark);
  if (symbols.some((symbol) => symbol !== text && symbol.startsWith(text))) {
    halfTyped = { text, timer: window.setTimeout(finishTyping, WAIT_MS), finish: () => session.act(move) };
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
