// Plays new log entries on the table, one after another. The style sheet does the moving.

import { takeCasualties, takeRunner } from "./casualties.js";
import { all, field, find, on } from "./page.js";
import { onUpdate } from "./socket.js";

// Milliseconds from an entry to the next, by the first of these that it has.
const BEATS = { ".dash": 1500, ".ring": 1300, ".chart": 1100, ".spell": 1100, ".misfire": 900, ".mark": 600 };
const LONGEST = 6000; // a long run of entries is hurried to fit in this
const FLIGHT = 450; // from a shot to its landing
const GLANCE = 2000; // a whole chart is shown for this long, and then only the row that was rolled
const ACTING = ".called.selected";
const CORNERS = ["", "right", "low", "low right"];
const SIDES = ["south", "north"];

const effects = find("#effects");
const omen = find("#omen");
let timers = [];

const beatOf = (entry) => Object.entries(BEATS).find(([selector]) => find(selector, entry))?.[1] ?? 0;
const later = (delay, action) => timers.push(setTimeout(action, delay));

/** Each element is removed when its own animation ends. */
function play(stage, elements, delay = 0) {
  for (const element of elements) {
    element.style.setProperty("--delay", `${delay}ms`);
    element.addEventListener("animationend", (event) => event.target === element && element.remove());
    stage.append(element);
  }
}

const copies = (selector, entry) => all(selector, entry).map((element) => element.cloneNode(true));

function shout() {
  const word = find("#shout");
  const again = word.cloneNode(true);
  again.className = "heard";
  word.replaceWith(again);
}

/** What lies under a sheet. */
function under(sheet) {
  const a = sheet.getBoundingClientRect();
  return all("#troops > .unit, #effects > :not(.ring), #omen > *").filter((each) => {
    const b = each.getBoundingClientRect();
    return each !== sheet && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  });
}

/** Puts a sheet where it hides least. Whoever it is about, whoever acts next, and what is playing count for most. */
function place(sheet) {
  const about = sheet.dataset.about.split(" ");
  const weight = (each) => {
    if (each.matches(ACTING) || each.parentNode === omen) return 100;
    if (about.includes(each.dataset.unit)) return 30;
    return each.matches(".called, .mark") ? 6 : 1;
  };
  const corners = [sheet.dataset.corner ?? "", ...CORNERS]; // it stays where it is, unless there is better
  const costs = corners.map((corner) => {
    sheet.dataset.corner = corner;
    return under(sheet).reduce((sum, each) => sum + weight(each), 0);
  });
  sheet.dataset.corner = corners[costs.indexOf(Math.min(...costs))];
}

/** Lays a sheet over the table, in place of the last of its kind. */
function showSheet(kind, contents, entries) {
  const sheet = document.createElement("div");
  sheet.className = kind;
  sheet.dataset.about = entries.map((entry) => entry.dataset.about).join(" ");
  sheet.append(...contents);
  find(`.${kind}`, omen)?.remove();
  play(omen, [sheet]);
  place(sheet);
  return sheet;
}

/** Those who flee or pursue may have come to rest under a sheet. */
const makeWay = () => [...omen.children].forEach(place);

function showChart(entry) {
  const sheet = showSheet("rolled", copies(".roll, .chart", entry), [entry]);
  const inTheWay = under(sheet).some((each) => each.matches(ACTING));
  later(inTheWay ? 0 : GLANCE, () => sheet.classList.add("brief"));
}

function showResult(entries) {
  const lines = entries.map((entry) => entry.cloneNode(true));
  for (const link of lines.flatMap((line) => all(".rule", line))) link.remove();
  showSheet("fought", lines, entries);
}

function perform(entry, delay) {
  const marks = copies(".mark", entry);
  for (const mark of marks) for (const side of SIDES) mark.classList.toggle(side, entry.classList.contains(side));
  play(effects, marks, delay);
  if (find(".misfire", entry)) later(delay, shout);
  if (find(".chart", entry)) later(delay, () => showChart(entry));
}

function skip() {
  timers.forEach(clearTimeout);
  timers = [];
  find("#shout").className = "";
  for (const stage of [effects, omen]) stage.replaceChildren();
}

onUpdate((changed) => {
  if (!changed.has("version")) return;
  const fresh = all("#log .fresh");
  const shown = fresh.filter(beatOf);
  const pace = Math.min(1, LONGEST / shown.reduce((sum, entry) => sum + beatOf(entry), 0));
  const casualties = takeCasualties();
  let [clock, landing] = [0, 0];
  for (const entry of fresh) {
    later(clock, () => document.dispatchEvent(new CustomEvent("played", { detail: entry })));
    perform(entry, clock);
    for (const runner of all(".runner", entry)) play(effects, takeRunner(casualties, runner), clock);
    if (find(".mark:not(.path), .chart", entry)) landing = clock + FLIGHT;
    clock += beatOf(entry) * pace;
  }
  if (fresh.length) play(effects, casualties, landing);
  const decisive = all("#log .fresh.decisive");
  if (decisive.length) later(0, () => showResult(decisive));
  for (const entry of fresh) entry.classList.replace("fresh", "recent");
  makeWay();
});

find("#troops").addEventListener("transitionend", makeWay);
on("click", ".replay", (button) => perform(button.closest(".entry"), 0));
on("click", "#skip", skip);
field.addEventListener("pointerdown", () => omen.replaceChildren());
addEventListener("keydown", ({ key }) => key === "Escape" && skip());
