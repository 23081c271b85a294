// Buttons, forms and keys.

import { stepOnTable } from "./camera.js";
import { aimSpell, isAimingSpell } from "./casting.js";
import { confirm, drafted, fieldsOf, ghostPose, hover, pointAt, propose, turningPose } from "./draft.js";
import { showSelected } from "./framing.js";
import { all, field, find, isGuessing, isTyping, on } from "./page.js";
import { takeUp } from "./pointer.js";
import { gesture, offerFor, select, selectedUnit, startingPose } from "./selection.js";
import { command, concede, give, onUpdate } from "./socket.js";

export const NUDGES = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
export const TURNS = { q: -1, e: 1 };

const blindStride = 0.6 + Math.random(); // so that counting key presses does not measure a gun's range

on("click", "[data-order]", (button) => give(JSON.parse(button.dataset.order), button));
on("click", "[data-offer]", (offer) => takeUp(offer));
on("click", "[data-policy]", (button) => command({ action: "delegate", policy: button.dataset.policy }, button));
on("click", "#confirm", confirm);
on("click", "#cancel", () => propose(null));
on("click", "[data-concede]", (button) => concede(button.dataset.concede));
on("click", "#refusal", (refusal) => refusal.replaceChildren());
on("focusin", "#share input", (link) => link.select());
on("focusin", "[data-offer]:focus-visible", (offer) => hover(JSON.parse(offer.dataset.offer)));
on("focusout", "[data-offer]", () => hover(null));

on("click", "[data-select]", (button) => {
  if (button.matches(".flyer.target")) return takeUp(offerFor(button.dataset.select), button);
  button.closest("[popover]")?.hidePopover();
  select(button.dataset.select);
  showSelected();
  if (button.matches("#question *")) field.focus({ preventScroll: true });
});

// --- Each phase is ended by a button in the same spot, so a late click for one must not end the next.

const PAUSE = 600; // milliseconds
let lastKind = find("#question .asked")?.dataset.kind;

onUpdate(() => {
  const kind = find("#question .asked")?.dataset.kind;
  const finish = kind !== lastKind && find("#question .finish");
  lastKind = kind;
  if (!finish) return;
  finish.disabled = true;
  setTimeout(() => (finish.disabled = false), PAUSE);
});

// --- Exact manoeuvres

const orderIn = (form) => ({ order: form.dataset.kind, unit: selectedUnit(), ...fieldsOf(form) });

on("input", "form[data-kind]", (form) => form.checkValidity() && propose(orderIn(form)));
on("submit", "form[data-kind]", (form, event) => {
  event.preventDefault();
  give(orderIn(form), event.submitter);
});

// --- Dividing blows. A step moves one attack between two targets, so a row always adds up.

on("click", "[data-step]", (button) => {
  const step = Number(button.dataset.step);
  const own = find("output", button.closest(".stepper"));
  const others = all("output", button.closest("fieldset")).filter((output) => output !== own);
  const other = others.find((output) => Number(output.value) - step >= 0);
  if (!other || Number(own.value) + step < 0) return;
  own.value = Number(own.value) + step;
  other.value = Number(other.value) - step;
});

on("submit", "#allotment", (form, event) => {
  event.preventDefault();
  const blows = all("fieldset", form).map((row) => all("output", row).map((output) => Number(output.value)));
  give({ order: "allot", blows }, event.submitter);
});

// --- Keys

function steer({ key, shiftKey }) {
  const { at, facing } = key in NUDGES ? ghostPose() : turningPose();
  if (key in NUDGES) {
    const inches = (shiftKey ? 0.25 : 1) * (isGuessing() ? blindStride : 1);
    const spot = (drafted()?.at ?? at).map((value, axis) => value + stepOnTable(NUDGES[key])[axis] * inches);
    (isAimingSpell() ? aimSpell : pointAt)(spot);
  } else if (gesture() !== "aim") {
    pointAt(at, (facing + TURNS[key.toLowerCase()] * (shiftKey ? 1 : 15)) % 360);
  }
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || find(":popover-open")) return;
  if (key === "Escape") return drafted() ? propose(null) : select("");
  if (isTyping(event)) return;
  if (key === "Enter" && !target.matches("button, a, summary")) confirm();
  else if ((gesture() || isAimingSpell()) && startingPose() && (key in NUDGES || key.toLowerCase() in TURNS)) {
    event.preventDefault();
    field.focus({ preventScroll: true });
    steer(event);
  }
});
