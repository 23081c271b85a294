// What clicks and drags on the table mean.

import { bearingTo } from "./bearings.js";
import { pan, spotAt } from "./camera.js";
import { aimSpell, isAimingSpell, paidFor } from "./casting.js";
import { askForGuess, drafted, ghostPose, hover, layGun, pointAt, propose, turningPose } from "./draft.js";
import { all, battle, field, isDragging, isTouching, on, slop } from "./page.js";
import { card, gesture, isSteering, offerFor, select, selectedUnit, settled, startingPose } from "./selection.js";
import { give } from "./socket.js";

const orderOf = (offer) => paidFor(JSON.parse(offer.dataset.offer));
const unitAt = (element) => element?.closest(".unit");
const isFriend = (unit) => card()?.classList.contains("south") === unit.classList.contains("south");
/** The offer that names what is pointed at: a model or a character in a regiment, or else the unit or the building. */
const offerAt = (element) =>
  ["model", "character", "unit", "structure"]
    .map((kind) => offerFor(element.closest(`[data-${kind}]`)?.dataset[kind]))
    .find(Boolean);
/** A spell may be cast at a friend, though a click on one otherwise selects it. */
const isSpell = (offer) => Boolean(offer?.dataset.aim);
const isPlacing = () => ["deploy", "move"].includes(gesture());

/** Follows one press. `begin` gives, perhaps after a wait, the function that is told of each movement. */
function follow(press, { click, begin }) {
  const over = new AbortController();
  const listen = (type, handler) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && handler(event), over);
  let drag = null;
  listen("pointermove", (event) => {
    if (!drag && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < slop()) return;
    battle.classList.toggle("dragging", true);
    drag ??= Promise.resolve(begin());
    drag.then((move) => move(event));
  });
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, () => {
      over.abort();
      battle.classList.remove("dragging");
      if (drag) document.dispatchEvent(new Event("dropped"));
      else if (type === "pointerup") click?.();
    });
  }
}

