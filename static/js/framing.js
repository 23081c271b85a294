// Keeps in sight whatever the question concerns. A small screen also zooms in on it.

import { frame, reveal, showWholeTable } from "./camera.js";
import { all, find, isDragging, isSmallScreen, on, poseOnTable, unitsShowing } from "./page.js";
import { called, gesture, selectedUnit } from "./selection.js";
import { onUpdate } from "./socket.js";

let framed = null; // the question that was last shown
let pickedFromList = "";

const show = (elements) => (isSmallScreen() ? frame : reveal)(elements);
const enemiesOf = (unit) => all(`#troops > .${unit.matches(".south") ? "north" : "south"}`);

function nearestEnemy(unit) {
  const [x, y] = poseOnTable(unit).at;
  const away = (other) => Math.hypot(poseOnTable(other).at[0] - x, poseOnTable(other).at[1] - y);
  return enemiesOf(unit).sort((a, b) => away(a) - away(b)).slice(0, 1);
}

/** Shows a unit that was selected by its name, and so may be out of sight. */
export function showSelected() {
  pickedFromList = selectedUnit();
  reveal(unitsShowing([selectedUnit()]));
}

/** Shows the selected unit, with the ground and the targets that its card offers. A gun may be aimed at any enemy. */
function showChoices() {
  if (isDragging() || find("#dock.drafting") || !find("#question .orders")) return;
  const selected = unitsShowing([selectedUnit()]);
  const targets = gesture() === "aim" ? selected.flatMap(enemiesOf) : all("#troops > .target");
  const choices = [...selected, ...targets, ...all("#advice:not(.outgoing) > :is(.zone, .reach)")];
  if (pickedFromList === selectedUnit() || gesture() === "deploy") show(choices);
  else if (isSmallScreen()) reveal(choices);
  pickedFromList = "";
}

function showQuestion(asked) {
  const units = [...unitsShowing(called()), ...all("#pursuits > *")];
  if (!isSmallScreen()) return reveal(units);
  find("#dock").scrollTop = 0;
  // Orders are given with an eye on the enemy.
  if (asked?.matches(".orders")) units.push(...units.flatMap(nearestEnemy));
  if (units.length) frame(units);
  else if (!find("#banner .clock ol")) showWholeTable(); // before the first turn, and after the last
}

function followQuestion() {
  const asked = find("#question .asked");
  // A run of orders is one question, so the table holds still between them.
  const now = asked?.matches(".orders") ? asked.dataset.kind + find("#banner .clock").dataset.turn : find(".prompt, #result h2");
  if (now !== framed && now) showQuestion(asked);
  framed = now;
}

on("change", "[name=spell]", showChoices);
on("click", '[data-facing="unit"][aria-pressed="true"]', () => isSmallScreen() && reveal(all("#troops > .unit")));

onUpdate((changed) => {
  if (changed.has("version")) followQuestion();
  if (changed.has("card")) showChoices();
});
followQuestion();
