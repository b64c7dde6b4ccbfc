// The page, played as a person would play it. Elements are found as a screen reader finds them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { generate, linkTo } from "./harness.js";
import { button, cell, file, open, paste, reads, says, secondsOn, written } from "./player.js";

const HARD = "--seed 1 --difficulty hard";

/** A 4x4 with cages, a thermometer and a clue outside. */
const CAGED = "1...............~1(killer.3.r1c1r1c2+killer.5.r2c3r3c3+sandwich.5.r1c0+thermo.r4c2r4c3r4c4)";

test("a game with a wrong move, a hint and a reload is played to the end", async (t) => {
  const { puzzle, solution } = generate(HARD);
  const { page } = await open(t, HARD);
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

  await button(page, "New game").tap();
  await paste(page, "<b id=bold>1</b>");
  await page.locator("#new-status.bad").waitFor();
  assert.equal(await page.locator("#bold").count(), 0);
  await paste(page, "1.....2..3......");
  await says(page, "more than one solution");
  await paste(page, "1 0 0 0\n0 0 2 0\n0 3 0 0\n0 0 0 4");
  await page.getByRole("heading", { name: "4×4" }).waitFor();
  await cell(page, 5).tap();
  await button(page, "4").tap();
  await reads(page, 5, "4");
});

test("a pasted link is drawn, its rules are stated, and a broken one is named", async (t) => {
  const { page } = await open(t, "", { viewport: { width: 360, height: 740 } });
  await button(page, "New game").click();
  await paste(page, linkTo(CAGED));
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

test("an easy game has the givens that a beginner expects", async (t) => {
  const { page } = await open(t, "--difficulty easy");
  await page.getByText(/^4[345] to fill$/).waitFor();
});

test("erasing a wrong entry brings back the marks that it covered", async (t) => {
  const { page } = await open(t, HARD);
  const first = generate(HARD).puzzle.indexOf(".");
  await button(page, "Mark all").click();
  await reads(page, first, "empty, marks .*");
  const before = await written(page);
  const digit = before[first]?.charAt(0) ?? "";
  await page.keyboard.press(digit);
  await reads(page, first, digit);
  assert.notDeepEqual((await written(page)).with(first, ""), before.with(first, ""));
  await page.reload();
  await cell(page, first).click();
  await page.keyboard.press("Backspace");
  await reads(page, first, "empty, marks .*");
  assert.deepEqual(await written(page), before);
});

test("a restart has a clock of its own, and can be undone and redone after a win", async (t) => {
  const { page } = await open(t, file("123434122143432."));
  await page.getByRole("timer").filter({ hasText: "0:03" }).waitFor();
  await page.keyboard.press("1");
  await says(page, "Congratulations");
  const time = await secondsOn(page);
  await button(page, "New game").click();
  await button(page, "Restart this one").click();
  await reads(page, 15, "empty");
  assert((await secondsOn(page)) < time);
  await button(page, "Undo").click();
  await says(page, "Congratulations");
  assert.equal(await secondsOn(page), time);
  await button(page, "Redo").click();
  await reads(page, 15, "empty");
});
