// Starting the real binary and a headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const BINARY = process.env.GRIDMILL ?? join(import.meta.dirname, "../../target/debug/gridmill");

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "put chromium on PATH, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * The puzzle that `gridmill generate` makes with `options`, and its solution.
 * @param {string} options
 */
export function generate(options) {
  const args = `generate -q --format jsonl --with solution ${options}`.split(" ");
  return /** @type {{puzzle: string, solution: string}} */ (JSON.parse(`${execFileSync(BINARY, args)}`));
}

/** @param {string} puzzle */
export const linkTo = (puzzle) => `${execFileSync(BINARY, ["filter", "-q", "--format", "link"], { input: puzzle })}`;

/**
 * Runs `gridmill gui`, and gives its address and a way to end it.
 * @param {string} options
 * @param {string} games The folder that keeps them.
 */
export async function serve(options, games) {
  const port = options.includes("--port") ? [] : ["--port", "0"];
  const args = [...`gui -q --no-open ${options}`.trim().split(" "), "--games", games, ...port];
  const server = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(server, "exit");
  const stop = async () => {
    server.kill();
    await exited;
  };
  for await (const url of createInterface(server.stdout)) return { url, stop };
  throw new Error("gridmill gui printed no address");
}

/**
 * The same puzzle, with its digits spelled as integers.
 * @param {string} puzzle
 */
export const inNumbers = (puzzle) => `${execFileSync(BINARY, ["filter", "-q", "--format", "ints"], { input: puzzle })}`;
