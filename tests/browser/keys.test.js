// The keyboard, in several layouts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { generate, inNumbers } from "./harness.js";
import { button, cell, file, open, reads, says } from "./player.js";

/** @import { Page } from "playwright-core" */

const { puzzle } = generate("--seed 2 --size 12");
const [first = 0, second = 0] = [...puzzle].flatMap((symbol, at) => (symbol === "." ? [at] : []));

const [CONTROL, SHIFT] = [2, 8];

/**
 * Presses the key at the place `code`, which the layout makes `key`. Playwright's own keyboard is American.
 * @type {(page: Page, code: string, key: string, modifiers?: number) => Promise<void>}
 */
async function press(page, code, key, modifiers = 0) {
  const browser = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["keyDown", "keyUp"])) {
    await browser.send("Input.dispatchKeyEvent", { type, code, key, modifiers });
  }
}

test("a French keyboard enters digits, marks them and undoes", async (t) => {
  const { page } = await open(t, file(puzzle));
  await press(page, "Digit2", "2", SHIFT);
  await press(page, "KeyQ", "A", SHIFT);
  await reads(page, first, "empty, marks 2 A");
  await press(page, "Digit6", "-");
  await reads(page, first, "6(, clashes)?");
  await press(page, "KeyW", "z", CONTROL);
  await reads(page, first, "empty, marks 2 A");
  await press(page, "KeyM", "?", SHIFT);
  await says(page, "Where to look");
});

test("so does a Russian one", async (t) => {
  const { page } = await open(t, file(puzzle));
  await press(page, "Digit7", "?", SHIFT);
  await press(page, "KeyA", "Ф", SHIFT);
  await reads(page, first, "empty, marks 7 A");
  await press(page, "KeyB", "и");
  await reads(page, first, "B(, clashes)?");
  await press(page, "KeyZ", "я", CONTROL);
  await reads(page, first, "empty, marks 7 A");
  await press(page, "KeyY", "н", CONTROL);
  await reads(page, first, "B(, clashes)?");
  await press(page, "Slash", ",", SHIFT);
  await says(page, "Where to look");
});

test("zoom has keys where + or - shares a digit's", async (t) => {
  const { page } = await open(t, file(puzzle));
  const isZoomed = () => button(page, "Zoom out").isEnabled();
  // Swiss, then French.
  await press(page, "Equal", "Dead");
  assert(await isZoomed());
  await press(page, "Minus", ")");
  assert(!(await isZoomed()));
  // A sign of the layout's own comes first: this is German.
  await press(page, "Minus", "?", SHIFT);
  await says(page, "Where to look");
});

test("digits that a file spells as integers are typed figure by figure, in one cell", async (t) => {
  const { page } = await open(t, file(inNumbers(puzzle)));
  // However slow the machine, the second figure is in time.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(Date.now());
  await page.keyboard.type("12");
  await reads(page, first, "12(, clashes)?");
  await page.keyboard.type("1");
  await cell(page, second).click();
  await page.keyboard.type("2");
  await reads(page, first, "1(, clashes)?");
  await reads(page, second, "2(, clashes)?");
  await page.keyboard.type("1");
  await page.clock.resume();
  await reads(page, second, "1(, clashes)?");
});

test("Space is the pencil's after a click, and a control's after Tab", async (t) => {
  const { page } = await open(t, "--rules diagonal --size 6");
  const checkEach = page.getByRole("switch", { name: "Check each move" });
  const controls = [checkEach, page.getByText("Check each move"), page.getByText("Rules", { exact: true })];
  for (const [at, control] of [...controls, button(page, "Zoom in")].entries()) {
    await control.click();
    const isChecked = await checkEach.isChecked();
    await page.keyboard.press("Space");
    assert.equal(await button(page, "Pencil").getAttribute("aria-pressed"), `${at % 2 === 0}`);
    assert.equal(await checkEach.isChecked(), isChecked);
  }
  await button(page, "Check").focus();
  for (const key of ["Tab", "Space"]) await page.keyboard.press(key);
  assert(await checkEach.isChecked());
});
