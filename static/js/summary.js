// Fetches a summary of what has happened, when a player's turn comes and when he comes back to the page.

import { find, on } from "./page.js";
import { onUpdate, shownVersion } from "./socket.js";

const summary = find("#missed-events"); // only one who holds a single seat has it
const SEEN = `seen ${location.pathname}`;

let told = ""; // the last of his turns that has come
let orders = 0;
let version = shownVersion();

/** The present turn, if it is the player's and he is asked something. */
function ownTurn() {
  const clock = find("#banner .clock");
  const side = ["south", "north"].find((each) => clock.classList.contains(each));
  return find(`#banner .yours.${side}`) ? clock.dataset.turn : "";
}

async function show() {
  const before = orders;
  const reply = await fetch(summary.dataset.from).catch(() => null);
  const html = reply?.status === 200 ? await reply.text() : "";
  if (orders === before) summary.innerHTML = html;
}

/** `mayHaveMissed` is for a page that was closed, hidden or cut off. */
function look(mayHaveMissed) {
  if (document.hidden) return;
  const hasMissed = mayHaveMissed && localStorage[SEEN] !== String(shownVersion());
  const hasTurnCome = ownTurn() && ownTurn() !== told;
  localStorage[SEEN] = shownVersion();
  told = ownTurn() || told;
  if (hasMissed || hasTurnCome) show();
}

function close() {
  orders++;
  summary.replaceChildren();
}

if (summary) {
  look(true);
  document.addEventListener("visibilitychange", () => look(true));
  // The whole table is sent to a page that has been cut off, as by a laptop's sleep.
  onUpdate((changed) => {
    if (!changed.has("version")) return;
    if (version !== shownVersion()) close(); // it tells of an earlier moment
    version = shownVersion();
    look(changed.has("scenery") && changed.has("spells"));
  });
  document.addEventListener("ordered", close);
  on("click", "#missed-events header button", close);
}
