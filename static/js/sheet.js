// A small screen's sheet, which holds the question, the card and the log, and is pulled up over the table.

import { find, on, slop } from "./page.js";
import { onUpdate } from "./socket.js";

const [sheet, grip] = [find("#sheet"), find("#grip")];

const tab = (name) => find(`#tabs [value="${name}"]`);
const isAsked = () => Boolean(find("#question .asked"));

let chosen = "log";
let carded; // the unit whose card is open
let wasAsked = isAsked();
let isScrolled = false; // noted, since to ask would make the browser lay the page out
let wasPulled = false; // so the click that ends the pull does nothing

export function setSheetUp(isUp) {
  sheet.classList.toggle("up", isUp);
  grip.ariaExpanded = isUp;
}

export function showCard() {
  if (carded) tab("units").checked = true;
}

on("click", "#grip", () => {
  if (!wasPulled) setSheetUp(grip.ariaExpanded !== "true");
  wasPulled = false;
});

on("pointerdown", "#grip", (_, press) => {
  const [height, over] = [sheet.offsetHeight, new AbortController()];
  const rise = ({ clientY }) => press.clientY - clientY;
  const pull = (event) => {
    if (!(wasPulled ||= Math.abs(rise(event)) > slop())) return;
    sheet.classList.add("up");
    sheet.style.height = `${height + rise(event)}px`;
  };
  const release = (event) => {
    over.abort();
    sheet.style.height = "";
    if (wasPulled) setSheetUp(rise(event) > 0);
    setTimeout(() => (wasPulled = false));
  };
  addEventListener("pointermove", pull, over);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, over);
});

new ResizeObserver(([{ target }]) => sheet.classList.toggle("shows-log", target.checkVisibility())).observe(find("#chronicle"));

// It goes down whenever the table is wanted.
on("pointerdown", "#field", () => setSheetUp(false));
on("click", "#card :is([data-offer], form .button), #dock :is([data-select], [data-order], #confirm)", () => setSheetUp(false));

// --- A card comes to the front while it is open, and gives way to the log when the other player is to move.

find("#units").addEventListener("scroll", ({ target }) => (isScrolled = target.scrollTop > 0));
on("change", "#tabs input", (input) => (chosen = input.value));

onUpdate(() => {
  const unit = find("#card [data-card]")?.dataset.card;
  if (chosen === "magic" && !find("#magic .winds, #disclosure")) tab((chosen = "log")).checked = true;
  if (isAsked() !== wasAsked) {
    wasAsked = isAsked();
    if (!wasAsked) tab((chosen = "log")).checked = true;
    else if (!find("#chat").matches(":focus-within")) setSheetUp(false);
  }
  if (unit === carded) return;
  carded = unit;
  tab(unit ? "units" : chosen).checked = true;
  if (isScrolled) find("#units").scrollTop = 0;
});
