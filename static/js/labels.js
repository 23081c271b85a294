// Shows tokens or figures to suit the zoom, and puts each unit's label where it hides nothing.

import { inchesPerPixel } from "./camera.js";
import { apart, middleOf, nearestIn, overlap, placeLabels, union } from "./label-places.js";
import { all, field, find, unitNamed } from "./page.js";
import { onUpdate } from "./socket.js";

const NEAR = 20; // pixels to an inch, from which figures are drawn
const FAR = 9; // and under which labels leave out who is with a unit
const REACH = 2.5; // inches from a unit, within which its label stays
const REST = 120; // milliseconds after the last movement of a pan or a pinch
const EDGE = 2; // pixels, like the next: the outline round a unit's bases
const ADRIFT = 7; // a label that is further from its unit has a line to it
const COVERS = "#tools .button, #fair_play > *, #sky > *, #charges use";
const CLAIMS = ["selected", "lit", "called"]; // the marks that may win a label a place
const MARKS = [...CLAIMS, "in-line", "target", "doubtful"];
// The parts of a label that each of its forms shows, as the style sheet has them.
const FORMS = { full: ["state", "naming", "badges", "company"], name: ["state", "naming", "badges"] };

let measured = new WeakMap(); // by label
let unmet = []; // the claims that the last arrangement could not meet
let resting = 0;

const boxOf = ({ x, y, width, height }) => ({ left: x, top: y, right: x + width, bottom: y + height });
const shifted = ({ left, top, right, bottom }, x, y) => ({ left: left + x, top: top + y, right: right + x, bottom: bottom + y });
const unitOf = (label) => unitNamed(label.id.replace("label-", ""));
const marksOf = (unit) => MARKS.filter((mark) => unit.classList.contains(mark));

