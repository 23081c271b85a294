// Panning, zooming and turning the view.

import { all, battle, field, find, isDragging, on, prefersStillness } from "./page.js";

const CLOSEST = 110; // pixels to an inch, like the next
export const FRAMED = 17; // the closest that the camera goes by itself
export const AROUND = 2.5; // inches that are shown round whatever is framed
const GLIDE = 280; // milliseconds

const world = find("#world");
const table = { width: field.viewBox.baseVal.width, height: field.viewBox.baseVal.height }; // with its border

// The view is the spot at the field's middle, in inches right and down from the table's, and the pixels to an inch.
let view = { x: 0, y: 0, scale: 1 };
let subject = wholeView; // gives the view again after a resize, until the player takes the camera
let gliding = 0;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const under = ({ clientX, clientY }, element) =>
  new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());

/** The degrees clockwise by which the table is turned: a half for north's player, and a quarter more on an upright phone. */
function turnOfTable() {
  const { a, b } = world.getScreenCTM();
  return Math.round((Math.atan2(b, a) * 180) / Math.PI);
}

export const inchesPerPixel = () => 1 / view.scale;

/** The spot on the table that is under a pointer, in the referee's inches. */
export function spotAt(pointer) {
  const { x, y } = under(pointer, world);
  return [x, -y];
}

/** A step right and up the screen, as one east and north. */
export function stepOnTable([right, up]) {
  const { x, y } = new DOMMatrix().rotate(turnOfTable()).transformPoint({ x: right, y: up });
  return [Math.round(x), Math.round(y)];
}

/** Where a pose on the table is on the screen, and the pixels to an inch. */
export function onScreen({ at: [east, north], facing = 0 }) {
  const { x, y } = new DOMPoint(east, -north).matrixTransform(world.getScreenCTM());
  return { x, y, degrees: facing + turnOfTable(), scale: view.scale };
}

export function pan(right, down) {
  steer({ ...view, x: view.x - right / view.scale, y: view.y - down / view.scale });
}

/** Frames some things on the table, as closely as is useful. */
export function frame(elements) {
  const corners = elements.flatMap(cornersOf); // now, since an element may soon leave the table
  if (corners.length) follow(() => viewOf(boxOf(corners), FRAMED));
}

/** Moves no further than it must to bring some things on the table into sight. */
export function reveal(elements) {
  if (!elements.length) return;
  const corners = elements.flatMap(cornersOf);
  const [box, { scale }] = [boxOf(corners), view];
  const room = roomOfField();
  const isInSight = AXES.every(
    ([axis, length]) =>
      Math.abs((box[axis] - view[axis]) * view.scale - room[axis]) + (box[length] * view.scale) / 2 <= room[length] / 2,
  );
  if (!isInSight) follow(() => viewOf(boxOf(corners), scale));
}

export const showWholeTable = () => follow(wholeView);

// --- Working out a view

const AXES = [["x", "width"], ["y", "height"]];

const extentOfTable = () => (turnOfTable() % 180 ? { width: table.height, height: table.width } : table);

/** The part of the field that the tools leave clear, which is its `scroll-padding`, measured from its middle. */
function roomOfField() {
  const style = getComputedStyle(field);
  const [top, right, bottom] = ["Top", "Right", "Bottom"].map((edge) => parseFloat(style[`scrollPadding${edge}`]) || 0);
  return { x: -right / 2, y: (top - bottom) / 2, width: field.clientWidth - right, height: field.clientHeight - top - bottom };
}

/** An element's corners on the table, where it is going and not where its glide has got to. */
function cornersOf(element) {
  const { x, y, width, height } = element.getBBox();
  const layer = world.getScreenCTM().inverse().multiply(element.parentNode.getScreenCTM());
  const matrix = [...element.transform.baseVal].reduce((whole, part) => whole.multiply(part.matrix), layer);
  return [0, 1, 2, 3].map((n) => new DOMPoint(x + width * (n % 2), y + height * (n >> 1)).matrixTransform(matrix));
}

