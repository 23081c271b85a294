// Lets the camera follow the action, for a spectator or for a player who is waiting.

import { AROUND, FRAMED, frame, inchesPerPixel, showWholeTable } from "./camera.js";
import { all, field, find, isSmallScreen, on, unitsShowing } from "./page.js";
import { onUpdate } from "./socket.js";

const REST = 1500; // milliseconds between two moves of the camera
const TOGETHER = 1200; // milliseconds within which entries are shown in one view
// How many times larger the action must become, for a zoom to be worth it.
const [FOR_A_DEED, FOR_A_MOVE] = [1.15, 2];
const DEEDS = ["charge", "combat", "run-down", "shot", "special", "spell"];

const button = find("#follow");
const isAsked = () => Boolean(find("#question .asked"));
const isFollowing = () => button.ariaPressed === "true" && !isAsked();

const actionOf = (ids, details) => ({ ids, marks: [], isDeed: false, at: 0, ...details });

let action = actionOf([]);
let restsUntil = 0;
let pending = null;
let hasLetGo = false; // because the viewer steered, and not by the switch

function isWellInView(elements, worthwhile) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((edge) => Math.min(...boxes.map((box) => box[edge])));
  const [right, bottom] = ["right", "bottom"].map((edge) => Math.max(...boxes.map((box) => box[edge])));
  const view = field.getBoundingClientRect();
  const clear = parseFloat(getComputedStyle(field).scrollPaddingTop) || 0; // of the tools
  if (left < view.left || top < view.top + clear || right > view.right || bottom > view.bottom) return false;
  const around = (2 * AROUND) / inchesPerPixel();
  const gain = Math.min(FRAMED * inchesPerPixel(), view.width / (right - left + around), view.height / (bottom - top + around));
  return gain < worthwhile;
}

function look() {
  clearTimeout(pending);
  pending = null;
  if (!isFollowing()) return;
  // The table also holds the marks of deeds that are still to be played.
  const marks = all("#effects > .mark").filter((mark) => action.marks.includes(mark.innerHTML));
  const elements = [...unitsShowing(action.ids), ...marks];
  if (!action.ids.length) showWholeTable();
  else if (!elements.length || isWellInView(elements, action.isDeed ? FOR_A_DEED : FOR_A_MOVE)) return;
  else frame(elements);
  restsUntil = performance.now() + REST;
}

/** Goes at once to some units, or with none to the whole table, if the camera is following. */
export function cutTo(ids) {
  action = actionOf(ids, { isDeed: true });
  look();
}

/** A deed is shown whole from its start. The small moves of a phase are one deed, and are shown one by one. */
function entriesShownWith(entry) {
  const deed = entry.closest('details.deed:not([data-topic="moves"])');
  return deed ? all(".entry", deed) : [entry];
}

document.addEventListener("played", ({ detail: entry }) => {
  const [entries, now] = [entriesShownWith(entry), performance.now()];
  const ids = entries.flatMap(({ dataset }) => dataset.about?.split(" ") ?? []);
  if (!ids.length && entry.dataset.kind !== "turn") return;
  if (!ids.length || now - action.at > TOGETHER) action = actionOf([], { at: now });
  action.ids.push(...ids);
  action.marks.push(...entries.flatMap((each) => all(".mark", each)).map((mark) => mark.innerHTML));
  action.isDeed ||= entries.some(({ dataset }) => DEEDS.includes(dataset.kind));
  if (isFollowing()) pending ??= setTimeout(look, Math.max(restsUntil - now, 30));
});

function letGo() {
  if (!isFollowing()) return;
  button.ariaPressed = false;
  hasLetGo = true;
}

field.addEventListener("steered", letGo);
on("click", '[data-camera="fit"]', letGo);

on("click", "#follow", () => {
  button.ariaPressed = button.ariaPressed !== "true";
  hasLetGo = false;
  look();
});

// A player who looked round while he waited is followed again the next time that he waits.
onUpdate(() => {
  if (!hasLetGo || !isAsked()) return;
  button.ariaPressed = true;
  hasLetGo = false;
});

button.ariaPressed = isSmallScreen();
