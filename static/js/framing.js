// Keeps in sight whatever the question concerns. A small screen also zooms in on it.

import { frame, reveal, showWholeTable } from "./camera.js";
import { all, find, isDragging, isSmallScreen, on, unitsShowing } from "./page.js";
import { called, selectedUnit } from "./selection.js";
import { onUpdate } from "./socket.js";

let framed = ""; // the question that was last shown
let pickedFromList = "";

const show = (elements) => (isSmallScreen() ? frame : reveal)(elements);

/** The selected unit, with the ground and the targets that its card offers. */
const selectedAndChoices = () => [
  ...unitsShowing([selectedUnit()]),
  ...all("#advice:not(.outgoing) > :is(.zone, .reach), #troops > .target"),
];

/** Shows a unit that was selected by its name, and so may be out of sight. */
export function showSelected() {
  pickedFromList = selectedUnit();
  reveal(unitsShowing([selectedUnit()]));
}

function showQuestion() {
  const asked = find("#question .asked");
  // A run of orders is one question, so the table holds still between them.
  const now = asked && (asked.matches(".orders") ? asked.dataset.kind + find("#banner .clock").dataset.turn : asked.outerHTML);
  if (now === framed) return;
  framed = now;
  const units = asked ? unitsShowing(called()) : [];
  if (units.length) show([...units, ...all("#pursuits > *")]);
  else if (isSmallScreen()) showWholeTable();
}

function showChoices() {
  if (isDragging() || find("#dock.drafting") || !find("#question .orders")) return;
  if (pickedFromList === selectedUnit()) show(selectedAndChoices());
  else if (isSmallScreen()) reveal(selectedAndChoices());
  pickedFromList = "";
}

on("change", "[name=spell]", showChoices);

onUpdate((changed) => {
  if (changed.has("version")) showQuestion();
  if (changed.has("card")) showChoices();
});
showQuestion();