/** Changes an attribute only if it differs, since any change repaints the whole table. */
function write(element, name, value) {
  if (!element || element.getAttribute(name) === value) return;
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

// --- Measuring. Units are taken where they are going, and not where their glide has got to.

function matrixOf(element, world) {
  const { a, b, c, d, e, f } = element.transform.baseVal.getItem(0).matrix;
  return world.multiply(new DOMMatrix([a, b, c, d, e, f]));
}

/** The box of each of a unit's bases, whose corners the server writes as "Mx yLx y…Z". */
function basesOf(unit, { a, b, c, d, e, f }) {
  const outlines = all(".bases, .held", unit).flatMap((path) => path.getAttribute("d").match(/[^MZ]+/g));
  return outlines.map((outline) => {
    const corners = outline.split("L").map((corner) => corner.split(" "));
    const [xs, ys] = [corners.map(([x, y]) => a * x + c * y + e), corners.map(([x, y]) => b * x + d * y + f)];
    return { left: Math.min(...xs) - EDGE, top: Math.min(...ys) - EDGE, right: Math.max(...xs) + EDGE, bottom: Math.max(...ys) + EDGE };
  });
}

/** The box of each form of a label that is shown in full, and where its small badges go: after its name. */
function measureText(label) {
  const parts = Object.fromEntries(all(".pinned > g > g", label).map((part) => [part.getAttribute("class"), boxOf(part.getBBox())]));
  const row = boxOf(find(".naming > :last-child", label).getBBox());
  const badges = { x: row.right + 8, y: middleOf(row).y };
  parts.badges &&= shifted(parts.badges, badges.x, badges.y);
  const forms = Object.entries(FORMS)
    .map(([name, shown]) => ({ name, boxes: shown.flatMap((part) => parts[part] ?? []) }))
    .filter(({ boxes }, n, every) => boxes.length && boxes.length !== every[n - 1]?.boxes.length)
    .map((form) => ({ ...form, box: union(form.boxes) }));
  return { text: label.textContent, badges, forms };
}

function measure(label, world) {
  const unit = unitOf(label);
  const [pose, { e: x, f: y }, now] = [matrixOf(unit, world), matrixOf(label, world), label.getScreenCTM()];
  const emblem = find(".emblem", label).getBoundingClientRect();
  const pieces = [...basesOf(unit, pose), ...(emblem.width ? [shifted(emblem, x - now.e, y - now.f)] : [])];
  const [marks, scale] = [marksOf(unit), Math.hypot(pose.c, pose.d)];
  const { badges, forms } = measured.get(label);
  return {
    label,
    badges,
    forms: scale < FAR ? forms.slice(-1) : forms,
    reach: REACH * Math.min(scale, NEAR),
    marks,
    pieces,
    anchor: { x, y },
    box: union(pieces),
    rear: { x: pose.c / scale, y: pose.d / scale },
    mustShow: marks.includes("selected") || marks.includes("lit"),
    isUrgent: label.matches(".engaged, .charging, .fleeing"),
  };
}

/** Small boxes along the arrow of each charge. */
function arrows(world) {
  return all("#charges .declared > :first-child").flatMap((shaft) => {
    const length = shaft.getTotalLength();
    return Array.from({ length: length * 2 }, (_, n) => {
      const { x, y } = world.transformPoint(shaft.getPointAtLength(n / 2));
      return boxOf({ x, y, width: 0, height: 0 });
    });
  });
}

function measureAll(world) {
  const labels = all("#labels .label");
  const changed = labels.filter((label) => measured.get(label)?.text !== label.textContent);
  for (const label of changed) write(label, "data-form", null);
  for (const label of changed) measured.set(label, measureText(label));
  return labels.map((label) => measure(label, world));
}

// --- Placing

/** A line from a label to the nearest piece of its unit, unless they are side by side. */
function leader({ pieces, anchor }, box) {
  const piece = pieces.reduce((a, b) => (apart(b, box) < apart(a, box) ? b : a));
  if (apart(piece, box) < ADRIFT) return null;
  const end = nearestIn(piece, middleOf(box));
  return `M${[nearestIn(box, end), end].map(({ x, y }) => `${Math.round(x - anchor.x)} ${Math.round(y - anchor.y)}`).join("L")}`;
}

function show(unit, place) {
  const { label, anchor, badges, marks } = unit;
  const moved = (x, y) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
  write(label, "data-marked", marks.join(" ") || null);
  write(label, "data-form", place?.form.name ?? null);
  if (!place) return;
  const { box, form } = place;
  write(find(".badges", label), "transform", moved(badges.x, badges.y));
  write(find(".pinned > g", label), "transform", moved(box.left - form.box.left - anchor.x, box.top - form.box.top - anchor.y));
  write(find(".pinned > path", label), "d", leader(unit, box));
}

/** Lists the marks of the units that could win their labels a place, and have none. */
const unmetClaims = () =>
  all("#labels .label:not([data-form])").flatMap((label) => CLAIMS.filter((each) => unitOf(label)?.matches(`.${each}`)).map((each) => label.id + each));

/** Passes the units' marks on to their labels, which move only if a newly marked one has no place. */
function mark() {
  for (const label of all("#labels .label").filter(unitOf)) write(label, "data-marked", marksOf(unitOf(label)).join(" ") || null);
  if (unmetClaims().some((claim) => !unmet.includes(claim))) arrange();
}

function arrange() {
  const [frame, world] = [field.getBoundingClientRect(), DOMMatrix.fromMatrix(find("#world").getScreenCTM())];
  const units = measureAll(world).sort((a, b) => b.isUrgent - a.isUrgent || b.pieces.length - a.pieces.length);
  const covers = all(COVERS).map((each) => each.getBoundingClientRect()).filter(({ width }) => width).concat(arrows(world));
  // Marks change often, so they decide who chooses first only if a marked unit would otherwise go unnamed.
  let places = placeLabels(units.map((unit) => ({ ...unit, mustShow: false })), covers, frame);
  const claim = ({ mustShow, marks, box }) => (mustShow ? 2 : Number(marks.includes("called") && overlap(box, frame)));
  if (units.some((unit) => claim(unit) && !places.has(unit.label))) {
    const rank = (unit) => Math.max(claim(unit), 1.5 * unit.isUrgent);
    places = placeLabels(units.sort((a, b) => rank(b) - rank(a)), covers, frame);
  }
  for (const unit of units) show(unit, places.get(unit.label));
  unmet = unmetClaims();
}

function measureAfresh() {
  measured = new WeakMap();
  arrange();
}

function suitZoom() {
  const [{ classList }, isNear] = [find("#stage"), 1 / inchesPerPixel() >= NEAR];
  if (isNear !== classList.contains("near")) {
    classList.toggle("near", isNear);
    measureAfresh();
  } else if (!resting) arrange();
}

function arrangeAtRest() {
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = 0;
    arrange();
  }, REST);
}

field.addEventListener("rescaled", suitZoom);
field.addEventListener("steered", arrangeAtRest);
onUpdate((changed) => changed.has("version") && queueMicrotask(arrange)); // once the units have been marked
document.fonts.addEventListener("loadingdone", measureAfresh);
new MutationObserver(mark).observe(find("#troops"), { subtree: true, attributeFilter: ["class"] });

// This also makes the first arrangement.
const resized = new ResizeObserver(suitZoom);
for (const cover of all("#tools .button, #fair_play, #sky")) resized.observe(cover);
