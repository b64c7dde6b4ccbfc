// Which game a window opens with.

import * as api from "./api.js";
import { Game } from "./game.js";
import * as shelf from "./shelf.js";
import * as store from "./store.js";

/**
 * A window's history outlasts a reload. It holds the window's game, and the last puzzle that it had from the
 * command line.
 * @type {{id?: string, chosen?: string | null}}
 */
const here = { ...history.state };

/** The one game that earlier releases kept, until it is on the shelf. */
let inherited = inherit();

function inherit() {
  const game = store.load("game");
  if (game === null) return undefined;
  here.chosen = store.load("chosen");
  const times = [Number(store.load("seconds")) * 1000 || 0];
  return shelf.draft({ game, times, title: "An earlier game", progress: "Begun", underWay: true, seen: Date.now() });
}

/**
 * The command line's puzzle if it is new to this window, else the window's game, else the last to be played,
 * else a new one. It comes with the game that it took the place of.
 * @returns {Promise<[Game, shelf.Kept?]>}
 */
export async function first() {
  const [chosen, kept] = await Promise.all([api.chosen(), shelf.all()]);
  // Only the server can tell its puzzle and its title.
  inherited &&= await Game.resume(inherited).then((game) => game.kept, () => inherited);
  const games = inherited ? [inherited, ...kept] : kept;
  const last = inherited ?? games.find(({ id }) => id === here.id) ?? games[0];
  const isNews = chosen !== here.chosen || !last;
  here.chosen = chosen;
  if (chosen !== null && isNews) return [await Game.of(await api.open(chosen)), games.find((it) => it.underWay)];
  return [await (last ? Game.resume(last) : Game.of(await api.start({ size: 9, difficulty: "medium" })))];
}

/**
 * Makes `game` this window's.
 * @param {Game} game
 */
export async function settle(game) {
  here.id = game.kept.id;
  history.replaceState(here, "");
  await game.keep();
  if (inherited && (await shelf.share(inherited))) {
    for (const key of /** @type {const} */ (["game", "chosen", "seconds"])) store.remove(key);
    inherited = undefined;
  }
}
