// Puts each unit's label where it covers the least: behind the unit if there is room, or else nearby.

import { inchesPerPixel, turnOfTable } from "./camera.js";
import { all, field, find } from "./page.js";
import { onUpdate } from "./socket.js";

const GAP = 2; // pixels, like every length here
const LEADER = 10; // the width that a line to a label counts for, where it crosses something
const COVERING = 3; // the cost of a square pixel of label that lies over something
const SLICED = 12; // and of one that is out of sight

/** Boxes are given by their middles. */
function overlap(a, b) {
  const across = (a.width + b.width) / 2 + GAP - Math.abs(a.x - b.x);
  const down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

const pixelsPerInch = () => (turnOfTable() ? -1 : 1) / inchesPerPixel();

/** What is in sight when the whole table is. Closer in, it is the table itself. */
function bounds() {
  const scale = pixelsPerInch();
  const [width, depth] = ["width", "height"].map((length) => find("#cloth")[length].baseVal.value * scale);
  const frame = field.getBoundingClientRect();
  return { x: width / 2, y: -depth / 2, width: Math.max(Math.abs(width), frame.width), height: Math.max(Math.abs(depth), frame.height) };
}

function outside(box, frame) {
  const beyond = (axis, length) => Math.max(Math.abs(box[axis] - frame[axis]) + (box[length] - frame[length]) / 2, 0);
  return beyond("x", "width") * box.height + beyond("y", "height") * box.width;
}

/** The ground between a unit and its label. Whatever lies there is easily taken for the label's owner. */
function between(unit, place) {
  const down = place.y - unit.y;
  const height = Math.abs(down) - (unit.height + place.height) / 2;
  return { x: (unit.x + place.x) / 2, y: unit.y + (Math.sign(down) * (unit.height + height)) / 2, width: LEADER, height };
}

/** From where the label is going, and not from where its glide has got to. */
function measured(label) {
  const scale = pixelsPerInch();
  const { e, f } = label.transform.baseVal.getItem(0).matrix;
  const [width, height] = label.dataset.size.split(" ").map((inches) => inches * Math.abs(scale));
  return {
    label,
    unit: { x: e * scale, y: f * scale, width, height },
    text: find(".pinned > g", label).getBBox(),
    back: Math.sign(scale) * (label.dataset.rear === "south" ? 1 : -1),
  };
}

/** Each place has a cost of its own, before whatever is in the way there. */
function* places({ unit, text: { width, height }, back }) {
  const at = (right, down, cost, far) => ({ x: unit.x + right, y: unit.y + down, width, height, cost, far });
  const [beside, behind] = [(unit.width + width) / 2 + 2 * GAP, (unit.height + height) / 2 + GAP];
  for (let out = 0; out <= 60; out += 6) {
    for (const aside of [0, -8, 8, -18, 18]) {
      yield at(aside, back * (behind + out), 2 * out + Math.abs(aside), out > 6);
      yield at(aside, -back * (behind + out), 70 + 2 * out + Math.abs(aside), out > 6);
    }
  }
  for (const side of [-1, 1]) yield at(side * beside, 0, 60, false);
}

function arrange() {
  const labels = all("#labels .label").map(measured);
  const taken = labels.map(({ unit }) => unit);
  const frame = bounds();
  // The biggest units choose first.
  for (const each of labels.sort((a, b) => b.unit.width * b.unit.height - a.unit.width * a.unit.height)) {
    const { label, unit, text } = each;
    const nearby = taken.filter((box) => overlap(box, { ...unit, width: unit.width + 300, height: unit.height + 240 }));
    const covered = (ground) => nearby.reduce((sum, box) => sum + overlap(box, ground), 0);
    const price = (place) =>
      place.cost + COVERING * covered(place) + SLICED * outside(place, frame) + (place.far ? covered(between(unit, place)) : 0);
    const priced = [...places(each)].map((place) => [price(place), place]);
    const [, best] = priced.reduce((a, b) => (b[0] < a[0] ? b : a));
    taken.push(best);
    const [right, down] = [best.x - unit.x, best.y - unit.y];
    const way = Math.sign(down) / 2;
    const leader = best.far ? `M0 ${way * unit.height}L${right} ${down - way * text.height}` : "";
    find(".pinned > g", label).setAttribute("transform", `translate(${right} ${down - text.y - text.height / 2})`);
    find("path", label).setAttribute("d", leader);
  }
}

field.addEventListener("rescaled", arrange);
document.fonts.ready.then(arrange);
onUpdate((changed) => changed.has("version") && arrange());
