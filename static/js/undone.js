// Strikes out the entries of the log that an undo or a rewind has taken back, and the deeds that have no others.

import { numberOf } from "./deeds.js";
import { all, find } from "./page.js";

export function strikeOut() {
  const spans = all("#log [data-takes-back]").map((note) => [numberOf(note) - note.dataset.takesBack, numberOf(note)]);
  if (!spans.length) return;
  for (const entry of all("#log .entry:not(.undone, [data-takes-back])")) {
    if (spans.some(([first, end]) => first <= numberOf(entry) && numberOf(entry) < end)) entry.classList.add("undone");
  }
  for (const deed of all("#log .deed:not(.undone)")) deed.classList.toggle("undone", !find(".entry:not(.undone)", deed));
}
