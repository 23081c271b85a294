// Talking to the server through hx-ws, which reconnects by itself and swaps in whatever arrives.

import { clearProblem, showNotice, showProblem } from "./banner.js";
import { mayAct } from "./clicks.js";
import { catchUp, isBehind, isHolding, startPacing } from "./pacing.js";
import { all, battle, find } from "./page.js";
import { LOGGED_OUT } from "./sockets.js";

const CONNECTION = { live: "Live", lost: "Reconnecting", closed: "Disconnected: reload" };
const PATIENCE = 8000; // milliseconds, before an order with no answer is reported
// Whatever may hold a secret. Each is filled again after the next connection, or when it is next opened.
const SECRET = `#magic, #card, #armies, #log, #log-filter optgroup, #narration, #missed-events, #question, #options, #plan, #odds, #sky, #troops,
  #labels, #pursuits, #ghosts, #remedies, #standing-form, #chat [role=log]`;

const outbox = find("#outbox");
const listeners = [];
// The elements in which a reply is still to come, each with whether it is urgent. One that an update asked for is not.
const awaited = new Map([["version", true]]);
let swapped = new Set();
let unanswered = null; // the timer of an order that is on its way
let isAnnouncing = false;
let pressed = []; // what shows that it is

export const shownVersion = () => Number(find("#version").textContent);
export const isAwaiting = (id) => awaited.has(id);

/** The listener gets the ids of the elements that a message has changed. */
export const onUpdate = (listener) => listeners.push(listener);

export function setAwaited(id, isAwaited) {
  if (isAwaited) awaited.set(id, awaited.get(id) || !isAnnouncing);
  else awaited.delete(id);
  if (isAwaited && !isAnnouncing && isHolding()) catchUp(); // or the reply would wait behind the held updates
  showBusy();
}

export function send(message) {
  if (!message.number && isHolding()) catchUp(); // a query has done so already, if it is urgent
  outbox.setAttribute("hx-vals", JSON.stringify(message));
  outbox.dispatchEvent(new Event("dispatch"));
}

export const give = (order, control) => command({ action: "order", order: JSON.stringify(order) }, control);

/** Sends anything that moves the battle on from the version that is shown. Its control looks pressed until the answer comes. */
export function command(message, control) {
  if (battle.dataset.connection !== "live") return showNotice("That order was not sent, as the battle is not connected. Give it again once it is.");
  if (isAwaiting("version") || !mayAct()) return;
  send({ ...message, version: shownVersion() });
  setAwaited("version", true);
  clearProblem("notice");
  find("#refusal").replaceChildren();
  unanswered = setTimeout(() => showProblem("order", "The server has not answered your order yet. Check your connection."), PATIENCE);
  pressed = [find("#dock"), control].filter(Boolean);
  for (const element of pressed) element.classList.add("sending");
  document.dispatchEvent(new Event("ordered"));
}

export const concede = (side) => command({ action: "concede", side });

function stopWaiting() {
  clearTimeout(unanswered);
  unanswered = null;
  clearProblem("order");
  for (const element of pressed.splice(0)) element.classList.remove("sending");
}

function showBusy() {
  battle.setAttribute("aria-busy", awaited.size > 0 || isBehind());
}

function showConnection(state) {
  if (battle.dataset.connection === state) return;
  battle.dataset.connection = state;
  find("#connection").textContent = CONNECTION[state];
}

// The first message repeats the table that came with the page, and to build all its models again is slow.
battle.addEventListener("htmx:before:swap", ({ detail: { tasks } }) => {
  if (battle.dataset.connection !== "connecting") return;
  const isDrawn = ({ target, fragment }) => target?.matches("#troops, #scenery") && target.innerHTML === fragment.firstChild.innerHTML;
  tasks.splice(0, Infinity, ...tasks.filter((task) => !isDrawn(task)));
});

battle.addEventListener("htmx:after:settle", (event) => swapped.add(event.target.id));

/** Tells the listeners what has been swapped in since they last heard. A replay, which has no socket, calls it too. */
export function announce() {
  const changed = swapped;
  swapped = new Set();
  // A refusal may be the reply to anything.
  if (changed.has("version") || changed.has("refusal")) awaited.delete("version");
  isAnnouncing = true;
  for (const listener of listeners) listener(changed);
  isAnnouncing = false;
}

startPacing({ isUrgent: () => [...awaited.values()].includes(true), showBusy });

battle.addEventListener("htmx:ws:after:message:incoming", () => {
  showConnection("live");
  announce();
  if (!isAwaiting("version")) stopWaiting();
  showBusy();
});

battle.addEventListener("htmx:ws:close", ({ detail: { connection, code } }) => {
  const reconnects = code === null || connection.config.reconnectCodes.includes(code); // null if the page closed it
  showConnection(reconnects ? "lost" : "closed");
  if (unanswered) showNotice("The connection was lost before your order was answered. The log will show whether it was given.");
  stopWaiting();
  if (code === LOGGED_OUT) for (const part of all(SECRET)) part.replaceChildren();
  setAwaited("version", true); // a new socket begins with the whole scene
});
