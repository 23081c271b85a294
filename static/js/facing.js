// Holding a ghost's facing while it is dragged: as the unit now faces, or toward another unit.

import { bearingTo } from "./bearings.js";
import { drafted, ghostPose, holdFacing, isFacingHeld } from "./draft.js";
import { all, battle, find, isTyping, on, poseOnTable, unitsShowing } from "./page.js";
import { intercept } from "./pointer.js";
import { gesture, isSteering, startingPose } from "./selection.js";

const controls = find("#facing");
const prompt = find("p", controls);

let held = ""; // the way in which the facing was last held
let isChoosing = false; // the next click names the unit to face

const mayTurn = () => ["move", "deploy"].includes(gesture()) && drafted()?.order === gesture() && !isSteering();
const chosen = () => (isChoosing ? "unit" : isFacingHeld() ? held : "");

function show() {
  isChoosing &&= mayTurn();
  controls.toggleAttribute("hidden", !mayTurn());
  for (const button of all("button", controls)) {
    const isPressed = String(button.dataset.facing === chosen());
    if (button.ariaPressed !== isPressed) button.ariaPressed = isPressed;
  }
  const words = isChoosing ? "Choose the unit to face" : "";
  if (prompt.textContent !== words) prompt.textContent = words;
}

function hold(way, choose) {
  [held, isChoosing] = [way, false];
  holdFacing(choose);
}

function toggle(way) {
  if (way === chosen()) return hold("", null);
  if (way === "keep") {
    const { facing } = gesture() === "deploy" ? ghostPose() : startingPose();
    return hold(way, () => facing);
  }
  isChoosing = true;
  show();
}

/** Faces a unit's emblem, which is at its middle. */
function face(unit) {
  const { at } = poseOnTable(document.getElementById(`label-${unit.dataset.unit}`));
  hold("unit", (spot) => bearingTo(spot, at));
}

intercept(({ target }) => {
  const unit = isChoosing && target.closest(".unit");
  return unit && { click: () => face(unit) };
});

// A unit's button does as well as the unit, for those with no pointer. This runs before the click selects it.
battle.addEventListener(
  "click",
  (event) => {
    const [unit] = isChoosing ? unitsShowing([event.target.closest("[data-select]")?.dataset.select]) : [];
    if (!unit) return;
    event.stopImmediatePropagation();
    face(unit);
  },
  { capture: true },
);

on("click", "[data-facing]", (button) => toggle(button.dataset.facing));
document.addEventListener("drafted", show);

addEventListener("keydown", (event) => {
  const button = all("button", controls).find((each) => each.getAttribute("aria-keyshortcuts") === event.key.toUpperCase());
  if (button && mayTurn() && !isTyping(event)) toggle(button.dataset.facing);
});
