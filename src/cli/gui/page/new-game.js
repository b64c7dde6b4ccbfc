// The dialog that starts a game, or brings one back.

import * as board from "./board.js";
import { byId, capitalised, find, inWords, make, offer } from "./dom.js";
import { progressOf } from "./game.js";
import * as shelf from "./shelf.js";
import * as store from "./store.js";

/** @import { Start } from "./api.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Games
 * @property {(how: Start, cancel: AbortSignal) => Promise<Game>} start
 * @property {(kept: shelf.Kept) => Promise<Game>} resume
 * @property {(game: Game) => Promise<void>} begin Shows what one of those two gave.
 * @property {() => void} restart
 * @property {() => string | undefined} current The id of the game on show.
 */

const SIZES = [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 21, 22, 24, 25];
const ONLY_JIGSAW = [5, 7, 11, 13];
const LARGEST_VARIANT = 16;
const KINDS = [
  "killer", "jigsaw", "diagonal", "windoku", "thermo", "arrow", "kropki", "xv", "odd-even", "anti-knight", "anti-king",
];
const DIFFICULTIES = ["easy", "medium", "hard", "diabolical", "extreme"];

const dialog = find("new", HTMLDialogElement);
const pasted = find("pasted", HTMLTextAreaElement);
const sizes = offer("sizes", SIZES.map(String), store.load("sizes") ?? "9", (side) => `${side}×${side}`);
const kinds = offer("kinds", KINDS, store.load("kinds")?.split(",") ?? [], (it) => capitalised(it.replace("xv", "XV")));
const difficulties = offer("difficulties", DIFFICULTIES, store.load("difficulties") ?? "medium");

/** @param {HTMLInputElement[]} inputs */
const valuesOf = (inputs) => inputs.filter((input) => input.checked).map((input) => input.value);

/** @param {HTMLInputElement[]} inputs */
const valueOf = (inputs) => valuesOf(inputs).join(",");

/** @type {Games} */
let games;

/** @type {AbortController | undefined} Of the game that is being prepared. */
let preparing;

export function open() {
  listOthers();
  showChoice();
  board.coverWith(dialog);
  dialog.scrollTop = 0;
  // Another window may have more.
  void shelf.all().then(listOthers);
}

/** @param {Games} those */
export function setUp(those) {
  games = those;
  byId("make").addEventListener("submit", (event) => {
    event.preventDefault();
    void prepare((cancel) => games.start(choice(), cancel));
  });
  byId("restart").addEventListener("click", () => {
    dialog.close();
    games.restart();
  });
  dialog.addEventListener("close", () => preparing?.abort());
  byId("open-new").addEventListener("click", open);
  byId("kinds").addEventListener("change", limitSizes);
  pasted.addEventListener("input", showChoice);
  addEventListener("paste", ({ target, clipboardData }) => {
    if (!dialog.open || target === pasted) return;
    pasted.value = clipboardData?.getData("text") ?? "";
    showChoice();
    pasted.scrollIntoView({ block: "center" });
  });
  limitSizes();
}

const isPasted = () => pasted.value.trim() !== "";

/** @returns {Start} */
function choice() {
  if (isPasted()) return { text: pasted.value };
  store.save("sizes", valueOf(sizes));
  store.save("kinds", valueOf(kinds));
  store.save("difficulties", valueOf(difficulties));
  return { size: Number(valueOf(sizes)), difficulty: valueOf(difficulties), rules: valuesOf(kinds) };
}

/** Pasted text takes the place of the other options. */
function showChoice() {
  for (const options of dialog.querySelectorAll("fieldset")) options.disabled = isPasted();
  report(isPasted() ? "Start plays the pasted puzzle." : "");
}

function listOthers() {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  const items = shelf.known().filter(({ id }) => id !== games.current()).map((kept) => {
    const details = make("small", {}, `${progressOf(kept)} · ${when.format(kept.seen)}`);
    const button = make("button", { type: "button" }, make("b", {}, kept.title), " ", details);
    button.addEventListener("click", () => void prepare(() => games.resume(kept)));
    return make("li", {}, button);
  });
  byId("other-list").replaceChildren(...items);
  byId("other-count").textContent = `${items.length}`;
  byId("others").hidden = items.length === 0;
}

/** Whether a mix can be made at all is for the server to say. */
function limitSizes() {
  const rules = valuesOf(kinds);
  for (const input of sizes) {
    const side = Number(input.value);
    const lacksRegions = ONLY_JIGSAW.includes(side) && !rules.includes("jigsaw");
    input.disabled = lacksRegions || (side > LARGEST_VARIANT && rules.length > 0);
  }
  if (sizes.some((input) => input.checked && input.disabled)) sizes.find((input) => input.value === "9")?.click();
}

/**
 * Shows the game that `get` gives, unless the dialog is closed or another is asked for before it comes.
 * @param {(cancel: AbortSignal) => Promise<Game>} get
 */
async function prepare(get) {
  preparing?.abort();
  const { signal } = (preparing = new AbortController());
  report("Preparing the puzzle…");
  try {
    const game = await get(signal);
    if (signal.aborted || !dialog.open) return;
    pasted.value = "";
    dialog.close();
    await games.begin(game);
  } catch (error) {
    if (!signal.aborted) report(inWords(error), "bad");
  }
}

/** @param {string} text */
function report(text, tone = "") {
  byId("new-status").textContent = text;
  byId("new-status").className = tone;
}
