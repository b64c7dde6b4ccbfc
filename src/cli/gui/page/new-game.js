// The dialog that starts a game.

import { byId, capitalised, find, inWords, offer } from "./dom.js";
import * as store from "./store.js";

/** @import { Start } from "./api.js" */

const SIZES = [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25];
const KINDS = [
  "killer", "jigsaw", "diagonal", "windoku", "thermo", "arrow", "kropki", "xv", "odd-even", "anti-knight", "anti-king",
];
const FOR_EVERY_SIZE = ["easy", "medium", "hard"];
const FOR_9X9 = ["diabolical", "extreme"];

const dialog = find("new", HTMLDialogElement);
const sizes = offer("sizes", SIZES.map(String), store.load("sizes") ?? "9", (side) => `${side}×${side}`);
const kinds = offer("kinds", KINDS, store.load("kinds")?.split(",") ?? [], (it) => capitalised(it.replace("xv", "XV")));
const difficulties = offer("difficulties", [...FOR_EVERY_SIZE, ...FOR_9X9], store.load("difficulties") ?? "medium");

/** @param {HTMLInputElement[]} inputs */
const valuesOf = (inputs) => inputs.filter((input) => input.checked).map((input) => input.value);

/** @param {HTMLInputElement[]} inputs */
const valueOf = (inputs) => valuesOf(inputs).join(",");

export function open() {
  report("");
  dialog.showModal();
}

/**
 * @param {(how: Start) => Promise<void>} start
 * @param {() => void} restart
 */
export function setUp(start, restart) {
  /**
   * @param {string} form
   * @param {() => Start} how
   */
  const onSubmit = (form, how) =>
    byId(form).addEventListener("submit", (event) => {
      event.preventDefault();
      if (dialog.ariaBusy !== "true") void wait(start(how()));
    });
  onSubmit("paste", () => ({ text: find("pasted", HTMLTextAreaElement).value }));
  onSubmit("make", () => {
    store.save("sizes", valueOf(sizes));
    store.save("kinds", valueOf(kinds));
    store.save("difficulties", valueOf(difficulties));
    return { size: Number(valueOf(sizes)), difficulty: valueOf(difficulties), rules: valuesOf(kinds) };
  });
  byId("restart").addEventListener("click", () => {
    dialog.close();
    restart();
  });
  byId("open-new").addEventListener("click", open);
  byId("sizes").addEventListener("change", limitDifficulties);
  limitDifficulties();
}

function limitDifficulties() {
  for (const input of difficulties) input.disabled = valueOf(sizes) !== "9" && FOR_9X9.includes(input.value);
  if (difficulties.some((input) => input.checked && input.disabled)) {
    difficulties.findLast((input) => !input.disabled)?.click();
  }
}

/** @param {Promise<void>} started */
async function wait(started) {
  dialog.ariaBusy = "true";
  report("Preparing the puzzle…");
  try {
    await started;
  } catch (error) {
    report(inWords(error), "bad");
  } finally {
    dialog.ariaBusy = "false";
  }
}

export const close = () => dialog.close();

/** @param {string} text */
function report(text, tone = "") {
  byId("new-status").textContent = text;
  byId("new-status").className = tone;
}
