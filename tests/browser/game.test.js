// The page, played as a person would play it. Elements are found as a screen reader finds them.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { generate, launch, linkTo, serve } from "./harness.js";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const EASY = "--seed 1 --difficulty easy";

/** A 4x4 with cages, a thermometer and a clue outside. */
const CAGED = "1...............~1(killer.3.r1c1r1c2+killer.5.r2c3r3c3+sandwich.5.r1c0+thermo.r4c2r4c3r4c4)";

const browser = await launch();
after(() => browser.close());

/**
 * Opens a game in a fresh profile. A script error or a breach of the content policy fails the test.
 * @param {TestContext} t
 * @param {string} options
 * @param {BrowserContextOptions} device
 */
async function open(t, options, device = {}) {
  const server = await serve(options);
  t.after(server.stop);
  const context = await browser.newContext(device);
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(server.url);
  await cell(page, 0).waitFor();
  return { page, server };
}

/** @type {(page: Page, index: number) => ReturnType<Page["locator"]>} */
const cell = (page, index) => page.getByRole("gridcell").nth(index);

/** @type {(page: Page, name: string) => ReturnType<Page["locator"]>} */
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** @type {(page: Page, index: number, text: string) => Promise<void>} */
const reads = (page, index, text) => cell(page, index).and(page.getByLabel(new RegExp(`: ${text}$`))).waitFor();

test("a game with a wrong move, a hint and a reload is played to the end", async (t) => {
  const { puzzle, solution } = generate(EASY);
  const { page } = await open(t, EASY);
  const first = puzzle.indexOf(".");

  await button(page, "Mark all").click();
  await reads(page, first, "empty, marks .*");
  const legal = [...((await cell(page, first).textContent()) ?? "")];
  const wrong = legal.find((digit) => digit !== solution[first]) ?? assert.fail("the cell is a naked single");
  await cell(page, first).click();
  await button(page, wrong).click();
  await reads(page, first, wrong);
  await button(page, "Check").click();
  await says(page, "1 wrong entry");
  await reads(page, first, `${wrong}, wrong`);

  await page.reload();
  await reads(page, first, wrong);
  await button(page, "Undo").click();
  await reads(page, first, `empty, marks ${legal.join(" ")}`);
  await page.getByRole("switch", { name: "Check each move" }).check();
  await button(page, "Redo").click();
  await reads(page, first, `${wrong}, wrong`);
  await button(page, "Erase").click();

  await button(page, "Hint").click();
  await says(page, /Where to look.*Look at box \d/s);
  assert.equal(await page.locator(".cell.region").count(), 9);
  await button(page, "Tell me more").click();
  await says(page, "Hidden single");
  assert.equal(await page.getByLabel("part of the hint").count(), 1);
  await button(page, "Tell me more").click();
  await says(page, "The move");
  const [, row, column, digit] = /so r(\d)c(\d) is (\d)/.exec(await page.locator("#coach").innerText()) ?? [];
  const hinted = (Number(row) - 1) * 9 + Number(column) - 1;
  assert.equal(digit, solution[hinted]);
  await button(page, "Fill it in").click();
  await reads(page, hinted, `${digit}`);

  await cell(page, 0).click();
  for (const [index, given] of [...puzzle].entries()) {
    if (given === ".") await page.keyboard.press(solution.charAt(index));
    for (const key of index % 9 === 8 ? ["ArrowDown", "Home"] : ["ArrowRight"]) await page.keyboard.press(key);
  }
  await says(page, "Congratulations");
  assert.equal((await page.getByRole("gridcell").allTextContents()).join(""), solution);
});

test("the keyboard writes marks and letters, and clashes show", async (t) => {
  const { puzzle } = generate("--seed 2 --size 16");
  const { page } = await open(t, "--seed 2 --size 16");
  const first = puzzle.indexOf(".");
  for (const key of ["Shift+Digit3", "Shift+KeyG", "Space", "a", "Space"]) await page.keyboard.press(key);
  await reads(page, first, "empty, marks 3 A G");
  const inRow = puzzle.replaceAll(".", "").charAt(0);
  await page.keyboard.press(inRow.toLowerCase());
  await reads(page, first, `${inRow}, clashes`);
  assert.equal(await page.locator(".cell.peer").count(), 40);
  await page.keyboard.press("Control+z");
  await reads(page, first, "empty, marks 3 A G");
  await page.keyboard.press("Backspace");
  await reads(page, first, "empty");
});

