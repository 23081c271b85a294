// Getting about the battle page with no pointer. The keys that give orders are in controls.js.

import { drafted } from "./draft.js";
import { all, field, find, on } from "./page.js";
import { card, selectedUnit, settled } from "./selection.js";
import { setSheetUp } from "./sheet.js";
import { onUpdate } from "./socket.js";

let byKeyboard = false;
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (byKeyboard = type === "keydown"), true);

const isShown = (element) => Boolean(element?.checkVisibility());
const question = () => find("#question .asked");

function goTo(element) {
  if (!element) return;
  const tab = element.closest("#units, #chronicle");
  if (tab && !isShown(tab)) {
    find(`#tabs [value="${tab.id === "units" ? "units" : "log"}"]`).click();
    setSheetUp(true);
  }
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// --- Choosing a unit leads on to what it can do: its spells, or else its card.

async function goToOrders() {
  await settled();
  if (card()) goTo(find("#options [name=spell]:checked") ?? find("#options [name=spell]:enabled") ?? card());
}

on("click", "[data-select]", () => byKeyboard && goToOrders());

// An offer that is shown first, such as a spell, is given by a second Enter. A guess has taken the focus already.
on("click", "[data-offer]:focus:not([aria-disabled])", () => byKeyboard && drafted() && goTo(find("#confirm")));

on("keydown", "[name=spell]", (spell, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  spell.click();
  goTo(find("#card [data-spell]:not([hidden]) .offer") ?? field);
});

/** Among those that can act, or else among all. */
function selectNext(step) {
  const chips = all(find("#question .chips") ? "#question .asked > .chips .chip" : "#armies .chip:not(.gone)");
  const now = chips.findIndex((chip) => chip.dataset.select === selectedUnit());
  chips.at(now < 0 ? Math.min(step, 0) : (now + step) % chips.length)?.click();
}

const SHORTCUTS = {
  n: ({ shiftKey }) => selectNext(shiftKey ? -1 : 1),
  c: () => goTo(card() ?? find("#armies")),
  o: () => goTo(question()),
  f: () => goTo(find("#question .finish, #question .primary")),
  l: () => goTo(find("#chronicle")),
  m: () => find("#menu-button").click(),
  "?": () => find("#help").showPopover(),
};

addEventListener("keydown", (event) => {
  const { ctrlKey, metaKey, altKey, key, target } = event;
  const shortcut = SHORTCUTS[key.toLowerCase()];
  if (!shortcut || ctrlKey || metaKey || altKey || find(":popover-open")) return;
  if (target.matches('select, textarea, input:not([type="radio"], [type="checkbox"], [type="number"])')) return;
  event.preventDefault();
  shortcut(event);
});

// --- An update replaces controls, and must not leave the keyboard nowhere. One who waits is brought to his question.

let held = null; // what last had the focus
let unasked = !question();

addEventListener("focusin", ({ target }) => (held = target));

/** What has taken the place of an element, if the reader should stay there. */
function successor(element) {
  const { select: unit, card: carded } = element.dataset;
  if (unit) return question() ? null : find(`#armies [data-select="${unit}"]`);
  if (element.id) return document.getElementById(element.id);
  return carded && !question() ? card() : null;
}

function recover() {
  const waited = unasked && document.activeElement.matches("#field, #chronicle, #card article");
  unasked = !question();
  if (!byKeyboard) return;
  const { activeElement, body } = document;
  const isLost = activeElement === body ? held && !isShown(held) : !isShown(activeElement);
  if (!isLost && !(waited && question())) return;
  // To the question and not to an answer, which a second press of Enter would give unread.
  const place = [isLost && successor(held), question(), find("#result summary")].find((each) => each && isShown(each));
  goTo(place ?? find("#chronicle"));
}

onUpdate(recover);
addEventListener("keyup", recover); // a key may put away the very control on which it was pressed
