// The frame of a battle or a replay: the menu, the panels that it opens, and the table's tools.

import { battle, find, on } from "./page.js";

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

// A small screen's list of tools closes when one is picked, or the table is touched.
const tools = find("#tools-button");
on("click", "#tools-button", () => (tools.ariaExpanded = tools.ariaExpanded !== "true"));
on("click", '#tools div .button:not([data-camera="in"], [data-camera="out"])', () => (tools.ariaExpanded = false));
on("pointerdown", "#field", () => (tools.ariaExpanded = false));
