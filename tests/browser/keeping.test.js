// No game is lost.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  blankPage, button, cell, file, folder, holdUp, open, paste, reads, run, says, secondsOn, shows, visit, written,
} from "./player.js";

/** @import { Page } from "playwright-core" */

const SMALL = "1.....2..3.....4";

/** As the first release left it in a browser: r1c2 took the 4s with it for good. This must never be edited. */
const RELEASED = `gridmill-game 1\nbox 2x2\nalphabet standard\ngivens ${SMALL}\nmoves mark-all r1c2=4 r1c2=0\nundone\n`;

/** As the first release with a shelf wrote it. This must never be edited. */
const KEPT = {
  version: 1, id: "00000000-0000-4000-8000-000000000000", game: RELEASED, puzzle: RELEASED.replace(/moves.*/, "moves"),
  title: "4×4 · Medium", progress: "12 to fill", underWay: true, times: [754000], restarts: 0, moved: 1, seen: 1,
};

/** @type {(games: string, kept: typeof KEPT) => void} */
const shelve = (games, kept) => writeFileSync(join(games, `${kept.id}.json`), JSON.stringify(kept));

/**
 * Leaves a game of 754 seconds in the browser, as the first release did.
 * @type {(page: Page, server: {url: string}, game: string) => Promise<void>}
 */
async function leave(page, server, game) {
  await page.goto(`${server.url}icon.svg`);
  const left = { "gridmill.game": game, "gridmill.seconds": "754" };
  await page.evaluate((items) => void Object.assign(localStorage, items), left);
}

/** @type {(page: Page, index: number, digit: number) => Promise<void>} */
async function mark(page, index, digit) {
  await cell(page, index).click();
  await page.keyboard.press(`Shift+Digit${digit}`);
  await reads(page, index, `empty, marks .*${digit}`);
}

/** @type {Record<string, () => void>} */
const BAD_STORAGE = {
  blocked: () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("no") }),
  full: () => {
    for (let size = 1 << 24; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        // The next is smaller.
      }
    }
  },
};

test("a game is there on another port, and in another browser", async (t) => {
  const { page, server } = await open(t, file(SMALL));
  await mark(page, 1, 3);
  await server.stop();
  const next = await run(t, "", server.games);
  await reads(await visit(page, next), 1, "empty, marks 3");
  await reads(await visit(await blankPage(t), next), 1, "empty, marks 3");
});

test("an open page goes on when its server is back, and another puzzle offers the way back", async (t) => {
  const { page, server } = await open(t, file(SMALL));
  await mark(page, 1, 2);
  await server.stop();
  await page.keyboard.press("4");
  await says(page, "The server does not answer");

  await run(t, `${server.samePort} --size 6 --difficulty hard`, server.games);
  await mark(page, 1, 3);
  await page.reload();
  await shows(page, "6×6");
  await button(page, "Bring it back").click();
  await reads(page, 1, "empty, marks 2 3");
  await page.reload();
  await reads(page, 1, "empty, marks 2 3");
});

test("the game that a released page left opens as it was, and moves to the disk", async (t) => {
  const [server, page] = [await run(t, ""), await blankPage(t)];
  await leave(page, server, RELEASED);
  await reads(await visit(page, server), 2, "empty, marks 3");
  await page.waitForFunction(() => localStorage.getItem("gridmill.game") === null);
  const other = await visit(await blankPage(t), server);
  await reads(other, 2, "empty, marks 3");
  assert((await secondsOn(other)) >= 754);
});

test("so does one that was restarted, and that waits behind the command line's puzzle", async (t) => {
  const [server, page] = [await run(t, "--size 6"), await blankPage(t)];
  await leave(page, server, RELEASED.replace("moves", "moves r1c2=2 restart"));
  await says(await visit(page, server), "4×4 · Medium: 12 to fill, 12:34");
  await button(page, "New game").click();
  await paste(page, SMALL);
  await reads(page, 2, "empty, marks 3");
  assert((await secondsOn(page)) >= 754);
});

test("a game opens whatever its copy says of the time", async (t) => {
  for (const damage of [{ times: [-5000] }, { restarts: 3e8 }]) {
    const games = folder();
    shelve(games, { ...KEPT, ...damage });
    const page = await visit(await blankPage(t), await run(t, "", games));
    await mark(page, 2, 4);
    assert.match(await page.getByRole("timer").innerText(), /^0:\d\d$/);
  }
});

test("a game that a busy server did not open can be tried again", async (t) => {
  const { page } = await open(t, file(SMALL));
  await mark(page, 1, 3);
  await page.route("**/api/play", (request) => request.fulfill({ status: 429, body: "busy" }), { times: 1 });
  await page.reload();
  await button(page, "Try again").click();
  await reads(page, 1, "empty, marks 3");
});

test("a game that does not open is kept, even when the player starts another", async (t) => {
  const { page, server } = await open(t, "");
  await page.evaluate(() => localStorage.setItem("gridmill.game", "gridmill-game 9"));
  await page.reload();
  await says(page, "a version that this release does not know");
  assert.equal(await page.evaluate(() => localStorage.getItem("gridmill.game")), "gridmill-game 9");
  await button(page, "Start another").click();
  await paste(page, SMALL);
  await shows(page, "4×4");
  await page.waitForFunction(() => localStorage.getItem("gridmill.game") === null);
  await server.stop();
  const files = readdirSync(server.games).map((name) => readFileSync(join(server.games, name), "utf8"));
  assert(files.some((text) => text.includes("gridmill-game 9")));
});

