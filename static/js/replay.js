// The replay page's script: its buttons and keys, playing, and word of a battle that goes on.

import "./effects.js";
import "./frame.js";
import "./labels.js";
import "./log.js";
import "./names.js";
import "./replay-pointer.js";
import "./rule-links.js";
import "./sound.js";
import { cutTo } from "./following.js";
import { all, battle, find, on } from "./page.js";
import { momentAt, moments, onPick, showMoment } from "./replay-graph.js";
import { goTo, load, onMove, shown, wanted } from "./replay-steps.js";

const POLL = 3000; // milliseconds, like the next three
const GLANCE = 150; // at an order that this viewer hears nothing of
const MOVE = 800; // after the last thing that an order sets going
const RESULT = 2500; // more, to read the result of a combat

const slider = find("#slider");
const playButton = find("#play");

const last = () => Number(find("#phases").dataset.last);
const isLive = () => "live" in find("#phases").dataset;
const isTakenBack = (version) => find("#phases").dataset.takenBack.split(" ").includes(String(version));
const speed = () => Number(find("#speed").value);
const starts = (list) => all(`${list} option`).map((option) => Number(option.value));
const previous = (list) => starts(list).findLast((version) => version < wanted()) ?? 1;
const next = (list) => starts(list).find((version) => version > wanted()) ?? last();

const GOALS = {
  first: () => 1,
  "turn-back": () => previous("#turns"),
  "phase-back": () => previous("#phases"),
  back: () => Math.max(wanted() - 1, 1),
  on: () => Math.min(wanted() + 1, last()),
  "phase-on": () => next("#phases"),
  "turn-on": () => next("#turns"),
  "moment-back": () => moments().findLast((version) => version < wanted()) ?? wanted(),
  "moment-on": () => moments().find((version) => version > wanted()) ?? wanted(),
  last,
};
const KEYS = { Home: "first", PageUp: "turn-back", ArrowLeft: "back", ArrowRight: "on", PageDown: "turn-on", End: "last", p: "moment-back", n: "moment-on" };
const SHIFTED = { ArrowLeft: "phase-back", ArrowRight: "phase-on" };

// --- Playing. At the end of a live battle it waits, and goes on as orders come.

let isPlaying = false;
let timer = null;
let isLeaping = false; // to a version whose entries are not played

function setPlaying(playing) {
  isPlaying = playing;
  playButton.textContent = playing ? "Pause" : "Play";
  clearTimeout(timer);
  timer = null;
  playOn();
  showPlace();
}

function playOn() {
  if (!isPlaying || timer || wanted() !== shown()) return;
  if (shown() < last()) goTo(shown() + 1);
  else if (!isLive()) setPlaying(false);
}

function togglePlaying() {
  if (!isPlaying && !isLive() && shown() === last()) goTo(1);
  setPlaying(!isPlaying);
}

function timeToWatch(entries) {
  if (!entries.length) return GLANCE / speed();
  const delays = all("#effects > *").map((effect) => parseFloat(effect.style.getPropertyValue("--delay")) || 0);
  const rest = MOVE + (entries.some((entry) => entry.matches(".decisive")) ? RESULT : 0);
  return Math.max(0, ...delays) + rest / speed();
}

function jump(version) {
  setPlaying(false);
  isLeaping = version !== shown() + 1;
  goTo(version);
  showPlace();
}

// --- Where the viewer is

let known = last(); // orders after this one are new to him
const resumed = history.state?.ended; // how the page stood before it reloaded itself, if it did

function showPlace() {
  if (shown() === last()) known = last();
  const fresh = last() - Math.max(known, shown());
  slider.max = last();
  slider.value = wanted();
  find("#phases").value = starts("#phases").findLast((version) => version <= wanted());
  find("#place").textContent = slider.ariaValueText = `Order ${wanted()} of ${last()}`;
  showMoment(wanted());
  find("#taken-back").hidden = !isTakenBack(shown());
  const orders = fresh && !isPlaying ? `${fresh} new order${fresh === 1 ? "" : "s"}` : "";
  const notice = resumed ? "The battle has ended." : orders;
  if (find("#more").textContent !== notice) find("#more").textContent = notice;
  find("#to-live").classList.toggle("primary", Boolean(orders));
  for (const button of all("[data-go]")) button.ariaDisabled = GOALS[button.dataset.go]() === wanted();
}

const address = () => new URL(`${battle.dataset.replay}${shown()}/`, location).href;
let settling;

onMove(({ entries, failed }) => {
  if (failed) {
    setPlaying(false);
    find("#more").textContent = "The server did not answer. Try again.";
    return;
  }
  showPlace();
  if (isLeaping && shown() === wanted()) {
    isLeaping = false;
    cutTo(momentAt(shown())?.dataset.about.split(" ") ?? []);
  }
  find("#share input").value = address();
  // Browsers limit how often a page may change its address.
  clearTimeout(settling);
  settling = setTimeout(() => history.replaceState(null, "", address()), 300);
  if (!isPlaying) return;
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    playOn();
  }, timeToWatch(entries));
});

/** Fetches the timeline with its key moments, if the battle has gone beyond a version. */
async function catchUp(version) {
  if (!(await load(`${version}/news/`).catch(() => null))) return;
  showPlace();
  playOn();
}

async function listen() {
  if (!document.hidden) await catchUp(last());
  if (isLive()) setTimeout(listen, POLL);
  else reloadAsEnded();
}

/** The end shows every secret and adds the report, so the whole page is fetched again, at the same moment. */
function reloadAsEnded() {
  clearTimeout(settling);
  history.replaceState({ ended: { isPlaying, speed: speed() } }, "", address());
  location.reload();
}

// --- Controls

on("click", "[data-go]", (button) => jump(GOALS[button.dataset.go]()));
on("click", "#play", togglePlaying);
on("input", "#slider, #phases", (control) => jump(Number(control.value)));
onPick(jump);
on("focusin", "#share input", (link) => link.select());

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select, [type=radio], :popover-open, :popover-open *, #chronicle, #secrets")) return;
  const goal = (event.shiftKey ? SHIFTED : KEYS)[key];
  if (goal) jump(GOALS[goal]());
  else if (key === " " && !target.matches("button, a, summary")) togglePlaying();
  else return;
  event.preventDefault();
});

if (resumed) {
  history.replaceState(null, "");
  find("#speed").value = resumed.speed;
  setPlaying(resumed.isPlaying);
}
showPlace();
find("#share input").value = address();
const wasLive = isLive();
// The page comes without its key moments, to be quick.
catchUp(0).then(() => wasLive && setTimeout(listen, POLL));
