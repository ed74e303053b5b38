// What a released page stored, linked to or asked for must work for ever.
// The page of commit 7029b03 made release/page.json, and that of fb8f048 release/fb8f048.json. Never change them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { card, J1_DRAGS, openEditor, piece, play, playing, press, shows, stands, visit } from "./harness.js";

const test = playing();

const pinned = (name) => JSON.parse(readFileSync(new URL(`release/${name}.json`, import.meta.url), "utf8"));
const { links, storage } = pinned("page");
const second = pinned("fb8f048");

const fillStorage = (page, storage) =>
  page.evaluate((storage) => {
    localStorage.clear();
    Object.assign(localStorage, storage);
  }, storage);

test("the release's links open whole", async (page, { url }) => {
  await visit(page, url + links.safari);
  await shows(page, "#name", "Café&Co.1");
  await shows(page, "#count", "2");
  await stands(page, "p", 6, 3);
  await press(page, "Undo");
  await stands(page, "e", 5, 4);

  await visit(page, url + links.steps);
  await shows(page, "#unit", "Steps");
  await shows(page, "#count", "2");
  await shows(page, "#optimum", "3");

  await visit(page, url + links.walls);
  await stands(page, "B", 0, 2);
  await page.locator('#board .wall[transform="translate(500 300)"]').waitFor();
});

test("the release's results are still there, for built-in and pasted boards", async (page, { url }) => {
  await fillStorage(page, storage);
  await visit(page, url);
  await shows(page, "#name", "J2");
  await press(page, "Puzzles");
  await card(page, "J1").getByLabel("3 of 3 stars").click();
  await shows(page, "#best", "4");
  await visit(page, url + links.safari);
  await shows(page, "#best", "7");
});

test("the games of fb8f048 go on, with their restarts and their marks", async (page, { url }) => {
  await fillStorage(page, second.storage);
  await visit(page, url);
  await shows(page, "#name", "second");
  await shows(page, "#count", "2");
  await play(page, [[2, 1, 2, 0], ...J1_DRAGS.slice(2)]);
  await shows(page, "#victory-title", "A shared solution");

  await press(page, "Puzzles");
  await card(page, "J1").getByText("with help").waitFor();
  await card(page, "1").click();
  await stands(page, "b", 2, 1);
  await play(page, [
    [0, 0, 1, 0],
    [1, 0, 2, 0],
  ]);
  await shows(page, "#victory-title", "Solved with help");

  await visit(page, url + second.links.own);
  await page.evaluate((entry) => history.replaceState(entry, ""), second.entry);
  await page.reload();
  await shows(page, "#best", "5");
  await stands(page, "q", 4, 5);
  for (const count of ["1", "0", "5"]) {
    await press(page, "Undo");
    await shows(page, "#count", count);
  }
  await shows(page, "#victory-title", "Perfect!");
});

test("the draft, the packs and the typed text of fb8f048 are still there", async (page, { url }) => {
  await fillStorage(page, second.storage);
  await visit(page, url + second.links.editor);
  await stands(page, "B", 0, 1);
  assert.equal(await page.getByLabel("Name").inputValue(), "My card");
  await page.locator("#to-play").click();
  await press(page, "Puzzles");
  for (const name of ["1", "second"]) await card(page, name).waitFor();
  await card(page, "Café&Co.1").getByLabel("3 of 3 stars").click();
  await press(page, "Paste");
  assert.equal(await page.locator("#paste-text").inputValue(), "half typed\n..AA");
  await press(page, "Close");
  await openEditor(page);
  for (let undone = 0; undone < 3; undone++) await press(page, "Undo");
  await piece(page, "x").waitFor();
});

/** These are measurements or wording, of which only the type is promised. */
const FREE_TO_CHANGE = /\.(nodes|statistics\.\w+|cause|notes\.\d+)$/;

/** An answer may gain keys, and the lists of packs, levels and formats may grow. */
function assertKeeps(answer, released, path) {
  if (released === null || typeof released !== "object") {
    if (FREE_TO_CHANGE.test(path)) assert.equal(typeof answer, typeof released, path);
    else assert.equal(answer, released, path);
    return;
  }
  if (Array.isArray(released) && !/^(packs|packs\.0\.boards|formats)$/.test(path))
    assert.equal(answer.length, released.length, path);
  for (const [key, value] of Object.entries(released)) assertKeeps(answer[key], value, `${path}.${key}`);
}

test("the routes of fb8f048 answer as they did", async (page) => {
  for (const { route, body, answer } of second.requests) {
    const ask = async ([route, body]) => {
      const { call } = await import(new URL("transport.js", location.href));
      return call(route, JSON.stringify(body));
    };
    assertKeeps(await page.evaluate(ask, [route, body]), answer, route);
  }
});
