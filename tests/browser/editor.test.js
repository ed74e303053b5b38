import assert from "node:assert/strict";
import { drag, dragBetween, J1, piece, playing, pointAt, press, shows, stands } from "./harness.js";

const test = playing(J1);

async function dragFromTray(page, label, row, col) {
  const { x, y, width, height } = await page.getByRole("button", { name: `Add: ${label}` }).boundingBox();
  await dragBetween(page, { x: x + width / 2, y: y + height / 2 }, await pointAt(page, row, col));
}

test("a board is built by dragging, judged at each change, and played", async (page) => {
  await press(page, "Editor");
  await shows(page, "#verdict", "Solvable in 1 move.");
  await dragFromTray(page, "upright piece of 3", 2, 4);
  await stands(page, "o", 1, 4);
  await shows(page, "#verdict", "Solvable in 2 moves.");
  await drag(page, [4, 4], [6, 4]);
  await stands(page, "p", 4, 4);
  await shows(page, "#verdict", /^Not solvable/);

  await drag(page, [5, 4], [2, 4]);
  await drag(page, [5, 4], [5, 2]);
  await stands(page, "p", 4, 2);
  await drag(page, [5, 2], [5, -1]);
  await piece(page, "p").waitFor({ state: "detached" });
  await press(page, "Undo");
  await stands(page, "p", 4, 2);

  await page.getByLabel("Name").fill("My card");
  await press(page, "As text");
  await page.locator("#paste").waitFor();
  const text = "P My-card\n.......\n....o..\nxx..o..!\nxx..o..!\n..p....\n..p....\n..p....\n";
  assert.equal(await page.locator("#paste-text").inputValue(), text);
  await press(page, "Close");
  await press(page, "Play this board");
  await shows(page, "#name", "My card");
  await shows(page, "#optimum", "2");
});

test("a board of cars and walls is built with the keys", async (page) => {
  await press(page, "Editor");
  await page.locator("#draft-kind").selectOption("Cars 4 × 4");
  await page.getByRole("button", { name: "Add: wall" }).press("Enter");
  await page.locator(".wall:focus").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.getByLabel("Wall, row 3, column 1").waitFor();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowUp"]) await page.keyboard.press(key);
  await shows(page, "#verdict", /^Not solvable/);
  await page.keyboard.press("Delete");
  await page.getByRole("button", { name: "Add: flat piece of 2" }).press("Enter");
  await stands(page, "B", 0, 0);
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await shows(page, "#verdict", "Solvable in 2 moves.");
});

test("the game's position can be taken into the editor", async (page) => {
  await drag(page, [5, 4], [5, 3]);
  await shows(page, "#count", "1");
  await press(page, "Editor");
  await press(page, "Load my game");
  await shows(page, "#verdict", "Solvable in 4 moves.");
});
