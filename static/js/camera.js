// Panning, zooming and turning the view.

import { all, battle, field, find, on } from "./page.js";

const CLOSEST = 8; // times the size of the whole table

const world = find("#world");
const view = field.viewBox.baseVal;
const whole = { x: view.x, y: view.y, width: view.width, height: view.height };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const under = ({ clientX, clientY }, element) =>
  new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());

export const isTurned = () => battle.classList.contains("turned");
export const inchesPerPixel = () => 1 / field.getScreenCTM().a;

/** The spot on the table that is under a pointer, in the referee's inches. */
export function spotAt(pointer) {
  const { x, y } = under(pointer, world);
  return [x, -y];
}

/** Where a pose on the table is on the screen, and the pixels to an inch. */
export function onScreen({ at: [east, north], facing = 0 }) {
  const matrix = world.getScreenCTM();
  const { x, y } = new DOMPoint(east, -north).matrixTransform(matrix);
  return { x, y, degrees: facing + (isTurned() ? 180 : 0), scale: Math.abs(matrix.a) };
}

export function pan(right, down) {
  const scale = inchesPerPixel();
  look(view.x - right * scale, view.y - down * scale);
}

/** Pans to something on the table, if it is out of sight. */
export function reveal(element) {
  const [box, frame] = [element, field].map((each) => each.getBoundingClientRect());
  if (box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom) return;
  pan((frame.left + frame.right - box.left - box.right) / 2, (frame.top + frame.bottom - box.top - box.bottom) / 2);
}

function look(x, y) {
  view.x = clamp(x, whole.x - view.width / 2, -whole.x - view.width / 2);
  view.y = clamp(y, whole.y - view.height / 2, -whole.y - view.height / 2);
}

function zoom(factor, about = { x: view.x + view.width / 2, y: view.y + view.height / 2 }) {
  const shrink = clamp(view.width / factor, whole.width / CLOSEST, whole.width) / view.width;
  view.width *= shrink;
  view.height *= shrink;
  if (shrink >= 1 && view.width > whole.width - 0.01) Object.assign(view, whole);
  else look(about.x + (view.x - about.x) * shrink, about.y + (view.y - about.y) * shrink);
  rescale();
}

function rescale() {
  // Set on the overlays alone: on the whole table it would restyle every model.
  for (const layer of all(".overlay")) layer.style.setProperty("--px", inchesPerPixel());
  field.dispatchEvent(new Event("rescaled"));
}

function turn() {
  battle.classList.toggle("turned");
  look(-view.x - view.width, -view.y - view.height);
  rescale();
}

const CONTROLS = { in: () => zoom(1.5), out: () => zoom(1 / 1.5), fit: () => zoom(1 / CLOSEST), turn };

on("click", "[data-camera]", (button) => CONTROLS[button.dataset.camera]());

field.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY, -120, 120) / 500), under(event, field));
  },
  { passive: false },
);

// --- Two fingers zoom and pan. Whatever the first had begun is cancelled when the second lands.

const fingers = new Map();

const span = ([a, b]) => ({
  clientX: (a.clientX + b.clientX) / 2,
  clientY: (a.clientY + b.clientY) / 2,
  apart: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1,
});

function land(press) {
  if (press.pointerType !== "touch" || !field.contains(press.target)) return;
  for (const pointerId of fingers.keys()) dispatchEvent(new PointerEvent("pointercancel", { pointerId }));
  fingers.set(press.pointerId, press);
}

addEventListener("pointerdown", land, { capture: true }); // ahead of any tool that keeps a press to itself

addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  const before = fingers.size > 1 && span([...fingers.values()]);
  fingers.set(event.pointerId, event);
  if (!before) return;
  const now = span([...fingers.values()]);
  pan(now.clientX - before.clientX, now.clientY - before.clientY);
  zoom(now.apart / before.apart, under(now, field));
});

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => event.isTrusted && fingers.delete(event.pointerId));
}

new ResizeObserver(rescale).observe(find("#stage"));
