// Keeps the log in order as it grows: what is struck out, what is latest, and what the reader has asked to see.

import { latestDeed, present } from "./deeds.js";
import { all, find, isSmallScreen, on } from "./page.js";
import { onUpdate } from "./socket.js";
import { strikeOut } from "./undone.js";

const [log, filter, enlarge] = [find("#log"), find("#log-filter"), find("#enlarge")];

let carded; // the unit whose card is open

function markLatest() {
  const deed = latestDeed();
  for (const other of all(".latest", log)) other.classList.toggle("latest", other === deed);
  deed?.classList.add("latest");
  find("#latest").replaceChildren(...(deed ? find(".gist", deed).cloneNode(true).childNodes : []));
}

/** Offers each unit of the two armies. */
function listUnits() {
  for (const chip of all("#armies .chip")) {
    const group = find(`[data-side="${chip.matches(".south") ? "south" : "north"}"]`, filter);
    const { select: unit } = chip.dataset;
    if (!find(`[value="${unit}"]`, group)) group.append(new Option(chip.firstChild.textContent.trim(), unit));
  }
}

function applyFilter() {
  const unit = filter.value;
  log.classList.toggle("filtered", Boolean(unit));
  for (const deed of all("details.deed", log)) deed.hidden = unit && !find(`[data-about~="${unit}"], [data-lights="${unit}"]`, deed);
  // A unit's story goes back to the start of the battle.
  const earlier = unit && find(".earlier:not([data-asked])", log);
  if (!earlier) return;
  earlier.dataset.asked = "";
  setTimeout(() => earlier.click()); // once htmx has taken it in
}

function tidy() {
  strikeOut();
  markLatest();
  if (filter.value) applyFilter();
}

const setEnlarged = (isEnlarged) => (enlarge.ariaPressed = isEnlarged);

for (const type of ["focusin", "pointerdown"]) on(type, "#log-filter", listUnits);
on("change", "#log-filter", applyFilter);
on("click", "#enlarge", () => setEnlarged(enlarge.ariaPressed !== "true"));
addEventListener("resize", () => isSmallScreen() && setEnlarged(false));

// Deeds come from the socket, and earlier ones from a button.
new MutationObserver(tidy).observe(log, { childList: true, subtree: true });

onUpdate((changed) => {
  if (changed.has("question")) markLatest();
  const unit = find("#card [data-card]")?.dataset.card;
  if (unit && unit !== carded) setEnlarged(false);
  carded = unit;
});

tidy();
present(latestDeed());
