// The static site in WebKit, the engine of Safari. Playwright drives only its own build of that, so these tests speak
// WebDriver to WebKitGTK, which needs a display.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { J1_DRAGS, J1_LINK, PATIENCE_MS } from "./harness.js";
import { inProject, staticHost } from "./hosts.js";

const folder = mkdtempSync(join(tmpdir(), "webkit-"));
let driver, host, address;

async function send(path, body, method = "POST") {
  const reply = await fetch(address + path, { method, body: JSON.stringify(body) });
  const { value } = await reply.json();
  assert.ok(reply.ok, value?.message);
  return value;
}

/** The result of the first call that does not fail. */
async function eventually(attempt) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(50)) {
    try {
      return await attempt();
    } catch (failure) {
      if (Date.now() > deadline) throw failure;
    }
  }
}

const evaluate = (script, ...args) =>
  send("/execute/sync", { script: `return (${script})(...arguments)`, args });
const find = async (using, value) => `/element/${Object.values(await send("/element", { using, value }))[0]}`;
const shows = (selector, text) =>
  eventually(async () =>
    assert.match(await evaluate((at) => document.querySelector(at).textContent, selector), text),
  );
const press = (name) =>
  eventually(async () => send(`${await find("xpath", `//button[normalize-space()="${name}"]`)}/click`, {}));

async function visit(link) {
  await send("/url", { url: "about:blank" });
  await send("/url", { url: host.url + link });
  await eventually(() => find("css selector", '.board [aria-label^="Piece"]'));
}

async function drag(cells) {
  const [from, to] = await evaluate((cells) => {
    const matrix = document.querySelector(".board .pieces").getScreenCTM();
    const points = [0, 2].map((at) =>
      new DOMPoint(cells[at + 1] * 100 + 50, cells[at] * 100 + 50).matrixTransform(matrix),
    );
    return points.map(({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }));
  }, cells);
  const actions = [from, { type: "pointerDown", button: 0 }, to, { type: "pointerUp", button: 0 }];
  await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
}

before(async () => {
  host = await staticHost();
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const env = { ...process.env, XDG_DATA_HOME: folder, XDG_CACHE_HOME: folder };
  driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  await once(driver, "spawn");
  address = `http://127.0.0.1:${port}`;
  await eventually(() => send("/status", undefined, "GET"));
  address += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
});

after(async () => {
  await send("", undefined, "DELETE").finally(() => {
    driver?.kill();
    host?.close();
  });
  // WebKit's processes outlive the session for a moment, and still write to their cache.
  await eventually(() => rmSync(folder, { recursive: true, force: true }));
});

test("drags win a level, across a reload [webkit, site]", async () => {
  await visit(J1_LINK);
  await shows("#optimum", /^5$/);
  for (const [index, cells] of J1_DRAGS.entries()) {
    await drag(cells);
    await shows("#count", new RegExp(`^${index + 1}$`));
    if (index === 1) await visit("");
  }
  await shows("#victory-title", /\S/);
});

test("a picture becomes a first hint [webkit, site]", async () => {
  const picture = join(folder, "board.png");
  execFileSync(inProject("safari"), ["render", "-o", picture, inProject("puzzles/hardest.jsonl")]);
  await visit("");
  await send(`${await find("css selector", "#scan-file")}/value`, { text: picture });
  await shows("#scan-verdict", /^Solvable in 51 moves/);
  await press("Next move");
  await shows("#advice", /^51 moves to go/);
});
