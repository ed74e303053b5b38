// Nothing that the player has done is lost: not to damage, an outage or a full storage.

import assert from "node:assert/strict";
import {
  card,
  J1,
  J1_DRAGS,
  open,
  openEditor,
  outage,
  play,
  playing,
  press,
  says,
  shows,
  stands,
  visit,
  withOutages,
} from "./harness.js";

const test = playing();

test("damaged storage does not keep the page from starting", async (page, { url }) => {
  await open(page, J1);
  await play(page, J1_DRAGS.slice(0, 1));
  await openEditor(page);
  await press(page, "Add: lion");
  await stands(page, "a", 0, 0);
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage.setItem(key, '[{"moves":7}]');
  });
  await visit(page, url);
  await shows(page, "#grade", "Junior · generated");
  await openEditor(page);
  await shows(page, "#verdict", "Solvable in 1 move.");
});

test(
  "one lost request does not cost a saved game",
  async (page) => {
    await open(page, `${J1.replace("J1", "one")}\n${J1.replace("J1", "two").replace("hh..", ".hh.")}`);
    await play(page, J1_DRAGS.slice(0, 2));
    await press(page, "Next puzzle");
    await shows(page, "#name", "two");
    await outage(page, "position", true);
    await press(page, "Previous puzzle");
    await says(page, /does not answer|could not be started/);
    await shows(page, "#name", "two");
    await press(page, "Previous puzzle");
    await shows(page, "#count", "2");
  },
  { script: withOutages },
);

test(
  "a start that fails offers another try, which finds the game",
  async (page, { url }) => {
    await play(page, J1_DRAGS.slice(0, 2));
    await outage(page, "position", true);
    await page.evaluate((url) => location.assign(url), url);
    await shows(page, "#loading-text", /^The game could not be opened/);
    await press(page, "Try again");
    await shows(page, "#count", "2");
  },
  { script: withOutages },
);

test(
  "a warning stays for as long as the storage is full, and what it refused is saved later",
  async (page) => {
    const fill = (isFull) => page.evaluate((isFull) => (window.isFull = isFull), isFull);
    for (const drags of [J1_DRAGS.slice(0, 2), J1_DRAGS.slice(2, 4)]) {
      await fill(true);
      await play(page, drags.slice(0, 1));
      await shows(page, "#unsaved p", /storage is full or switched off/);
      await fill(false);
      await play(page, drags.slice(1));
      await page.locator("#unsaved").waitFor({ state: "hidden" });
    }
    await fill(true);
    await play(page, J1_DRAGS.slice(4));
    await shows(page, "#best", "5");
    await fill(false);
    await press(page, "Play again");
    await shows(page, "#count", "0");
    await page.reload();
    await shows(page, "#best", "5");
  },
  {
    script: () => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (...entry) {
        if (window.isFull) throw new Error("full");
        setItem.apply(this, entry);
      };
    },
  },
);

test(
  "the first move asks the browser to keep the storage",
  async (page) => {
    assert.equal(await page.evaluate(() => window.asked), 0);
    await play(page, J1_DRAGS.slice(0, 2));
    assert.equal(await page.evaluate(() => window.asked), 1);
  },
  {
    script: () => {
      window.asked = 0;
      if (navigator.storage) navigator.storage.persist = async () => ++window.asked > 0;
    },
  },
);

const importText = (page, text) =>
  page
    .locator("#import-file")
    .setInputFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });

test(
  "an export brings everything to another browser, which keeps what it had",
  async (page, { url }) => {
    await open(page, J1.replace("J1", "exported"));
    await play(page, J1_DRAGS);
    await shows(page, "#total", "3");
    await openEditor(page);
    await press(page, "Add: lion");
    await stands(page, "a", 0, 0);
    await press(page, "Puzzles");
    await press(page, "Export");
    const exported = await page.evaluate(() => window.file.text());
    assert.match(await page.evaluate(() => window.download.download), /^safari-rush-[\d-]+\.json$/);

    await page.evaluate(() => localStorage.clear());
    await visit(page, url);
    await open(page, J1.replace("J1", "local"));
    await play(page, [[2, 5, 0, 5]]);
    await press(page, "Puzzles");
    await importText(page, exported.slice(0, -20));
    await says(page, /is damaged.*nothing was imported/);
    await importText(page, exported);
    await card(page, "exported").getByLabel("3 of 3 stars").waitFor();
    await card(page, "local").click();
    await stands(page, "q", 0, 5);
    for (const count of ["0", "5"]) {
      await press(page, "Undo");
      await shows(page, "#count", count);
    }
    await openEditor(page);
    await stands(page, "a", 0, 0);
  },
  {
    // The file is caught on its way to the browser's downloads.
    script: () => {
      URL.createObjectURL = (file) => {
        window.file = file;
        return "blob:caught";
      };
      HTMLAnchorElement.prototype.click = function () {
        window.download = this;
      };
    },
  },
);
