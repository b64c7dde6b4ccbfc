// Opens the game, and connects the controls to it.

import * as api from "./api.js";
import * as board from "./board.js";
import * as clock from "./clock.js";
import * as coach from "./coach.js";
import { byId, inWords } from "./dom.js";
import * as keys from "./keys.js";
import * as newGame from "./new-game.js";
import { Session } from "./session.js";
import * as settings from "./settings.js";
import * as store from "./store.js";

/** @param {Promise<api.View>} started */
async function afresh(started) {
  const view = await started;
  clock.set(0);
  return view;
}

/** The command line's puzzle if it is new to this browser, else the saved game, else a new one. */
async function openGame() {
  const [chosen, saved] = [await api.chosen(), store.load("game")];
  if (chosen !== null && (chosen !== store.load("chosen") || saved === null)) {
    store.save("chosen", chosen);
    store.save("game", chosen);
    return afresh(api.open(chosen));
  }
  return saved === null ? afresh(api.start({ size: 9, difficulty: "medium" })) : api.open(saved);
}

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
  };
  for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);
  // A click on the panel leaves the keyboard with the grid.
  byId("panel").addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
  });
  addEventListener("keydown", (event) => keys.press(event, session));
  store.watch("game", (game) => session.follow(game));
}

/** @type {Session | undefined} */
let session;

/** @param {() => Promise<api.View>} fetch */
async function begin(fetch) {
  if (session) return session.replace(fetch);
  session = new Session(await fetch());
  connect(session);
}

settings.setUp(() => session?.draw());
newGame.setUp(
  async (how) => {
    await begin(() => afresh(api.start(how)));
    newGame.close();
    board.focusSelected();
  },
  () => session?.act("restart"),
);

// A saved game that does not open stays in storage until the player starts another.
await begin(openGame).catch((error) => {
  const actions = { "Start another": newGame.open };
  coach.say({ tone: "bad", title: "The game did not open", text: inWords(error), actions });
});
