// Opens the game, and connects the controls to it.

import * as api from "./api.js";
import * as board from "./board.js";
import * as clock from "./clock.js";
import * as coach from "./coach.js";
import { byId, inWords } from "./dom.js";
import { Game } from "./game.js";
import * as keys from "./keys.js";
import * as messages from "./messages.js";
import * as newGame from "./new-game.js";
import * as opening from "./opening.js";
import { Session } from "./session.js";
import * as settings from "./settings.js";
import * as shelf from "./shelf.js";

const TICK_MS = 250;

/** How much of the time played a crash may lose. */
const KEEP_EVERY_MS = 10_000;

/** @param {Session} session */
function connect(session) {
  const buttons = {
    undo: () => session.act("undo"),
    redo: () => session.act("redo"),
    erase: () => session.erase(),
    pencil: () => session.togglePencil(),
    "mark-all": () => session.act("mark-all"),
    hint: () => session.advanceHint(),
    check: () => session.check(),
    "zoom-in": () => session.zoom(1),
    "zoom-out": () => session.zoom(-1),
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  // A click on the panel leaves the keyboard with the grid.
  byId("panel").addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  keys.listen(session);

  for (const name of ["storage", "focus"]) addEventListener(name, () => session.follow());
  addEventListener("visibilitychange", () => (document.hidden ? session.game.keep() : session.follow()));
  setInterval(() => document.hidden || session.view.won || session.game.keep(), KEEP_EVERY_MS);
  setInterval(() => session.tick(), TICK_MS);
}

/** @type {Session | undefined} */
let session;

/**
 * Shows `game`, and offers to bring back the one that it replaces.
 * @param {Game} game
 * @param {shelf.Kept} [other]
 */
async function begin(game, other = session?.game.kept) {
  if (other) void shelf.share(other);
  clock.run(false);
  // Were it to wait for a slow disk, the player's keys would go to the game before.
  const settled = opening.settle(game);
  const isOffered = other?.underWay && other.id !== game.kept.id && !game.view.warning;
  if (!session) connect((session = new Session(game)));
  await session.begin(game, isOffered ? offerOf(other) : undefined);
  board.focusSelected();
  await settled;
  await shelf.tidy();
}

/** @param {shelf.Kept} kept */
function offerOf(kept) {
  const bringBack = () => Game.resume(shelf.newestOf(kept)).then(begin, (error) => coach.say(messages.trouble(error)));
  return { ...messages.replaced(kept), actions: { "Bring it back": bringBack, Close: () => session?.dismiss() } };
}

settings.setUp(() => session?.draw());
newGame.setUp({
  start: async (how, signal) => Game.of(await api.start(how, signal)),
  resume: Game.resume,
  begin,
  restart: () => session?.act("restart"),
  current: () => session?.game.kept.id,
});

const slow = setTimeout(coach.say, messages.PATIENCE_MS, messages.WAITING);
try {
  await begin(...(await opening.first().finally(() => clearTimeout(slow))));
} catch (error) {
  // A game that does not open stays on the shelf.
  const mayPass = !(error instanceof api.Refused);
  const actions = { ...(mayPass && { "Try again": () => location.reload() }), "Start another": newGame.open };
  coach.say({ tone: "bad", title: "The game did not open", text: inWords(error), actions });
}