test("a phone starts games by size and by pasting, and pasted text stays text", async (t) => {
  const { page } = await open(t, "", { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  await button(page, "New game").tap();
  await page.getByLabel("25×25").tap();
  await button(page, "Start").tap();
  await cell(page, 624).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  const paste = async (/** @type {string} */ text) => {
    await page.getByLabel("paste a puzzle").fill(text);
    await button(page, "Play this puzzle").tap();
  };
  await button(page, "New game").tap();
  await paste("<b id=bold>1</b>");
  await page.locator("#new-status.bad").waitFor();
  assert.equal(await page.locator("#bold").count(), 0);
  await paste("1.....2..3......");
  await says(page, "more than one solution");
  await paste("1 0 0 0\n0 0 2 0\n0 3 0 0\n0 0 0 4");
  await page.getByRole("heading", { name: "4×4" }).waitFor();
  await cell(page, 5).tap();
  await button(page, "4").tap();
  await reads(page, 5, "4");
});

test("the game outlives its server, until the command line names another puzzle", async (t) => {
  const { page, server } = await open(t, EASY);
  const first = generate(EASY).puzzle.indexOf(".");
  await page.keyboard.press("Shift+Digit5");
  await reads(page, first, "empty, marks 5");
  await server.stop();
  await page.keyboard.press("1");
  await says(page, "The server does not answer");

  const port = `--port ${new URL(server.url).port}`;
  const same = await serve(port);
  t.after(same.stop);
  await page.reload();
  await reads(page, first, "empty, marks 5");
  await same.stop();

  t.after((await serve(`${port} --size 6`)).stop);
  await page.reload();
  await page.getByRole("heading", { name: "6×6" }).waitFor();
});

test("digits that a file spells as integers are typed figure by figure", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "gridmill-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const { puzzle } = generate("--seed 3 --size 12");
  const numbers = [...puzzle].map((symbol, at) => `${parseInt(symbol, 36) || 0}${at % 12 === 11 ? "\n" : " "}`);
  writeFileSync(join(folder, "p.txt"), numbers.join(""));
  const { page } = await open(t, join(folder, "p.txt"));
  await page.keyboard.type("12");
  await reads(page, puzzle.indexOf("."), "12(, clashes)?");
  await page.keyboard.type("1");
  await reads(page, puzzle.indexOf("."), "1(, clashes)?");
});

test("a saved game that does not open is kept until the player starts another", async (t) => {
  const { page } = await open(t, "");
  await page.evaluate(() => localStorage.setItem("gridmill.game", "gridmill-game 9"));
  await page.reload();
  await says(page, "a version that this release does not know");
  assert.equal(await page.evaluate(() => localStorage.getItem("gridmill.game")), "gridmill-game 9");
  await button(page, "Start another").click();
  await button(page, "Start").click();
  await page.getByRole("heading", { name: "9×9 · Medium" }).waitFor();
});

test("a pasted link is drawn, its rules are stated, and a broken one is named", async (t) => {
  const { page } = await open(t, "", { viewport: { width: 360, height: 740 } });
  await button(page, "New game").click();
  await page.getByLabel("paste a puzzle").fill(linkTo(CAGED));
  await button(page, "Play this puzzle").click();
  await page.getByRole("listitem").filter({ hasText: "Digits rise along a thermometer" }).waitFor();

  // The drawing lines up with the cells: the total is in its cell's corner, and the clue beside its row.
  const fives = page.locator("#drawing").getByText("5");
  const [total, clue] = [await fives.first().boundingBox(), await fives.last().boundingBox()];
  const [caged, first] = [await cell(page, 6).boundingBox(), await cell(page, 0).boundingBox()];
  assert(total && clue && caged && first);
  assert(total.x > caged.x && total.x + total.width < caged.x + caged.width / 2);
  assert(clue.x > 0 && clue.x + clue.width < first.x && clue.y > first.y && clue.y < first.y + first.height / 2);

  await button(page, "Mark all").click();
  await reads(page, 13, "empty, marks 1 2");
  await cell(page, 1).click();
  await page.keyboard.press("3");
  await says(page, "The cage at r1c1 cannot sum to 3.");
  await page.reload();
  await reads(page, 1, "3, clashes");
  assert.match(`${await cell(page, 1).getAttribute("aria-description")}`, /cannot sum to 3.*Cage: 3 in r1c1 r1c2/);
});

test("a mix of rules is chosen, and one that is impossible is refused", async (t) => {
  const { page } = await open(t, "--rules killer --size 6 --seed 1");
  await page.getByRole("listitem").filter({ hasText: "Cage:" }).waitFor();
  await button(page, "New game").click();
  await page.getByLabel("Anti-king").check();
  await page.getByLabel("4×4", { exact: true }).check();
  await button(page, "Start").click();
  await page.locator("#new-status.bad").filter({ hasText: /anti-king/i }).waitFor();

  await page.getByLabel("Anti-king").uncheck();
  for (const name of ["Jigsaw", "Arrow", "7×7"]) await page.getByLabel(name, { exact: true }).check();
  await button(page, "Start").click();
  await page.getByRole("heading", { name: "7×7 · Medium" }).waitFor();
  assert.deepEqual(await page.locator("#rule-list b").allTextContents(), ["Jigsaw:", "Arrow:"]);
  assert.equal(await page.getByRole("gridcell").count(), 49);
  await button(page, "Hint").click();
  await says(page, "Where to look");
});
