// What the player needs to see is in sight, on any screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { generate, inNumbers } from "./harness.js";
import {
  assertInSight, blankPage, button, cell, file, holdUp, open, paste, phone, reads, run, says, shows, status, visit,
} from "./player.js";

/** @import { Page } from "playwright-core" */

const LARGE = generate("--seed 1 --size 25 --difficulty easy");
const SCREENS = [phone(390, 720), phone(844, 340), { viewport: { width: 1280, height: 585 } }];

/** @param {Page} page */
const selected = (page) => page.getByRole("gridcell", { selected: true });

/** @param {Page} page */
const scrollAway = (page) => page.locator("#frame").evaluate((frame) => [frame.scrollTo(0, 0), scrollTo(0, 0)]);

for (const screen of SCREENS) {
  const size = `${screen.viewport?.width}x${screen.viewport?.height}`;

  test(`at ${size}, Check, the pad and the arrows bring their cell into view`, async (t) => {
    const { page } = await open(t, file(LARGE.puzzle), screen);
    const last = LARGE.puzzle.lastIndexOf(".");
    await button(page, "Zoom in").click();
    await cell(page, last).click();
    await scrollAway(page);
    await button(page, LARGE.solution[last] === "1" ? "2" : "1").click();
    await reads(page, last, "[12].*");
    await assertInSight(cell(page, last));

    await cell(page, 0).click();
    await button(page, "Check").click();
    await assertInSight(status(page, `r25c${(last % 25) + 1} cannot lead to the solution`));
    await assertInSight(cell(page, last));
    for (const key of ["Home", "ArrowDown", "ArrowUp", "End"]) {
      await scrollAway(page);
      await page.keyboard.press(key);
      await assertInSight(selected(page));
    }
  });

  test(`at ${size}, a variant fits, and waiting, refusals and a lost server are seen`, async (t) => {
    const { page, server } = await open(t, "--rules killer,diagonal --difficulty easy --seed 1", screen);
    for (const corner of [0, 80]) await assertInSight(cell(page, corner));

    await holdUp(page, "hint");
    await page.keyboard.press("?");
    await assertInSight(status(page, "Looking for a hint"));
    await button(page, "Mark all").click();
    await page.getByRole("gridcell", { name: /marks/ }).first().waitFor();
    await page.keyboard.press("Escape");

    await button(page, "New game").click();
    await paste(page, "12.....3..4.....");
    await assertInSight(status(page, /^The puzzle has no solution\.$/));
    await page.keyboard.press("Escape");

    await server.stop();
    await scrollAway(page);
    await page.keyboard.press("Control+z");
    await assertInSight(status(page, "The server does not answer"));
  });
}

test("a game that cannot be saved says so, wherever the page is scrolled", async (t) => {
  const page = await blankPage(t, phone(390, 720));
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { value: null }));
  await visit(page, await run(t, "--rules killer,diagonal,thermo --difficulty easy --seed 1", file("no folder")));
  await page.getByRole("alert").waitFor();
  for (const top of [0, 9999]) {
    await page.evaluate((y) => scrollTo(0, y), top);
    await assertInSight(page.getByRole("alert"));
  }
});

test("a server that hangs is mentioned, and then given up", async (t) => {
  const { page } = await open(t, "--size 4", phone(390, 720));
  await holdUp(page, "play");
  await button(page, "Mark all").tap();
  await assertInSight(status(page, "Waiting for the server"));
  await says(page, "The server does not answer");
});

for (const side of [12, 16]) {
  test(`the marks of a ${side}x${side} in numbers keep apart, and within their cells`, async (t) => {
    const { puzzle } = generate(`--seed 1 --size ${side}`);
    const { page } = await open(t, file(inNumbers(puzzle)));
    await button(page, "Mark all").click();
    await reads(page, puzzle.indexOf("."), "empty, marks .*");
    const crowded = await page.getByRole("gridcell").evaluateAll((cells) =>
      cells.filter((cell) => {
        const frame = cell.getBoundingClientRect();
        return [...cell.querySelectorAll("span")].some((mark) => {
          const [box, next] = [mark.getBoundingClientRect(), mark.nextElementSibling?.getBoundingClientRect()];
          const touches = next?.top === box.top && next.left - box.right < 0.4 * box.height;
          return touches || box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
        });
      }),
    );
    assert.equal(crowded.length, 0);
  });
}

test("zoom makes marks larger, keeps the selected cell in sight, and is remembered", async (t) => {
  const { page } = await open(t, file(LARGE.puzzle));
  const last = LARGE.puzzle.lastIndexOf(".");
  const size = () => cell(page, last).locator("span").first().evaluate((mark) => mark.getBoundingClientRect().height);
  await button(page, "Mark all").click();
  await cell(page, last).click();
  const before = await size();
  for (const key of ["+", "+", "+", "-"]) await page.keyboard.press(key);
  assert((await size()) > 1.9 * before);
  for (const seen of [cell(page, last), button(page, "Hint")]) await assertInSight(seen);
  await page.reload();
  await shows(page, "25×25");
  assert((await size()) > 1.9 * before);
});
