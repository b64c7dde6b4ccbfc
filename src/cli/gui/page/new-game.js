// The dialog that starts a game.

import { byId, capitalised, find, inWords, offer } from "./dom.js";
import * as store from "./store.js";

/** @import { Start } from "./api.js" */

const SIZES = [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 18, 20, 21, 22, 24, 25];
const ONLY_JIGSAW = [5, 7, 11, 13];
const LARGEST_VARIANT = 16;
const KINDS = [
  "killer", "jigsaw", "diagonal", "windoku", "thermo", "arrow", "kropki", "xv", "odd-even", "anti-knight", "anti-king",
];
const DIFFICULTIES = ["easy", "medium", "hard", "diabolical", "extreme"];

const dialog = find("new", HTMLDialogElement);
const sizes = offer("sizes", SIZES.map(String), store.load("sizes") ?? "9", (side) => `${side}×${side}`);
const kinds = offer("kinds", KINDS, store.load("kinds")?.split(",") ?? [], (it) => capitalised(it.replace("xv", "XV")));
const difficulties = offer("difficulties", DIFFICULTIES, store.load("difficulties") ?? "medium");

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
  byId("kinds").addEventListener("change", limitSizes);
  limitSizes();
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
  if (text) byId("new-status").scrollIntoView({ block: "nearest" });
}
