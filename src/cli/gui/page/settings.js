// The player's preferences.

import * as board from "./board.js";
import { byId, find, offer } from "./dom.js";
import * as store from "./store.js";

const checkEach = find("check-each", HTMLInputElement);

export const checksEachMove = () => checkEach.checked;

/** @param {() => void} onChange */
export function setUp(onChange) {
  checkEach.checked = store.load("check-each") === "true";
  checkEach.addEventListener("change", () => {
    store.save("check-each", `${checkEach.checked}`);
    onChange();
  });

  const root = document.documentElement;
  root.dataset.theme = store.load("theme") ?? "system";
  for (const input of offer("themes", ["system", "light", "dark"], root.dataset.theme)) {
    input.addEventListener("change", () => {
      root.dataset.theme = input.value;
      store.save("theme", input.value);
    });
  }
  byId("open-settings").addEventListener("click", () => board.coverWith(find("settings", HTMLDialogElement)));
}