/** The box round some points of the table, as the table is now turned. */
function boxOf(points) {
  const turned = field.getScreenCTM().inverse().multiply(world.getScreenCTM());
  const corners = points.map((point) => point.matrixTransform(turned));
  const box = {};
  for (const [axis, length] of AXES) {
    const edge = extentOfTable()[length] / 2;
    const values = corners.map((corner) => clamp(corner[axis], -edge, edge));
    const [least, most] = [Math.min(...values), Math.max(...values)];
    Object.assign(box, { [axis]: (least + most) / 2, [length]: most - least });
  }
  return box;
}

function wholeView() {
  const [room, { width, height }] = [roomOfField(), extentOfTable()];
  const scale = Math.min(room.width / width, room.height / height);
  return { x: -room.x / scale, y: -room.y / scale, scale };
}

/** The view of a box that shows as little as it can of what lies beyond the table. */
function viewOf(box, closest) {
  const [room, extent] = [roomOfField(), extentOfTable()];
  const fits = AXES.map(([, length]) => room[length] / (box[length] + 2 * AROUND));
  const scale = Math.max(Math.min(closest, ...fits), wholeView().scale);
  const [x, y] = AXES.map(([axis, length]) => {
    const slack = Math.max(extent[length] - room[length] / scale, 0) / 2;
    return clamp(box[axis], -slack, slack) - room[axis] / scale;
  });
  return { x, y, scale };
}

// --- Changing the view. The field hears "panned" or "rescaled" when it has.

function draw(next) {
  view = next;
  const [width, height] = [field.clientWidth / view.scale, field.clientHeight / view.scale];
  field.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
}

function rescale() {
  // Set on the overlays alone: on the whole table it would restyle every model.
  for (const layer of all(".overlay")) layer.style.setProperty("--px", inchesPerPixel());
  field.dispatchEvent(new Event("rescaled"));
}

function stopGliding() {
  cancelAnimationFrame(gliding);
  if (gliding) rescale();
  gliding = 0;
}

function follow(wanted) {
  subject = wanted;
  cancelAnimationFrame(gliding);
  const [from, began] = [view, performance.now()];
  const step = () => {
    const share = prefersStillness() || document.hidden ? 1 : Math.min((performance.now() - began) / GLIDE, 1);
    const to = subject();
    const between = (key) => from[key] + (to[key] - from[key]) * (1 - (1 - share) ** 3);
    draw({ x: between("x"), y: between("y"), scale: between("scale") });
    gliding = share < 1 ? requestAnimationFrame(step) : 0;
    if (!gliding) rescale();
  };
  step();
}

/** Goes where the player's hand has put the view, though no further than has the table's edge at the middle. */
function steer({ x, y, scale }) {
  stopGliding();
  const [{ width, height }, isZoom] = [extentOfTable(), scale !== view.scale];
  subject = null;
  draw({ x: clamp(x, -width / 2, width / 2), y: clamp(y, -height / 2, height / 2), scale });
  if (isZoom) rescale();
  else field.dispatchEvent(new Event("panned"));
  field.dispatchEvent(new Event("steered"));
}

function zoom(factor, about = view, to = about) {
  const scale = Math.min(view.scale * factor, CLOSEST);
  if (scale <= wholeView().scale) return subject === wholeView || showWholeTable();
  const shift = (axis) => to[axis] + ((view[axis] - about[axis]) * view.scale) / scale;
  steer({ x: shift("x"), y: shift("y"), scale });
}

function zoomToSelected() {
  const selected = all("#troops > .selected");
  zoom(1.5, view, selected.length ? boxOf(selected.flatMap(cornersOf)) : view);
}

function refit() {
  if (!field.clientHeight) return;
  draw(subject && !isDragging() ? subject() : view);
  rescale();
}

function turn() {
  battle.classList.toggle("turned");
  if (subject !== wholeView) steer({ ...view, x: -view.x, y: -view.y });
  rescale();
}

const CONTROLS = { in: zoomToSelected, out: () => zoom(1 / 1.5), fit: showWholeTable, turn };

on("click", "[data-camera]", (button) => CONTROLS[button.dataset.camera]());
field.addEventListener("pointerdown", stopGliding);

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

refit();
new ResizeObserver(refit).observe(find("#stage"));
