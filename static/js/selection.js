// The selected unit. What it may do is whatever the server has written on its card.

import { showCard } from "./sheet.js";
import { all, bringIntoView, find, isSmallScreen, poseOf, poseOnTable, unitNamed } from "./page.js";
import { ask, askAhead } from "./queries.js";
import { isAwaiting, onUpdate } from "./socket.js";

// Those that the question is about, where it is no use to select anyone else.
const DUE = '#question .chip.reserve, :is([data-kind="steering"], [data-kind="direction"], [data-kind="correction"], [data-kind="casting"], [data-kind="rebound"], [data-kind="magic-move"], [data-kind="escape-landing"]) .chip';
// What pointing usually means for a unit that may be given an order, by the kind of question. Its card has the last word.
const USUAL_GESTURES = { deployment: "deploy", moves: "move" };

let selected = "";
let prompted = false; // a question selected it, and the player did not
let lastTurn = ""; // in which the player was last asked anything
let waiting = [];
const unfolded = new Set();

export const selectedUnit = () => selected;

export function select(unit) {
  if (unit) showCard();
  turnTo(unit);
}

function turnTo(unit) {
  prompted = false;
  if (unit === selected) return;
  selected = unit;
  document.dispatchEvent(new Event("selected"));
  refresh();
}

/** The selected unit's card, or null while there is none or it is on its way. */
export function card() {
  const shown = find("#card [data-card]");
  return shown?.dataset.card === selected && !isAwaiting("card") ? shown : null;
}

/** Resolves once the card is up to date. A quick hand can be ahead of the server. */
export const settled = () => new Promise((resolve) => (isAwaiting("card") ? waiting.push(resolve) : resolve()));

const usualGesture = () => (called().includes(selected) && USUAL_GESTURES[find("#question .orders")?.dataset.kind]) || "";

export const gesture = () => card()?.dataset.gesture ?? usualGesture();

export const isSteering = () => Boolean(card()?.hasAttribute("data-steering"));

/** Of a wizard's offers, only those of the spell that is picked. */
const offers = () => (card() ? all("[data-target]:not([hidden] *)", card()) : []);

/** One that is aimed at just this, or else at something in it. */
export const offerFor = (key) =>
  key && (offers().find(({ dataset }) => dataset.aim === key) ?? offers().find(({ dataset }) => dataset.target === key));

/** Where the thing that a gesture moves now stands: one model, if one is chosen, or else the unit. Null if only its card can tell. */
export function startingPose() {
  if (card()) return poseOf(find("#options option[data-pose]:checked") ?? card());
  return unitNamed(selected) && poseOnTable(unitNamed(selected));
}

const cardQuery = () => ({ action: "select", unit: selected });

function refresh() {
  ask("card", cardQuery());
  highlight();
}

/** The units that the question names, or that may be given an order. */
export const called = () =>
  find("#question .asked")?.dataset.units?.match(/\S+/g) ?? all("#question .asked > .chips .chip").map((chip) => chip.dataset.select);

export function highlight() {
  const targets = (kind) => offers().flatMap((offer) => (offer.matches(kind) ? offer.dataset.target : []));
  const lit = {
    selected: [selected, card()?.dataset.host],
    called: called(),
    target: targets(":not([aria-disabled], .doubtful)"),
    doubtful: targets(".doubtful"),
  };
  for (const unit of all("#troops > .unit, #sky .flyer")) {
    for (const [name, units] of Object.entries(lit)) unit.classList.toggle(name, units.includes(unit.dataset.unit));
  }
  for (const structure of all("#scenery [data-structure]")) {
    structure.classList.toggle("doubtful", [...lit.doubtful, ...lit.target].includes(structure.dataset.structure));
  }
  for (const model of all("#troops [data-character]")) {
    model.classList.toggle("selected", model.dataset.character === selected);
  }
  for (const chip of all(".chip")) chip.setAttribute("aria-pressed", chip.dataset.select === selected);
  const isAnothers = (find("#card [data-card]")?.dataset.card ?? selected) !== selected;
  for (const part of all("#card, #options, #advice")) part.classList.toggle("outgoing", isAnothers);
}

/** Keeps the card on a unit that the question is about, and puts away one that is left over. */
function followQuestion() {
  const asked = find("#question .asked");
  const isChoice = Boolean(asked?.matches(":not(.orders)"));
  const due = isChoice ? called() : all(DUE).map((chip) => chip.dataset.select);
  const turn = asked ? find("#banner .clock").dataset.turn : lastTurn;
  // A small screen shows the dice in the card's place, once its unit has no more to do.
  const isSpent = asked && isSmallScreen() && !called().includes(selected);
  const leftOver = prompted || isSpent || turn !== lastTurn;
  const concerned = due.includes(selected) || (isChoice && due.includes(card()?.dataset.host));
  lastTurn = turn;
  if (due.length && !concerned) {
    turnTo(due[0]);
    prompted = isChoice;
  } else if (selected && leftOver && !concerned) select("");
  else if (selected) refresh();
}

document.addEventListener("ordered", () => selected && askAhead("card", cardQuery()));

onUpdate((changed) => {
  if (changed.has("version")) followQuestion();
  if (changed.has("card")) for (const fold of all("#card [data-fold]")) fold.open = unfolded.has(fold.dataset.fold);
  if (!isAwaiting("card")) {
    for (const resolve of waiting) resolve();
    waiting = [];
  }
  if (!changed.has("plan")) highlight();
  // An open card leaves a phone's row of chips less room.
  if (changed.has("card")) requestAnimationFrame(() => bringIntoView(find('#question .chip[aria-pressed="true"]')));
});

find("#card").addEventListener(
  "toggle",
  ({ target }) => unfolded[target.open ? "add" : "delete"](target.dataset.fold),
  { capture: true },
);
