// Selecting several units, and advancing them by one order.

import { spotAt } from "./camera.js";
import { propose } from "./draft.js";
import { all, battle, field, find, isTouching, isTyping, on, unitNamed } from "./page.js";
import { intercept } from "./pointer.js";
import { select, selectedUnit } from "./selection.js";
import { give, onUpdate } from "./socket.js";

const form = find("#line");
const box = find("#box");

let members = new Set();
let picking = false; // as if Shift were held, for those with no keyboard

const tools = () => find("#question .line-tools");
const walkAndMarch = ({ dataset }) => [dataset.select, dataset.paces.split(" ").map(Number)];
const paces = () => Object.fromEntries(all("#question [data-paces]").map(walkAndMarch));
const order = (inches) => ({ order: "advance-line", units: [...members], inches });
const draft = () => propose(members.size && form.checkValidity() ? order(form.elements.inches.valueAsNumber) : null);

function enlist(units) {
  const known = paces();
  const chosen = units.filter((unit) => unit in known);
  if (chosen.length) select("");
  members = new Set(chosen);
  show();
  if (!members.size) return propose(null);
  const [walks, marches] = [0, 1].map((gait) => chosen.map((unit) => known[unit][gait]));
  const lengths = { walk: Math.min(...walks), march: Math.min(...marches), most: Math.max(...marches) };
  const seen = new Set([0]);
  for (const button of all("[data-pace]", form)) {
    const inches = lengths[button.dataset.pace];
    button.hidden = seen.has(inches);
    button.value = find("b", button).textContent = inches;
    seen.add(inches);
  }
  form.elements.inches.value = lengths.walk || lengths.march;
  draft();
}

function disband() {
  members.clear();
  picking = false;
  show();
}

function show() {
  form.hidden = !members.size;
  for (const unit of all("#troops > .unit")) unit.classList.toggle("in-line", members.has(unit.dataset.unit));
  for (const chip of all("#question .chip")) chip.classList.toggle("in-line", members.has(chip.dataset.select));
  find('[data-line="pick"]')?.setAttribute("aria-pressed", picking);
}

const soFar = () => [...members, selectedUnit()];
const toggle = (unit) => enlist(members.has(unit) ? soFar().filter((other) => other !== unit) : [...soFar(), unit]);
const enlistAll = () => enlist(all("#question [data-of-the-line]").map((chip) => chip.dataset.select));

function draftPace(button) {
  form.elements.inches.value = button.value;
  draft();
}

function advanceBy(inches) {
  form.elements.inches.value = Math.max(Math.round(inches * 4) / 4, 0.25);
  draft();
}

/** Only the part of a drag that is straight ahead counts. */
function leading(press, unit) {
  const { a, b } = unit.transform.baseVal.consolidate().matrix;
  const [x0, y0] = spotAt(press);
  const already = press.target.closest(".ghost") ? form.elements.inches.valueAsNumber : 0;
  return (event) => {
    const [x, y] = spotAt(event);
    advanceBy(already + ((x - x0) * b + (y - y0) * a) / Math.hypot(a, b));
  };
}

function boxing(press) {
  const before = soFar();
  const [x0, y0] = spotAt(press);
  const between = (value, one, other) => (value - one) * (value - other) <= 0;
  return (event) => {
    const [x, y] = spotAt(event);
    box.setAttribute("d", `M${x0} ${-y0}H${x}V${-y}H${x0}Z`);
    const caught = all("#troops > .unit").filter((unit) => {
      const { left, right, top, bottom } = unit.getBoundingClientRect();
      return between((left + right) / 2, press.clientX, event.clientX) && between((top + bottom) / 2, press.clientY, event.clientY);
    });
    enlist([...before, ...caught.map((unit) => unit.dataset.unit)]);
  };
}

intercept((press) => {
  if (!tools()) return;
  const unit = press.target.closest(".unit");
  const adding = press.shiftKey || picking;
  const click = adding && unit ? () => toggle(unit.dataset.unit) : undefined;
  const leader = press.target.closest(".ghost") ? unitNamed([...members][0]) : unit;
  if (members.has(leader?.dataset.unit)) return { begin: () => leading(press, leader), ...(click && { click }) };
  if (adding) return unit ? { click } : { click: () => {}, begin: () => boxing(press) };
});

addEventListener("pointerup", () => box.removeAttribute("d"));

// Before the click is taken for an ordinary selection.
battle.addEventListener(
  "click",
  (event) => {
    const chip = event.target.closest("#question .chip");
    if (!chip || !tools() || !(event.shiftKey || picking)) return;
    event.stopImmediatePropagation();
    toggle(chip.dataset.select);
  },
  { capture: true },
);

on("click", '[data-line="all"]', () => {
  enlistAll();
  field.focus({ preventScroll: true });
});
on("click", '[data-line="pick"]', () => {
  picking = !picking;
  show();
});
on("click", "[data-pace]", (button) => (isTouching() ? draftPace(button) : give(order(Number(button.value)), button)));
on("pointerover", "[data-pace]", draftPace);
on("click", "#cancel", disband);
on("input", "#line", draft);
on("submit", "#line", (_, event) => {
  event.preventDefault();
  give(order(form.elements.inches.valueAsNumber), find("#confirm"));
});

addEventListener("keydown", (event) => {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (event.key === "Escape") disband();
  if (isTyping(event) || !tools()) return;
  if (event.key.toLowerCase() === "a") enlistAll();
  else if (step && members.size) {
    event.preventDefault();
    advanceBy(form.elements.inches.valueAsNumber + step * (event.shiftKey ? 0.25 : 1));
  }
});

document.addEventListener("selected", () => selectedUnit() && disband());
onUpdate((changed) => changed.has("version") && disband());
