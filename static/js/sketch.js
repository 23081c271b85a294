// The page's own ghost, which stands wherever the player points until the server's preview has caught up.
// It is a copy of what the server last drew, and knows nothing of what is allowed.
// It lies over the table, and not in it, since to move any part of an SVG makes the browser paint all of it again.

import { onScreen } from "./camera.js";
import { all, find, poseOnTable, unitNamed } from "./page.js";
import { gesture, isSteering, startingPose } from "./selection.js";

const SAME_SPOT = 0.15; // inches
const SAME_FACING = 1.5; // degrees
const HANDLE = '<use href="#art-handle" class="handle"/>';
const TOKEN = '<g class="pinned"><circle class="token" r="9"/></g>'; // for what the page has no picture of

const [layer, ghosts] = [find("#sketch"), find("#ghosts")];

let previewed = {}; // what the last preview has shown of its order's subject
let drawn = "";

/** Shows an order at a spot, which is the order's own unless another is given. With no order, the server's preview shows. */
export function sketch(order, spot) {
  const pieces = order ? piecesOf(order, spot) : [];
  draw(pieces);
  const { isCorrected = false, isRefused = false } = order ? knownOf(order) : {};
  ghosts.classList.toggle("behind", pieces.some(({ isMarker }) => !isMarker));
  for (const each of [ghosts, layer]) each.classList.toggle("corrected", isCorrected);
  layer.classList.toggle("barred-spot", isRefused);
}

/** Takes note of the preview of an order, which has just been swapped in. */
export function notePreview(order) {
  const [ghost, handle] = [find(".ghost, .terrain-ghost", ghosts), find("#handle, #terrain-handle", ghosts)];
  const pose = handle && poseOnTable(handle);
  const shown = handle ? [pose] : all(".ghost", ghosts).map(poseOnTable);
  const isRefused = Boolean(find("#plan .refused"));
  previewed = {
    ...knownOf(order),
    ...(pose && { facing: pose.facing }),
    ...(pose && ghost && !order.model && { picture: pictureOf(ghost, pose) }),
    subject: subjectOf(order),
    isRefused,
    isCorrected: !isRefused && posesOf(order).some((wanted) => !shown.some((each) => isAt(each, wanted))),
  };
}

export const forgetPreview = () => (previewed = {});

/** The way that an order's ghost faces. Where the order leaves that to the referee, it is his last choice. */
export const facingOf = (order) => order.facing ?? knownOf(order).facing ?? startingPose()?.facing;

function draw(pieces) {
  const corner = pieces.length && layer.getBoundingClientRect();
  const places = pieces.map(onScreen);
  const markup = pieces.map(({ picture }, n) => `<svg><g transform="scale(${places[n].scale})">${picture}</g></svg>`).join("");
  if (markup !== drawn) layer.innerHTML = drawn = markup;
  places.forEach(({ x, y, degrees }, n) => {
    layer.children[n].style.transform = `translate(${x - corner.x}px, ${y - corner.y}px) rotate(${degrees}deg)`;
    find(".upright", layer.children[n])?.style.setProperty("--turn", `${degrees}deg`);
  });
}

const subjectOf = ({ unit, model, units, piece }) => String([unit, model, units, piece]);
const knownOf = (order) => (previewed.subject === subjectOf(order) ? previewed : {});

const isAt = ({ at: [x, y], facing }, wanted) =>
  Math.hypot(x - wanted.at[0], y - wanted.at[1]) < SAME_SPOT &&
  Math.abs(((facing - (wanted.facing ?? facing) + 900) % 360) - 180) < SAME_FACING;

function posesOf({ order, units, inches, to, aim, at, facing }) {
  if (order === "advance-line") return units.map((unit) => advanced(poseOnTable(unitNamed(unit)), inches));
  const spot = to ?? aim ?? at;
  return spot ? [{ at: spot, facing }] : [];
}

function advanced({ at: [x, y], facing }, inches) {
  const radians = (facing * Math.PI) / 180;
  return { at: [x + inches * Math.sin(radians), y + inches * Math.cos(radians)], facing };
}

function piecesOf(order, spot) {
  const poses = spot ? [{ at: spot }] : posesOf(order);
  if (order.units) return poses.map((pose, n) => ({ ...pose, picture: likeness(unitNamed(order.units[n])) }));
  const isCarried = order.piece || (["deploy", "move"].includes(gesture()) && !isSteering());
  if (!isCarried) return poses.map(({ at }) => ({ at, picture: TOKEN, isMarker: true }));
  return poses.map(({ at }) => {
    const [picture, facing] = [knownOf(order).picture ?? standing(order) ?? TOKEN, facingOf(order)];
    return { at, facing, picture: facing === undefined ? picture : picture + HANDLE };
  });
}

/** A picture of what an order moves, as it now stands on the table: a skirmisher, a unit, or a character in a regiment. */
function standing({ unit, model }) {
  if (!model && unitNamed(unit)) return likeness(unitNamed(unit));
  const stand = find("#options [data-models]:checked")?.dataset.models.split(" ") ?? [];
  const isMoved = ({ dataset }) => (model ? stand.includes(dataset.model) : dataset.character === unit);
  const models = all("#troops [data-model]").filter(isMoved);
  if (!models.length || !startingPose()) return null;
  const host = models[0].closest(".unit");
  const placed = `<g class="apart" transform="${host.getAttribute("transform")}">${models.map(({ outerHTML }) => outerHTML).join("")}</g>`;
  return ghostOf(host, relativeTo(startingPose(), placed));
}

function likeness(unit) {
  const label = document.getElementById(`label-${unit.dataset.unit}`);
  const emblem = `<g transform="${label.getAttribute("transform")}">${find(".emblem", label).outerHTML}</g>`;
  return ghostOf(unit, unit.firstElementChild.innerHTML + relativeTo(poseOnTable(unit), emblem));
}

const ghostOf = (unit, markup) => `<g class="ghost ${unit.matches(".south") ? "south" : "north"}">${markup}</g>`;
const relativeTo = ({ at: [x, y], facing }, markup) => `<g transform="rotate(${-facing}) translate(${-x} ${y})">${markup}</g>`;
const pictureOf = (ghost, pose) => (ghost.matches(".ghost") ? ghostOf(ghost, ghost.innerHTML) : relativeTo(pose, ghost.innerHTML));
