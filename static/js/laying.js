// Pointing a piece of generated terrain into place. While that is asked, the table's other gestures wait.

import { bearingTo } from "./bearings.js";
import { spotAt, stepOnTable } from "./camera.js";
import { NUDGES, TURNS } from "./controls.js";
import { drafted, propose } from "./draft.js";
import { find, on } from "./page.js";
import { intercept } from "./pointer.js";

const asked = () => find("#laying");

/** Where the piece is, or else the middle of the player's half. */
function pose() {
  if (drafted()) return drafted();
  const { width, height } = find("#cloth");
  const share = asked().dataset.side === "south" ? 0.25 : 0.75;
  return { at: [width.baseVal.value / 2, height.baseVal.value * share], facing: 0 };
}

function place(spot, facing = pose().facing) {
  const at = spot.map((inches) => Math.round(inches * 100) / 100);
  propose({ order: "place-terrain", piece: find(":checked", asked()).value, at, facing });
}

function turnToward(pointer) {
  place(pose().at, bearingTo(pose().at, spotAt(pointer)));
}

function pointing(press) {
  const move = press.target.closest("#terrain-handle, #sketch .handle") ? turnToward : (pointer) => place(spotAt(pointer));
  const follow = (pointer) => asked() && move(pointer);
  return { click: () => follow(press), begin: () => follow };
}

function steer(event) {
  const { key, shiftKey, target } = event;
  if (!asked() || event.ctrlKey || event.metaKey || event.altKey || find(":popover-open")) return;
  const { at, facing } = pose();
  if (key in NUDGES && !target.matches("input, #chronicle")) {
    const inches = shiftKey ? 0.25 : 1;
    event.preventDefault();
    place(at.map((value, axis) => value + stepOnTable(NUDGES[key])[axis] * inches));
  } else if (key.toLowerCase() in TURNS) {
    place(at, (facing + TURNS[key.toLowerCase()] * (shiftKey ? 1 : 15)) % 360);
  }
}

intercept((press) => asked() && pointing(press));
addEventListener("keydown", steer);
on("change", "#laying", () => place(pose().at));
