// The frame of a battle or a replay: the menu, the panels that it opens, and a phone's tabs.

import { battle, find, on } from "./page.js";
import { onUpdate } from "./socket.js";

on("click", "#menu .button", () => find("#menu").hidePopover());

// The keyboard follows a panel as it opens, since the button that opened it may have gone with the menu.
battle.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.matches(":popover-open") || target.contains(document.activeElement)) return;
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  },
  { capture: true },
);

// --- A card comes to the front while it is open, and then gives way to what was there.

const tab = (name) => find(`#tabs [value="${name}"]`);

let chosen = "log";
let carded; // the unit whose card is open

on("change", "#tabs input", (input) => (chosen = input.value));

onUpdate(() => {
  const unit = find("#card [data-card]")?.dataset.card;
  if (chosen === "magic" && !find("#magic .winds, #disclosure")) tab((chosen = "log")).checked = true;
  if (unit === carded) return;
  carded = unit;
  tab(unit ? "units" : chosen).checked = true;
  find("#units").scrollTop = 0;
});
