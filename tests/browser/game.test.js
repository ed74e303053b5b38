import assert from "node:assert/strict";
import { drag, J1, PHONE, piece, playing, press, shows, stands, swipe } from "./harness.js";

const test = playing(J1);

async function solveJ1(page, slide) {
  const drags = [
    [5, 4, 5, 3],
    [2, 5, 4, 5],
    [1, 4, 0, 4],
    [3, 2, 2, 2],
    [2, 3, 2, 7],
  ];
  for (const [index, cells] of drags.entries()) {
    await slide(page, cells.slice(0, 2), cells.slice(2));
    await shows(page, "#count", `${index + 1}`);
  }
  await shows(page, "#victory-title", "Perfect!");
}

test("a puzzle is played to the end by dragging, and the result is kept", async (page) => {
  await shows(page, "#optimum", "5");
  await solveJ1(page, drag);
  await press(page, "Play again");
  await stands(page, "x", 3, 2);
  await page.reload();
  await shows(page, "#best", "5");
});

test(
  "a phone shows the board and every button at once, and plays by touch",
  async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    const { y, height } = await page.locator("#share").boundingBox();
    assert.ok(y + height <= PHONE.viewport.height, `the buttons end at ${y + height}`);
    await solveJ1(page, swipe);
  },
  PHONE,
);

test("a piece stops at an obstacle, and does not move sideways", async (page) => {
  await drag(page, [1, 1], [0, 1]);
  await drag(page, [2, 0], [2, 6]);
  await stands(page, "h", 2, 2);
  await stands(page, "r", 1, 1);
  await shows(page, "#count", "1");
});

test("keys move pieces, nudges count as one slide, and undo takes it back", async (page) => {
  for (const key of ["q", "ArrowDown", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowLeft"])
    await page.keyboard.press(key);
  await stands(page, "q", 0, 5);
  await shows(page, "#count", "1");
  for (const key of ["p", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await stands(page, "p", 6, 4);
  await press(page, "Undo");
  await page.keyboard.press("Backspace");
  await stands(page, "q", 2, 5);
  await shows(page, "#count", "0");
});

test("hints come by degrees, and lead to the goal", async (page) => {
  await press(page, "Hint");
  await shows(page, "#advice", "5 moves to go.");
  assert.equal(await page.locator(".hinted").count(), 0);
  await press(page, "Which piece?");
  await shows(page, "#advice", /^5 moves to go\. Move piece \w next\.$/);
  const name = await page.locator(".hinted > title").textContent();
  await press(page, "Which move?");
  await shows(page, "#advice", new RegExp(`Move ${name} (left|right|up|down) \\d`));
  await press(page, "Make the move");
  for (let move = 1; move < 5; move++) {
    for (const label of ["Hint", "Which piece?", "Which move?", "Make the move"]) await press(page, label);
  }
  await shows(page, "#victory-title", "Perfect!");
});

test("the solution plays by itself with its statistics, and leaves the game as it was", async (page) => {
  await drag(page, [5, 4], [5, 3]);
  await shows(page, "#count", "1");
  await press(page, "Solution");
  await shows(page, "#pause", "Watch again");
  await stands(page, "x", 2, 7);
  assert.equal(await page.locator("#plan li").count(), 4);
  assert.match(await page.locator("#statistics").innerText(), /Nodes expanded\s+\d/);
  await press(page, "Back to my game");
  await stands(page, "x", 3, 2);
  await shows(page, "#count", "1");
});

test(
  "the copied link restores the position and its history",
  async (page) => {
    await drag(page, [2, 5], [0, 5]);
    await stands(page, "q", 0, 5);
    await press(page, "Link");
    await shows(page, "#toast", /is copied/);
    const other = await page.context().newPage();
    await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
    await stands(other, "q", 0, 5);
    await press(other, "Undo");
    await stands(other, "q", 2, 5);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

test("a damaged link is explained, and the game goes on", async (page) => {
  const link = page.url();
  await page.goto(`${link}&moves=0l9`);
  await shows(page, "#toast", /move 1 is illegal/);
  await page.goto(link.replace("size=", "sise="));
  await shows(page, "#toast", /incomplete or mistyped/);
  await stands(page, "x", 3, 2);
});

test("the graded pack is offered beside the file", async (page) => {
  await press(page, "Puzzles");
  const grades = ["Junior", "Beginner", "Intermediate", "Advanced", "Expert"];
  const headings = ["Your puzzles · Junior", ...grades.map((grade) => `Graded pack · ${grade}`)];
  assert.deepEqual(await page.locator("#packs h3").allTextContents(), headings);
  await page.locator("#packs img[src]").first().waitFor();
  await page.getByRole("button", { name: /^B10 / }).click();
  await shows(page, "#grade", "Beginner");
  await press(page, "Next puzzle");
  await shows(page, "#name", "B11");
  await piece(page, "x").waitFor();
});

test("the game goes on while a search has not answered", async (page) => {
  const searches = [];
  await page.route("**/api/solve*", (route) => searches.push(route));
  await page.reload();
  await stands(page, "x", 3, 2);
  await press(page, "Hint");
  await shows(page, "#advice", /^Searching/);
  await drag(page, [5, 4], [5, 3]);
  await shows(page, "#count", "1");
  await searches[0].continue();
  await shows(page, "#optimum", "5");
  await shows(page, "#advice", /^Slide the animals/);
});

test("the player is told when the server is gone", async (page) => {
  await page.route("**/api/*", (route) => route.abort());
  await drag(page, [5, 4], [5, 3]);
  await shows(page, "#toast", /is safari play still running/);
  await stands(page, "e", 5, 4);
});
