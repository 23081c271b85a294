// Sounds the log's entries as they are played, and tells a player that it is his move. One sound is heard at a time.

import { battle, find, on } from "./page.js";
import { onUpdate } from "./socket.js";
import { VOICES } from "./voices.js";

// The entries that each voice is for. One higher in the list cuts a lower one short.
const CUES = Object.entries({
  bell: '[data-kind="special"]:has(.mark.ring):has(.chart)',
  misfire: '[data-kind="misfire"]',
  lightning: ":has(.mark.lightning)",
  gun: '[data-kind="shot"]:not([data-about*=" "]), :has(.mark.blast)', // a gun's shot names no target
  charge: '[data-kind="charge"]',
  volley: '[data-kind="shot"]',
  dice: ":has(.roll)",
});
const TOGETHER = 20; // milliseconds, within which entries share one sound
const LONG_WAIT = 15_000; // milliseconds, after which a player is called again in the same turn
const IDLE = 10_000; // milliseconds of silence, after which the audio device is let go
const SETTING = battle.matches(".seated") ? "sound when playing" : "sound when watching";

const button = find("#sound");
const isOn = () => button.ariaPressed === "true";

// --- Playing

let context = null;
let sounding = null;
let idling;

function keepAwake() {
  if (context.state !== "running") context.resume().catch(() => {});
  clearTimeout(idling);
  idling = setTimeout(() => context.suspend(), IDLE);
}

/** Browsers refuse sound, with a warning, until the visitor has done something. */
function unlock() {
  if (!isOn() || !window.AudioContext || navigator.userActivation?.isActive === false) return;
  context ??= new AudioContext();
  keepAwake();
}

const timeLeft = () => Math.max((sounding?.until ?? 0) - performance.now(), 0);
const hush = () => sounding?.out.gain.setTargetAtTime(0, context.currentTime, 0.02);

function play(name, rank = CUES.length - 1) {
  if (!isOn() || !context || (timeLeft() && sounding.rank <= rank)) return;
  keepAwake();
  hush();
  const out = new GainNode(context);
  out.connect(context.destination);
  sounding = { out, rank, until: performance.now() + 1000 * VOICES[name](out) };
}

let cued = []; // the ranks of entries that are played together

function playFirstCued() {
  const rank = Math.min(...cued);
  cued = [];
  play(CUES[rank][0], rank);
}

document.addEventListener("played", ({ detail: entry }) => {
  const rank = isOn() && !document.hidden ? CUES.findIndex(([, selector]) => entry.matches(selector)) : -1;
  if (rank >= 0 && cued.push(rank) === 1) setTimeout(playFirstCued, TOGETHER);
});

// --- Your move: once in a turn, and again only if he has been kept waiting

const isAsked = () => Boolean(find("#banner .yours"));
const turn = () => find("#banner .clock").dataset.turn;

let lastAsked = isAsked() ? turn() : ""; // the turn in which he last was
let waitingSince = isAsked() ? null : performance.now();

/** Lets the sound of the enemy's last deed finish first. */
function call() {
  if (timeLeft()) setTimeout(call, timeLeft());
  else if (isAsked()) play("yourMove", -1);
}

onUpdate(() => {
  if (!isAsked()) {
    waitingSince ??= performance.now();
    return;
  }
  const isNews = waitingSince !== null && (turn() !== lastAsked || performance.now() - waitingSince > LONG_WAIT);
  if (isNews && battle.matches(".seated")) setTimeout(call, 2 * TOGETHER);
  [lastAsked, waitingSince] = [turn(), null];
});

// --- The switch. A browser may refuse storage, and then a choice lasts for one page.

button.ariaPressed = battle.matches(".seated");
try {
  button.ariaPressed = localStorage.getItem(SETTING) ?? button.ariaPressed;
} catch {}

on("click", "#sound", () => {
  button.ariaPressed = !isOn();
  hush();
  unlock();
  play("dice");
  try {
    localStorage.setItem(SETTING, button.ariaPressed);
  } catch {}
});

// It waits until the press has been painted, as the first opening of the audio device is slow.
for (const type of ["click", "keyup"]) addEventListener(type, () => requestAnimationFrame(() => setTimeout(unlock)), { capture: true });
