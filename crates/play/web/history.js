// Writes the browser's history, no more often than browsers allow.

/** WebKit refuses more than 100 writes in this time. */
const PERIOD_MS = 10_000;
/** Past this many writes in a period, a replacement waits for `DELAY_MS`, and only the last one is made. */
const PROMPT_WRITES = 30;
const DELAY_MS = 400;
/** How long to wait for the browser to go back. */
const BACK_MS = 3000;

/** @type {number[]} */
let writtenAt = [];
/** @type {{entry: object, address: string} | undefined} */
let delayed;
/** @type {(() => void) | undefined} Set while the page itself goes back. */
let onArrival;

function recentWrites() {
  writtenAt = writtenAt.filter((time) => time > performance.now() - PERIOD_MS);
  return writtenAt.length;
}

function writeDelayed() {
  if (!delayed) return;
  const { entry, address } = delayed;
  delayed = undefined;
  writtenAt.push(performance.now());
  history.replaceState(entry, "", address);
}

/**
 * @param {object} entry
 * @param {string} address
 */
export function replaceEntry(entry, address) {
  const isWaiting = Boolean(delayed);
  delayed = { entry, address };
  if (recentWrites() < PROMPT_WRITES) writeDelayed();
  else if (!isWaiting) setTimeout(writeDelayed, DELAY_MS);
}

/**
 * @param {object} entry
 * @param {string} address
 */
export function pushEntry(entry, address) {
  writeDelayed();
  writtenAt.push(performance.now());
  history.pushState(entry, "", address);
}

/** Gives up the current entry. */
export async function goBack() {
  await new Promise((resolve) => {
    onArrival = () => resolve(undefined);
    setTimeout(resolve, BACK_MS);
    history.back();
  });
  onArrival = undefined;
}

/**
 * Has `arrive` called when the player comes to another entry, or enters a link that differs only after the `#`.
 * @param {() => void} arrive
 */
export function onTravel(arrive) {
  window.addEventListener("popstate", () => {
    delayed = undefined;
    (onArrival ?? arrive)();
  });
}

window.addEventListener("pagehide", writeDelayed);
