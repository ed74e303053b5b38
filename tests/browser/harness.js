// Runs `safari play` and a headless Chromium for the tests of one file.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const SAFARI = process.env.SAFARI ?? fileURLToPath(new URL("../../safari", import.meta.url));
const QUIET = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const PHONE = { viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true };

/** Five moves: e left 1, q down 2, f up 1, x up 1, x right 5. */
export const J1 = "P J1\n.......\n.rrrf..\nhh..fq.!\no.xx.q.!\no.xx.q.\nob..ee.\n.bppp..\n";

function findChromium() {
  const names = process.env.CHROMIUM
    ? [process.env.CHROMIUM]
    : ["chromium", "chromium-browser", "google-chrome"];
  const folders = ["", ...process.env.PATH.split(delimiter)];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, "no Chromium was found; install it, or name it in CHROMIUM");
  return found;
}

/** Serves `puzzles`, and returns a `test` whose body gets a fresh page with the first of them open. */
export function playing(puzzles, flags = []) {
  let server, browser, url;
  before(async () => {
    server = spawn(SAFARI, ["play", "--port", "0", "--no-open", ...flags, "-"], {
      stdio: ["pipe", "pipe", "ignore"],
    });
    server.stdin.end(puzzles);
    ({ value: url } = await createInterface(server.stdout)[Symbol.asyncIterator]().next());
    assert.ok(url, "safari play printed no address");
    browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
  });
  after(async () => {
    server.kill();
    await browser?.close();
  });
  return (name, body, device = {}) =>
    test(name, async (t) => {
      const context = await browser.newContext({ reducedMotion: "reduce", ...device });
      t.after(() => context.close());
      const troubles = [];
      context.on("weberror", (error) => troubles.push(error.error().message));
      context.on(
        "console",
        (message) => /Content Security/.test(message.text()) && troubles.push(message.text()),
      );
      context.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));
      const page = await context.newPage();
      await page.goto(url);
      await piece(page, "").first().waitFor();
      await body(page);
      assert.deepEqual(troubles, []);
    });
}

/** A piece of the board in sight. */
export const piece = (page, name) =>
  page.locator(`.board:visible [aria-label^="Piece ${name}${name && ","}"]`);

/** Waits until a piece's top left cell is in this row and column, from 0. */
export const stands = (page, name, row, col) =>
  page.locator(`.board:visible [aria-label="Piece ${name}, row ${row + 1}, column ${col + 1}"]`).waitFor();

/** Waits until the element's whole text is `text`, or matches it. */
export const shows = (page, selector, text) =>
  page
    .locator(selector)
    .and(page.getByText(text, { exact: true }))
    .waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** The middle of a cell, on the screen. */
export const pointAt = (page, row, col) =>
  page.locator(".board:visible .pieces").evaluate(
    (origin, [row, col]) => {
      const { x, y } = new DOMPoint(col * 100 + 50, row * 100 + 50).matrixTransform(origin.getScreenCTM());
      return { x, y };
    },
    [row, col],
  );

export async function dragBetween(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** Drags with the mouse from one cell to another. */
export const drag = async (page, from, to) =>
  dragBetween(page, await pointAt(page, ...from), await pointAt(page, ...to));

/** Drags with a finger from one cell to another. */
export async function swipe(page, from, to) {
  const [start, end] = [await pointAt(page, ...from), await pointAt(page, ...to)];
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [end] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function paste(page, text) {
  await press(page, "Paste");
  await page.locator("#paste-text").fill(text);
  await page.locator("#paste-read").click();
}
