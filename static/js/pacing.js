// Holds the socket's messages back, in order, until the deeds before them have been played.
// hx-ws swaps in one message at a time, so holding one holds all that follow it.

import { battle, find, on } from "./page.js";

const PACES = { slow: 1.7, steady: 1, fast: 0.45, instant: 0 }; // multiples of a deed's usual time
const MOST_BEHIND = 60; // messages

const setting = find("#pace");
const skipButton = find("#skip");
const skipListeners = [];
const heard = new WeakSet(); // the sockets whose messages are counted

let waiting = 0; // messages that have arrived and are not yet being swapped in
let skipped = 0; // how many of those, from the first, will not be played
let dropped = 0; // how many of them came on a socket that has since closed
let isSkipped = false; // the message that is being swapped in
let playing = null; // the timer of the deeds that are being played
let held = null; // the message that waits for them

export const pace = () => (battle.matches(".replaying") ? 1 / find("#speed").value : PACES[setting.value]);
export const isHolding = () => Boolean(held);
export const isBehind = () => isHolding() || waiting > 0;
export const isSkipping = () => isSkipped || document.hidden;
export const onSkip = (listener) => skipListeners.push(listener);

/** Holds the next update back for some milliseconds. */
export function holdFor(time) {
  clearTimeout(playing);
  playing = time ? setTimeout(goOn, time) : null;
  skipButton.classList.toggle("wanted", Boolean(time));
}

function goOn() {
  holdFor(0);
  held?.release();
  held = null;
}

/** Stops what is playing, and shows all that has arrived without playing it. */
export function catchUp() {
  [skipped, isSkipped] = [waiting, Boolean(held)];
  for (const listener of skipListeners) listener();
  goOn();
}

function count(socket) {
  heard.add(socket);
  // hx-ws may begin on a message before this hears of it, and the count is then -1 for that moment.
  socket.addEventListener("message", () => ++waiting > MOST_BEHIND && held && catchUp());
}

/** `isUrgent` says whether the player is waiting for a reply, or a new socket for its whole scene. Nothing is held then. */
export function startPacing({ isUrgent, showBusy }) {
  battle.addEventListener("htmx:ws:before:message:incoming", (event) => {
    const { detail } = event;
    const { socket } = detail.connection;
    queueMicrotask(() => event.defaultPrevented && showBusy()); // a reply that is dropped has no event after it
    if (socket && !heard.has(socket)) count(socket);
    else waiting--;
    isSkipped = skipped > 0;
    detail.cancelled ||= dropped > 0;
    [skipped, dropped] = [Math.max(skipped - 1, 0), Math.max(dropped - 1, 0)];
    if (!playing || isSkipping() || isUrgent() || !detail.message.data.includes('<div id="version"')) return;
    detail.waitUntil(new Promise((release) => (held = { detail, release })));
    showBusy();
  });
}

// A new socket begins with the whole scene, and a closed one must bring back no secret.
battle.addEventListener("htmx:ws:close", () => {
  if (held) held.detail.cancelled = true;
  dropped = waiting;
  catchUp();
});

on("click", "#skip", catchUp);
addEventListener("keydown", ({ key }) => key === "Escape" && catchUp());
document.addEventListener("visibilitychange", () => document.hidden && catchUp());

if (localStorage.pace in PACES) setting.value = localStorage.pace;
on("change", "#pace", () => {
  localStorage.pace = setting.value;
  if (!pace()) catchUp();
});
