// Finds a free place for each label. Lengths are pixels of the screen, and a box is { left, top, right, bottom }.

const GAP = 2; // between a label and anything else
const STEPS = [0, -9, -18, 7, 15, 24, 34]; // out from the unit's box, which has empty corners if it stands aslant
const SLIDES = [0, -0.2, 0.2, -0.4, 0.4]; // along it, as shares of its length and the label's
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0]];
const AMBIGUOUS = 22; // the cost of a place that is nearer to another unit than to its own
const SHORTENED = 16; // of each step down from a label's fullest form
const GRID = 12; // between the places that are tried for a label that must show

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const overlap = (a, b, gap = 0) =>
  a.left < b.right + gap && b.left < a.right + gap && a.top < b.bottom + gap && b.top < a.bottom + gap;

export const union = (boxes) => ({
  left: Math.min(...boxes.map(({ left }) => left)),
  top: Math.min(...boxes.map(({ top }) => top)),
  right: Math.max(...boxes.map(({ right }) => right)),
  bottom: Math.max(...boxes.map(({ bottom }) => bottom)),
});

export const middleOf = ({ left, top, right, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });
export const nearestIn = ({ left, top, right, bottom }, { x, y }) => ({ x: clamp(x, left, right), y: clamp(y, top, bottom) });
const sizeOf = ({ left, top, right, bottom }) => ({ width: right - left, height: bottom - top });

export const apart = (a, b) =>
  Math.hypot(Math.max(a.left - b.right, b.left - a.right, 0), Math.max(a.top - b.bottom, b.top - a.bottom, 0));

const distanceTo = (boxes, box) => boxes.reduce((least, each) => Math.min(least, apart(each, box)), Infinity);

/** A box of some size, with its middle as near to a spot as it can be while it is inside the frame. */
function boxAt(x, y, { width, height }, frame) {
  const left = clamp(x - width / 2, frame.left + GAP, frame.right - GAP - width);
  const top = clamp(y - height / 2, frame.top + GAP, frame.bottom - GAP - height);
  return { left, top, right: left + width, bottom: top + height };
}

/** The places round a unit. Those behind it and in line with its middle cost least. */
function* placesRound({ box, rear }, size, frame) {
  const [{ x, y }, { width, height }] = [middleOf(box), sizeOf(box)];
  const [across, down] = [width + size.width, height + size.height];
  for (const [right, below] of SIDES) {
    const sideCost = 5 * (1 - right * rear.x - below * rear.y) + 4 * Math.abs(right);
    for (const slide of SLIDES) {
      for (const step of STEPS) {
        const out = step + GAP + 0.5;
        const [dx, dy] = below ? [slide * across, below * (down / 2 + out)] : [right * (across / 2 + out), slide * down];
        yield { box: boxAt(x + dx, y + dy, size, frame), cost: sideCost + 25 * Math.abs(slide) };
      }
    }
  }
}

function* placesAnywhere(size, frame) {
  for (let x = frame.left; x < frame.right; x += GRID) {
    for (let y = frame.top; y < frame.bottom; y += GRID) yield { box: boxAt(x, y, size, frame), cost: 0 };
  }
}

/** The cheapest form and place for a label that is clear of all that is taken, and within reach of its unit. */
function cheapest(unit, places, { taken, rivals = [], reach = Infinity }) {
  let best = null;
  for (const [shortened, form] of unit.forms.entries()) {
    const least = SHORTENED * shortened;
    if (best?.cost <= least) break;
    for (const { box, cost } of places(sizeOf(form.box))) {
      const beyond = apart(unit.box, box);
      if (beyond > reach || best?.cost <= least + cost + beyond || taken.some((each) => overlap(each, box, GAP))) continue;
      const away = distanceTo(unit.pieces, box);
      const whole = least + cost + away + (rivals.some((each) => overlap(each, box, away + GAP)) ? AMBIGUOUS : 0);
      if (away <= reach && !(best?.cost <= whole)) best = { form, box, cost: whole };
    }
  }
  return best;
}

function placeOf(unit, units, covers, frame) {
  const furthest = unit.reach + GAP + Math.max(...Object.values(sizeOf(unit.forms[0].box)));
  const isNearby = (box) => overlap(box, unit.box, furthest);
  const rivals = units.flatMap((each) => (each !== unit && isNearby(each.box) ? each.pieces : []));
  const taken = [...covers.filter(isNearby), ...unit.pieces, ...rivals];
  const round = (size) => placesRound(unit, size, frame);
  const isInSight = overlap(unit.box, frame);
  const beside = isInSight ? cheapest(unit, round, { taken, rivals, reach: unit.reach }) : null;
  if (beside || !(unit.mustShow || (unit.isUrgent && isInSight))) return beside;
  const anywhere = (size) => placesAnywhere(size, frame);
  const further = cheapest(unit, anywhere, { taken: [...covers, ...units.flatMap(({ pieces }) => pieces)] });
  // It lies over troops only if they leave no room at all, as when one unit fills the screen.
  return further ?? (unit.mustShow ? cheapest(unit, anywhere, { taken: covers }) : null);
}

/**
 * Returns a map from each label that has room to its form and its box. The units choose in order.
 * A unit has a `label`, a `box`, the `pieces` of it that may not be hidden, and the way to its `rear`.
 * Its label has `forms`, the fullest first, and goes no further off than its `reach` unless it `isUrgent` or `mustShow`.
 */
export function placeLabels(units, covers, frame) {
  const [places, taken] = [new Map(), [...covers]];
  for (const unit of units) {
    const place = placeOf(unit, units, taken, frame);
    if (!place) continue;
    places.set(unit.label, place);
    taken.push(place.box);
  }
  return places;
}
