// Picking a spell, which brings out its targets on the card and on the table.

import { hover } from "./draft.js";
import { all, find, on } from "./page.js";
import { highlight } from "./selection.js";
import { onUpdate } from "./socket.js";

function showTargets() {
  const picked = find("#options [name=spell]:checked")?.value;
  for (const targets of all("#card [data-spell]")) targets.hidden = targets.dataset.spell !== picked;
  highlight();
}

on("change", "[name=spell]", () => {
  hover(null);
  showTargets();
});

onUpdate((changed) => {
  const castable = all("#options [name=spell]:enabled");
  if (!changed.has("options") || castable.length !== 1) return;
  castable[0].checked = true;
  showTargets();
});
