// Plays new deeds on the table and in the log, one after another. The style sheets do the moving.

import { takeCasualties, takeFallen, takeRunner } from "./casualties.js";
import { deedInQuestion, entriesInOrder, isMinor, latestDeed, present } from "./deeds.js";
import { holdFor, isSkipping, onSkip, pace } from "./pacing.js";
import { all, battle, find, on } from "./page.js";
import { onUpdate } from "./socket.js";

// Milliseconds from an entry to the next, by the first of these that it has.
const BEATS = { ".dash": 1500, ".ring": 1300, ".chart": 1100, ".spell": 1100, ".misfire": 900, ".mark": 600, ".roll": 250 };
// And to read a deed once it has been played, by the first of these that it has.
const PAUSES = { ".total": 3200, ".gist.major, .gist.notable": 1200, ".roll": 700, ".gist": 200 };
const LONGEST = 15000; // the many deeds of one order are hurried to fit in this
const STEP = 380; // from one part of a combat's score to the next
const SIDES = ["south", "north"];

const effects = find("#effects");
const timers = new Set();
let round = 0; // counts updates, so that a deed does not open after those of a later one

const timeOf = (times, element) => Object.entries(times).find(([selector]) => find(selector, element))?.[1] ?? 0;
const pauseAfter = (deed) => (isMinor(deed) ? 0 : timeOf(PAUSES, deed));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function later(delay, action) {
  if (!delay) return action();
  const timer = setTimeout(() => timers.delete(timer) && action(), delay);
  timers.add(timer);
}

/** Each element is removed when its own animation ends. */
function play(elements, delay) {
  for (const element of elements) {
    element.style.setProperty("--delay", `${delay}ms`);
    element.addEventListener("animationend", (event) => event.target === element && element.remove());
    effects.append(element);
  }
}

function perform(entry, delay) {
  const marks = all(".mark", entry).map((mark) => mark.cloneNode(true));
  for (const mark of marks) for (const side of SIDES) mark.classList.toggle(side, entry.classList.contains(side));
  play(marks, delay);
}

/** A replay times its next step by the effects' delays, so it needs one even for a deed that draws nothing. */
function endMarker() {
  if (!battle.matches(".replaying")) return [];
  const marker = document.createElementNS(effects.namespaceURI, "g");
  marker.classList.add("mark", "path");
  return [marker];
}

/** Opens a deed. A combat whose result is new builds it up a part at a time. */
function open(deed, entries, beat) {
  present(deed);
  deed.style.setProperty("--beat", `${beat}ms`);
  for (const part of all("[data-step]", deed)) part.style.setProperty("--step", part.dataset.step);
  deed.classList.toggle("building", entries.some((entry) => entry.matches('[data-kind="combat-result"]')));
}

/** Sets some entries playing, a deed at a time, and returns how long they will take. */
function playDeeds(fresh, casualties) {
  const deeds = [...new Set(fresh.map((entry) => entry.closest(".deed")))];
  const usual = sum(fresh.map((entry) => timeOf(BEATS, entry))) + sum(deeds.map(pauseAfter));
  const [scale, thisRound] = [pace() * Math.min(1, LONGEST / usual), round];
  let clock = 0;
  for (const deed of deeds) {
    const entries = fresh.filter((entry) => deed.contains(entry));
    if (!isMinor(deed)) later(clock, () => round === thisRound && open(deed, entries, STEP * scale));
    for (const entry of entries) {
      // The other listeners to this update have their turn first.
      later(clock || 1, () => document.dispatchEvent(new CustomEvent("played", { detail: entry })));
      perform(entry, clock);
      for (const runner of all(".runner", entry)) play(takeRunner(casualties, runner), clock);
      if (entry.matches('[data-kind="casualties"]')) play(takeFallen(casualties, entry), clock);
      if (!isMinor(deed)) clock += timeOf(BEATS, entry) * scale;
    }
    if (deed === deeds.at(-1)) play([...casualties, ...endMarker()], clock);
    clock += pauseAfter(deed) * scale;
  }
  later(clock, () => round === thisRound && deedInQuestion() && present(deedInQuestion()));
  return clock;
}

onUpdate((changed) => {
  if (!changed.has("version")) return;
  const [fresh, casualties] = [entriesInOrder(".fresh"), takeCasualties()];
  for (const entry of fresh) entry.classList.remove("fresh");
  if (fresh.length) round++;
  if (fresh.length && !isSkipping()) holdFor(playDeeds(fresh, casualties));
  else if (fresh.length || changed.has("log") || deedInQuestion()) present(latestDeed());
});

onSkip(() => {
  if (timers.size) present(latestDeed());
  timers.forEach(clearTimeout);
  timers.clear();
  effects.replaceChildren();
  find("#log .building")?.classList.remove("building");
});

on("click", ".replay", (button) => perform(button.closest(".entry"), 0));