test("a damaged copy gives way to a whole one", async (t) => {
  const { page, server } = await open(t, file(SMALL));
  await mark(page, 1, 3);
  await page.goto("about:blank");
  for (const name of readdirSync(server.games)) writeFileSync(join(server.games, name), '{"version": 1, "id"');
  await reads(await visit(page, server), 1, "empty, marks 3");
  await mark(page, 1, 4);
  await reads(await visit(await blankPage(t), server), 1, "empty, marks 3 4");
});

for (const [trouble, cause] of Object.entries(BAD_STORAGE)) {
  test(`the disk keeps the game where the browser's storage is ${trouble}, or else the page warns`, async (t) => {
    const page = await blankPage(t);
    await page.addInitScript(cause);
    await mark(await visit(page, await run(t, file(SMALL))), 1, 3);
    await page.reload();
    await reads(page, 1, "empty, marks 3");
    assert.equal(await page.getByRole("alert").count(), 0);

    await mark(await visit(page, await run(t, file(SMALL), file("no folder"))), 1, 3);
    await page.getByRole("alert").filter({ hasText: "not being saved" }).waitFor();
  });
}

test("the browser keeps the games where the disk cannot", async (t) => {
  const page = await visit(await blankPage(t), await run(t, file(SMALL), file("no folder")));
  await mark(page, 1, 3);
  await button(page, "New game").click();
  await button(page, "Start").click();
  await shows(page, "9×9");
  await page.reload();
  await button(page, "New game").click();
  await page.getByText("Go back to a game (1)").click();
  await page.getByRole("button", { name: /^4×4.*12 to fill/ }).click();
  await reads(page, 1, "empty, marks 3");
});

test("two windows and two servers share one game and one clock", async (t) => {
  const started = Date.now();
  const { page, server } = await open(t, file(SMALL));
  const twin = await visit(await page.context().newPage(), server);
  const far = await visit(await page.context().newPage(), await run(t, "", server.games));
  await mark(page, 1, 2);
  await reads(twin, 1, "empty, marks 2");
  await mark(far, 1, 3);
  await mark(twin, 1, 4);
  await reads(page, 1, "empty, marks 2 3 4");
  const before = await secondsOn(page);
  while ((await secondsOn(page)) < before + 12) await page.waitForTimeout(200);
  for (const each of [page, twin, far]) assert((await secondsOn(each)) <= (Date.now() - started) / 1000);
});

test("a move that is slow to be answered does not undo another window's", async (t) => {
  const { page, server } = await open(t, file(SMALL));
  const twin = await visit(await page.context().newPage(), server);
  const release = await holdUp(page, "play");
  await Promise.all([page.waitForRequest("**/api/play"), page.keyboard.press("Shift+Digit2")]);
  await mark(twin, 1, 3);
  release();
  for (const each of [page, twin]) await reads(each, 1, "empty, marks 2 3");
});

test("a slow disk holds up neither a new game nor the offer of the old one", async (t) => {
  const { page } = await open(t, "--size 6");
  await button(page, "Mark all").click();
  await page.getByRole("gridcell", { name: /marks/ }).first().waitFor();
  const release = await holdUp(page, "games/*");
  let isGivenUp = false;
  page.on("requestfailed", () => (isGivenUp = true));
  await button(page, "New game").click();
  await paste(page, SMALL);
  await shows(page, "4×4");
  assert(!isGivenUp);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await says(page, "Waiting for the server");
  release();
  await says(page, "Your other game is kept");
});

test("Start plays what was pasted, and a puzzle that was begun is taken up", async (t) => {
  const { page } = await open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  await page.evaluate((text) => navigator.clipboard.writeText(text), SMALL);
  await button(page, "New game").click();
  await page.keyboard.press("Control+v");
  await button(page, "Start").click();
  await shows(page, "4×4");
  await mark(page, 1, 3);

  await button(page, "New game").click();
  await button(page, "Start").click();
  await says(page, /Your other game is kept.*4×4/s);
  await button(page, "New game").click();
  await paste(page, SMALL);
  await reads(page, 1, "empty, marks 3");
});

test("closing the dialog never starts a game", async (t) => {
  const { page } = await open(t, file(SMALL));
  const before = await written(page);
  await button(page, "New game").click();
  for (const key of ["Escape", "Space", "Space", "Space"]) await page.keyboard.press(key);
  await says(page, "Pencil is on");

  const release = await holdUp(page, "new");
  await button(page, "New game").click();
  await button(page, "Start").click();
  await says(page, "Preparing");
  await Promise.all([page.waitForEvent("requestfailed"), page.keyboard.press("Escape")]);
  release();
  await page.reload();
  await shows(page, "4×4");
  assert.deepEqual(await written(page), before);
});

test("the last 50 games under way are kept, and 10 others", async (t) => {
  const games = folder();
  for (let seen = 1; seen <= 70; seen++) {
    const underWay = seen <= 51 || seen === 70;
    shelve(games, { ...KEPT, id: KEPT.id.slice(0, -2) + `${seen}`.padStart(2, "0"), seen, underWay });
  }
  const page = await visit(await blankPage(t), await run(t, "", games));
  await reads(page, 2, "empty, marks 3");
  assert((await secondsOn(page)) >= 754);
  const left = () => readdirSync(games).flatMap((name) => /(\d\d)\.json$/.exec(name)?.[1] ?? []).map(Number).sort();
  while (left().length > 60) await page.waitForTimeout(100);
  const expected = Array.from({ length: 70 }, (_, at) => at + 1).filter((it) => (it > 2 && it <= 51) || it >= 60);
  assert.deepEqual(left(), expected.sort());
});
