// Pointing at a unit's name lights the unit, and a click brings it into sight. `data-lights` lists the units' ids.

import { frame, reveal } from "./camera.js";
import { all, battle, isSmallScreen, on, unitsShowing } from "./page.js";
import { setSheetUp } from "./sheet.js";

const idsOf = (element) => element?.closest("[data-lights]")?.dataset.lights.split(" ") ?? [];

function light(ids) {
  const wanted = [...unitsShowing(ids), ...ids.flatMap((id) => all(`[data-character="${id}"], .flyer[data-unit="${id}"]`))];
  for (const element of all(".lit")) element.classList.toggle("lit", wanted.includes(element));
  for (const element of wanted) element.classList.add("lit");
}

for (const type of ["pointerover", "focusin"]) battle.addEventListener(type, ({ target }) => light(idsOf(target)));

on("click", "[data-lights]", (name, event) => {
  const units = unitsShowing(idsOf(name));
  if (!units.length || name.parentNode.closest("button")) return;
  event.preventDefault(); // of the rule's link or the fold in which it stands
  setSheetUp(false);
  (isSmallScreen() ? frame : reveal)(units);
  light(idsOf(name));
});
