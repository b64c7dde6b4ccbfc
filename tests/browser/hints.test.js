// Hints that teach.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, cell, file, open, phone, reads, says, status } from "./player.js";

/** @import { Page } from "playwright-core" */

const POSITIONS = readFileSync(join(import.meta.dirname, "../../src/rate/tests/positions.txt"), "utf8");

/**
 * A puzzle whose first hint needs `technique`.
 * @param {string} technique
 */
const needing = (technique) => file(new RegExp(`^${technique} \\S+ \\S+ (\\S+)`, "m").exec(POSITIONS)?.[1] ?? "");

/**
 * Asks for more until the coach says `text`.
 * @type {(page: Page, text: string) => Promise<void>}
 */
async function readOnTo(page, text) {
  for (let stage = 1; (await status(page, text).count()) === 0; stage++) {
    await page.keyboard.press("?");
    await says(page, ` · ${stage} of `);
  }
}

test("a hint stays while its marks are rubbed out, goes back, and ends with an entry", async (t) => {
  const { page } = await open(t, needing("pointing"), phone(390, 720));
  await button(page, "Mark all").tap();
  await readOnTo(page, "Pointing");
  const words = await status(page, "Pointing").innerText();
  const [, row, column, digit = ""] = /so r(\d)c(\d).*cannot be (\d)/.exec(words) ?? [];
  const victim = cell(page, (Number(row) - 1) * 9 + Number(column) - 1);
  for (const control of [victim, button(page, "Pencil"), button(page, digit)]) await control.tap();
  await victim.getByText(digit).waitFor({ state: "detached" });
  assert.equal(await status(page, "Pointing").innerText(), words);

  await button(page, "Back").tap();
  await says(page, "Where to look");
  await button(page, "Pencil").tap();
  await button(page, digit).tap();
  await status(page, "Where to look").waitFor({ state: "detached" });
});

test("Skip stops short of the answer", async (t) => {
  const { page } = await open(t, needing("pointing"));
  await readOnTo(page, "Where to look");
  await button(page, "Skip").click();
  await says(page, /single · \d of/);
  assert.doesNotMatch(await status(page, "single").innerText(), /is \d/);
  assert.equal(await page.locator(".cell.offered").count(), 0);
  await button(page, "Tell me more").click();
  await says(page, "The move");
  const [, row, column, digit = ""] = /r(\d)c(\d) is (\d)/.exec(await status(page, "The move").innerText()) ?? [];
  await button(page, "Fill it in").click();
  await reads(page, (Number(row) - 1) * 9 + Number(column) - 1, digit);
});

test("a chain is drawn from mark to mark, and its words start at the top", async (t) => {
  const { page } = await open(t, needing("dynamic-chains"), phone(390, 720));
  await readOnTo(page, "Dynamic chains");
  const drawn = await page.evaluate(() => {
    const marks = [...document.querySelectorAll(".marks :is(.holds, .denied)")].map((a) => a.getBoundingClientRect());
    /** @type {(arrow: SVGPathElement, length: number) => boolean} */
    const isAtMark = (arrow, length) => {
      const { x, y } = arrow.getPointAtLength(length).matrixTransform(arrow.getScreenCTM() ?? undefined);
      return marks.some((it) => Math.hypot(it.x + it.width / 2 - x, it.y + it.height / 2 - y) < it.width);
    };
    const arrows = [...document.querySelectorAll("path")].filter((path) => path.closest("#arrows"));
    const strays = arrows.filter((arrow) => !isAtMark(arrow, 0) || !isAtMark(arrow, arrow.getTotalLength()));
    return { marks: marks.length, arrows: arrows.length, strays: strays.length };
  });
  assert(drawn.arrows > 0 && drawn.arrows >= drawn.marks - 1 && drawn.strays === 0, JSON.stringify(drawn));
  assert((await status(page, "The arrows show").innerText()).length < 200);

  await page.getByText("In words").tap();
  const body = page.locator("#coach-body");
  assert((await body.evaluate((it) => (it.scrollBy(0, 99), it.scrollTop))) > 0);
  await button(page, "Tell me more").tap();
  await page.waitForFunction(() => document.querySelector("#coach-body")?.scrollTop === 0);
  await button(page, "Close").tap();
  assert.equal(await page.locator("#arrows path").count(), 0);
});

test("so is a trial in a variant", async (t) => {
  const givens = ".9.......6............2.3.......86..36....15......6.379..5.....7....4.82.....7...";
  const { page } = await open(t, file(`${givens}~1(diagonal-down+diagonal-up)`));
  await readOnTo(page, "The arrows show");
  await says(page, /Then .*, so r\dc\d cannot be \d/);
  assert((await page.locator("#arrows path").count()) > 0);
});
