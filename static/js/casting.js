// Picking a spell, which brings out its targets and the ways of paying for it.

import { drafted, propose } from "./draft.js";
import { fillInOdds } from "./odds.js";
import { all, bringIntoView, find, on } from "./page.js";
import { highlight } from "./selection.js";
import { showCard } from "./sheet.js";
import { onUpdate } from "./socket.js";

const picked = () => find("#options [name=spell]:checked");

/** A casting, with the payment that is chosen for it. Any other order is left as it is. */
export const paidFor = (order) =>
  order.order === "cast" ? { ...order, pay: find("#options [data-spell]:not([hidden]) select")?.value } : order;

export const isAimingSpell = () => Boolean(picked()?.dataset.pointed);

export const aimSpell = (at) => propose(paidFor({ ...JSON.parse(picked().dataset.pointed), at }));

function showTargets() {
  for (const part of all("#card [data-spell], #options [data-spell]")) part.hidden = part.dataset.spell !== picked()?.value;
  highlight();
  fillInOdds();
}

on("change", "[name=spell]", (spell) => {
  propose(null);
  showTargets();
  bringIntoView(spell); // it opens out, and may have outgrown the row
});

// On the spell that is picked already, too: its targets may be behind a phone's log.
for (const type of ["click", "change"]) {
  on(type, "[name=spell]", () => {
    showCard();
    bringIntoView(find("#card [data-spell]:not([hidden])"));
  });
}

on("change", "#options [data-spell] select", () => drafted() && propose(paidFor(drafted())));

onUpdate((changed) => {
  const castable = all("#options [name=spell]:enabled");
  if (!changed.has("options") || castable.length !== 1) return;
  castable[0].checked = true;
  showTargets();
});