function panning(press) {
  let last = press;
  return (event) => {
    pan(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
}

/** Carries the selected unit by the spot at which it was picked up. Over a friend whom it may join, it offers to. */
function carrying([right, up]) {
  return (event) => {
    if (!isOver(field, event)) return;
    const [x, y] = spotAt(event);
    const [spot, offer] = [[x + right, y + up], offerToJoin(event)];
    if (offer) propose(orderOf(offer), spot);
    else pointAt(spot);
  };
}

function isOver(element, { clientX, clientY }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

function offerToJoin({ clientX, clientY }) {
  if (!card()?.querySelector("[data-target]")) return null; // the search below takes long on a crowded table
  const unit = document.elementsFromPoint(clientX, clientY).map(unitAt).find(Boolean);
  return unit && isFriend(unit) && offerFor(unit.dataset.unit);
}

function grip(press, { at }) {
  const [x, y] = spotAt(press);
  return [at[0] - x, at[1] - y];
}

function turning({ at }) {
  const spot = turningPose().at;
  return (event) => pointAt(spot, bearingTo(at, spotAt(event)));
}

/** A character inside a regiment is reached by a second click. */
function meant(target, { dragging }) {
  const unit = unitAt(target).dataset.unit;
  const character = target.closest("[data-character]")?.dataset.character;
  const reached = character && (character === selectedUnit() || (!dragging && unit === selectedUnit()));
  return reached ? character : unit;
}

function chooseModel(target) {
  const model = target.closest("[data-model]")?.dataset.model;
  const option = all("#options [data-models]").find(({ dataset }) => dataset.models.split(" ").includes(model));
  if (option) option.selected = true;
}

async function beginDrag(press) {
  const { target } = press;
  if (target.closest("#handle, #sketch .handle")) return turning(ghostPose());
  if (target.closest(".ghost")) return carrying(grip(press, ghostPose()));
  if (!unitAt(target)) return panning(press);
  select(meant(target, { dragging: true }));
  if (!isPlacing() || !startingPose() || press.shiftKey) await settled();
  if (gesture() === "aim") return (event) => pointAt(spotAt(event));
  if (!isPlacing()) return panning(press);
  if (press.shiftKey) chooseModel(target);
  propose(null);
  return carrying(grip(press, startingPose()));
}

function aimGun(spot) {
  pointAt(spot);
  askForGuess();
}

async function acknowledged(unit, waiting) {
  unit?.classList.add("pressed");
  await waiting;
  unit?.classList.remove("pressed");
}

async function click(press) {
  if (press.target.closest("#ghosts, #sketch")) return;
  const unit = unitAt(press.target);
  const wanted = unit && meant(press.target, { dragging: false });
  // Only a card can say what a click on an enemy means. No card is needed to select another who may act, or to point.
  const isPlain = unit ? unit.matches(".called") : isPlacing() && !press.target.closest("[data-structure]");
  if (!isPlain) await acknowledged(unit, settled());
  const enemy = unit && card() && !isFriend(unit);
  const offer = offerAt(press.target);
  if (gesture() === "spot") pointAt(spotAt(press));
  else if (gesture() === "aim" && (enemy || !unit)) aimGun(spotAt(press));
  else if (isAimingSpell() && (enemy || !unit)) aimSpell(spotAt(press));
  else if (offer && (enemy || !unit || isSpell(offer))) takeUp(offer, unit ?? offer);
  else if (offer && gesture() === "deploy") propose(orderOf(offer));
  else if (unit) select(wanted);
  else if (isPlacing()) pointAt(spotAt(press));
  else select("");
}

/** Gives an offered order; a spell, a guess, one that is doubtful or barred, or one whose odds are unseen is shown first. */
export function takeUp(offer, control = offer) {
  const order = orderOf(offer);
  const unseen = isTouching() && "target" in order;
  if (order.order === "fire") layGun(order);
  else if (unseen || isSpell(offer) || offer.matches(".doubtful, [aria-disabled]")) propose(order);
  else give(order, control);
}

const interceptors = [];

/** Lets a tool have the first say in a press, by giving its own `click`, `begin` or both. */
export const intercept = (interceptor) => interceptors.push(interceptor);

on("pointerdown", "#field, #sketch", (_, press) => {
  if (!press.isPrimary) return;
  const usual = { click: () => click(press), begin: () => beginDrag(press) };
  if (press.button === 0) follow(press, { ...usual, ...interceptors.map((tool) => tool(press)).find(Boolean) });
  else if (press.button === 1) follow(press, { begin: () => panning(press) });
});

// WebKit would select the text nearest to a drag, though the table has none to select.
field.addEventListener("mousedown", (press) => {
  press.preventDefault();
  field.focus({ preventScroll: true, focusVisible: false });
});

// Chromium flings after a fast stroke even where nothing scrolls, and would take the next tap only to stop it.
const isDragged = (target) => target.closest("#field, #grip, #question .chip.reserve") || isDragging();
battle.addEventListener("touchmove", (stroke) => isDragged(stroke.target) && stroke.preventDefault(), { passive: false });

async function pickUp(chip) {
  select(chip.dataset.select);
  if (!isPlacing()) await settled();
  return carrying([0, 0]);
}

/** Carries a unit from its button. A finger scrolls the row of buttons instead, until it reaches the table. */
function lifting(chip, press) {
  const row = chip.parentElement;
  let [last, carried] = [press, null];
  return (event) => {
    if (!isTouching() || isOver(field, event)) carried ??= pickUp(chip);
    if (carried) carried.then((move) => move(event));
    else if (isOver(row, event)) row.scrollBy(last.clientX - event.clientX, last.clientY - event.clientY);
    last = event;
  };
}

on("pointerdown", "#question .chip.reserve, #sky .flyer", (chip, press) => follow(press, { begin: () => lifting(chip, press) }));

/** The order that a click here would come to, if it is one worth showing beforehand. */
function orderUnder(pointer) {
  const { target } = pointer;
  const unit = unitAt(target);
  const beneath = !drafted() && offerAt(target);
  const aimedAt = beneath && (isSpell(beneath) || !(unit && isFriend(unit))) && beneath;
  const offer = target.closest("[data-offer]") ?? aimedAt;
  if (offer) return orderOf(offer);
  const heading = isSteering() && !drafted() && !unit && field.contains(target);
  return heading ? { order: "move", unit: selectedUnit(), to: spotAt(pointer) } : null;
}

function look(pointer) {
  if (!isDragging()) hover(orderUnder(pointer));
}

battle.addEventListener("pointerover", look);
field.addEventListener("pointermove", (pointer) => isSteering() && look(pointer));
