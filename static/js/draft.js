// The order that is being made ready. The server previews it; nothing is given until it is confirmed.

import { all, battle, field, find, isDragging, isTouching, poseOf } from "./page.js";
import { ask, forget, justAnswered } from "./queries.js";
import { card, gesture, isSteering, selectedUnit, startingPose } from "./selection.js";
import { facingOf, forgetPreview, notePreview, sketch } from "./sketch.js";
import { give, isAwaiting, onUpdate } from "./socket.js";

const VERBS = { deploy: "Deploy here", move: "Move here", fire: "Fire!", spot: "Land here", cast: "Cast it", "place-terrain": "Place here", "advance-line": "Advance" };
const ON_THE_SPOT = 0.25; // inches, as the referee has it

const dock = find("#dock");
const options = find("#options");

let draft = null;
let hovered = null; // an order that is only being looked at
let previewed = "null";
let carriedTo = null; // where the ghost is held, if the draft names no spot
let isHeld = false; // by a drag that is not yet over
let isEarly = false; // it was pointed before the unit's card had come
let facingAt = null; // gives the facing for each spot, while the player has it held

export const drafted = () => draft;

export function propose(order, spot = null) {
  [draft, carriedTo, hovered] = [order, spot, null];
  isHeld = isDragging();
  isEarly = false;
  refresh();
}

export function hover(order) {
  if (!order && !hovered) return;
  hovered = order;
  refresh();
}

/** Until the player types a guess, a stand-in lets his line of fire be previewed. It is never given. */
const lacksGuess = () => draft?.order === "fire" && options.elements.guess?.value === "";

export function askForGuess() {
  if (lacksGuess() && !isTouching()) options.elements.guess.focus();
}

export function confirm() {
  if (draft && !lacksGuess()) give(draft, find("#confirm"));
}

/** Has a function choose the ghost's facing wherever it is carried. With none, the referee chooses again. */
export function holdFacing(choose) {
  facingAt = choose;
  propose({ ...draft, facing: choose?.(draft.to) });
}

export const isFacingHeld = () => Boolean(facingAt);

/** Drafts whatever pointing at this spot means for the selected unit. A facing that is given ends one that was held. */
export function pointAt(spot, turnedTo) {
  if (turnedTo !== undefined) facingAt = null;
  const [unit, facing] = [selectedUnit(), turnedTo ?? facingAt?.(spot) ?? draft?.facing];
  const at = spot.map((inches) => Math.round(inches * 100) / 100);
  if (gesture() === "aim") {
    if (options.elements.guess.dataset.from) options.elements.guess.value = guessFor(at);
    propose({ order: "fire", unit, aim: at, guess: Number(options.elements.guess.min), ...fieldsOf(options) });
  } else if (gesture() === "spot") {
    propose({ order: "move", unit, to: at });
  } else if (gesture()) {
    const limit = gesture() === "move" ? { stop_short: true } : {};
    propose({ order: gesture(), unit, to: at, facing, ...limit, ...(card() && fieldsOf(options)) });
    isEarly = !card();
  }
}

/** Drafts a shot that is on offer, with its guess ready to be typed over. Where guns are guessed, the player's own guess stands. */
export function layGun(order) {
  const { guess } = options.elements;
  if (guess.dataset.from) guess.value = order.guess;
  propose({ ...order, ...fieldsOf(options) });
  if (!isTouching()) guess.select();
}

/** Where the ghost stands, which is short of where it was sent if the move would not stretch. */
export function ghostPose() {
  const handle = find("#handle");
  if (handle && !isAwaiting("plan")) return poseOf(handle);
  return { at: draft?.to ?? draft?.aim ?? startingPose().at, facing: facingOf(draft ?? {}) };
}

/** The pose from which the ghost is turned. On the spot it is the one asked for, since a turn or a wheel carries the ghost's front away. */
export function turningPose() {
  const at = startingPose()?.at;
  const isUnmoved = at && draft?.order === "move" && Math.hypot(draft.to[0] - at[0], draft.to[1] - at[1]) < ON_THE_SPOT;
  return isUnmoved ? { at: draft.to, facing: draft.facing ?? ghostPose().facing } : ghostPose();
}

/** A form's fields, as the parts of an order. */
export function fieldsOf(form) {
  const read = (input) => ({ checkbox: input.checked, number: input.valueAsNumber })[input.type] ?? input.value;
  const filled = all("[name]", form).filter((input) => input.value !== "");
  return Object.fromEntries(filled.map((input) => [input.name, read(input)]));
}

function guessFor([x, y]) {
  const { min, max, step, dataset } = options.elements.guess;
  const [gunX, gunY, offset] = dataset.from.split(" ").map(Number);
  const inches = Math.round((Math.hypot(x - gunX, y - gunY) - offset) / step) * step;
  return Math.min(Math.max(inches, min), max);
}

function refresh() {
  const wanted = JSON.stringify(hovered ?? draft);
  if (wanted !== previewed) {
    previewed = wanted;
    if (hovered ?? draft) ask("plan", { action: "preview", order: wanted }, { isUsefulLate: true });
    else clearPreview();
  }
  sketch(!hovered && (isHeld || isAwaiting("plan")) ? draft : null, carriedTo);
  showControls();
  document.dispatchEvent(new Event("drafted"));
}

function clearPreview() {
  forget("plan");
  forgetPreview();
  for (const part of all("#plan, #odds, #ghosts")) part.replaceChildren();
}

function showControls() {
  const button = find("#confirm");
  const showing = hovered ? "offer" : (draft?.order ?? "");
  for (const part of all("#ghosts, #sketch")) if (part.dataset.showing !== showing) part.dataset.showing = showing;
  dock.classList.toggle("drafting", Boolean(draft));
  const usual = VERBS[gesture() === "spot" ? "spot" : draft?.order] ?? "Confirm";
  const forGun = lacksGuess() ? "Type a guess" : options.elements.guess?.dataset.verb;
  const verb = isSteering() ? "Roll!" : (forGun ?? usual);
  // WebKit sends no click if the text that was pressed has been replaced.
  if (button.textContent !== verb) button.textContent = verb;
  // Once the ghost is dropped, a refusal of some spot on its way must not swallow the press.
  const isRefused = !hovered && Boolean(find("#plan .refused")) && (isHeld || !isAwaiting("plan"));
  button.disabled = lacksGuess() || isRefused;
}

/** Gives a draft that was pointed early the options on the card, or drops it if the unit cannot be pointed so. */
const completeDraft = () => propose(gesture() === draft.order ? { ...draft, ...fieldsOf(options) } : null);

options.addEventListener("input", ({ target }) => {
  if (target.name === "model") propose(null);
  else if (draft?.to || draft?.aim) propose({ ...draft, ...fieldsOf(options) });
});

options.addEventListener("submit", (event) => {
  event.preventDefault();
  confirm();
});

function startAfresh() {
  facingAt = null;
  propose(null);
}

document.addEventListener("selected", startAfresh);

document.addEventListener("dropped", () => {
  isHeld = false;
  refresh();
});

field.addEventListener("rescaled", refresh);
battle.addEventListener("htmx:ws:close", () => sketch(null)); // no preview is coming to take its place

onUpdate((changed) => {
  if (justAnswered("plan")) notePreview(JSON.parse(justAnswered("plan").order));
  if (changed.has("version")) startAfresh();
  else if (isEarly && card()) completeDraft();
  else refresh();
});
