// What the tests do with a page. Elements are found as a screen reader finds them.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { launch, serve } from "./harness.js";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const scratch = mkdtempSync(join(tmpdir(), "gridmill-"));
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const folder = () => mkdtempSync(join(scratch, "folder-"));

/** @param {string} text */
export function file(text) {
  const path = join(folder(), "puzzle.txt");
  writeFileSync(path, text);
  return path;
}

/** @type {(width: number, height: number) => BrowserContextOptions} */
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });

/**
 * A window of a fresh profile. A script error or a breach of the content policy fails the test.
 * @param {TestContext} t
 * @param {BrowserContextOptions} device
 */
export async function blankPage(t, device = {}) {
  const context = await browser.newContext(device);
  // Chromium starts to intercept a moment after the first route is set, and an open page's next request may slip by.
  // This route matches nothing, but has it intercepting before there is a page.
  await context.route("**/never", (request) => request.abort());
  /** @type {string[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context.newPage();
}

/**
 * A server that ends with the test.
 * @param {TestContext} t
 * @param {string} options
 */
export async function run(t, options, games = folder()) {
  const server = await serve(options, games);
  t.after(server.stop);
  return { ...server, games, samePort: `--port ${new URL(server.url).port}` };
}

/** @type {(page: Page, server: {url: string}) => Promise<Page>} */
export async function visit(page, server) {
  await page.goto(server.url);
  await cell(page, 0).waitFor();
  return page;
}

/**
 * @param {TestContext} t
 * @param {string} options
 * @param {BrowserContextOptions} device
 */
export async function open(t, options, device = {}) {
  const server = await run(t, options);
  return { page: await visit(await blankPage(t, device), server), server };
}

/** @type {(page: Page, index: number) => Locator} */
export const cell = (page, index) => page.getByRole("gridcell").nth(index);

/** @type {(page: Page, name: string) => Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, text: string | RegExp) => Locator} */
export const status = (page, text) => page.getByRole("status").filter({ hasText: text });

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const says = (page, text) => status(page, text).waitFor();

/** @type {(page: Page, index: number, text: string) => Promise<void>} */
export const reads = (page, index, text) => cell(page, index).and(page.getByLabel(new RegExp(`: ${text}$`))).waitFor();

/** @type {(page: Page, title: string) => Promise<void>} */
export const shows = (page, title) => page.getByRole("heading", { name: title, level: 2 }).waitFor();

/** @param {Page} page */
export const written = (page) => page.getByRole("gridcell").allTextContents();

/** @param {Page} page */
export async function secondsOn(page) {
  const parts = (await page.getByRole("timer").innerText()).split(":");
  return parts.reduce((seconds, part) => seconds * 60 + Number(part), 0);
}

/** @type {(page: Page, text: string) => Promise<void>} */
export async function paste(page, text) {
  await page.getByLabel("paste a puzzle").fill(text);
  await button(page, "Start").click();
}

/**
 * Keeps requests to a route from the server, until the function that it returns is called.
 * @param {Page} page
 * @param {string} route
 */
export async function holdUp(page, route) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  await page.route(`**/api/${route}`, (request) => released.then(() => request.continue()));
  return release;
}

/**
 * Asserts that an element lies within the window, with nothing over it.
 * @param {Locator} locator
 */
export async function assertInSight(locator) {
  const unseen = await locator.evaluate((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    /** @type {[number, number][]} */
    const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
    return corners.filter(([x, y]) => !element.contains(document.elementFromPoint(x, y)));
  });
  assert.deepEqual(unseen, [], `${locator} is out of sight`);
}
