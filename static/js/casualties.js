// The server removes the dead at once. Copies of them stay on the table until the shot lands.

import { all, prefersStillness } from "./page.js";

const SAME_SPOT = 0.3; // inches

let standing = new Map();

function census() {
  return new Map(
    all("#troops > .unit").flatMap((unit) => {
      const place = { unit: unit.dataset.unit, side: unit.matches(".south") ? "south" : "north", frame: unit.getAttribute("transform") };
      return all("[data-model]", unit).map((model) => [model.dataset.model, { model, ...place }]);
    }),
  );
}

function likeness({ model, unit, side, frame }) {
  const copy = model.cloneNode(true);
  for (const key of Object.keys(copy.dataset)) delete copy.dataset[key];
  copy.dataset.of = unit;
  copy.setAttribute("transform", `${frame} ${model.getAttribute("transform")}`);
  copy.setAttribute("class", `fallen ${side}`);
  return copy;
}

/** A likeness of each model that has left the table since this was last called. */
export function takeCasualties() {
  const before = standing;
  standing = census();
  if (prefersStillness()) return [];
  return [...before].filter(([id]) => !standing.has(id)).map(([, model]) => likeness(model));
}

/** Takes out the casualty who stood where a run begins: he leaves when it does, and not when the shot lands. */
export function takeRunner(casualties, runner) {
  const [x, y] = runner.dataset.from.split(" ").map(Number);
  const index = casualties.findIndex((casualty) => {
    const { e, f } = casualty.transform.baseVal.consolidate().matrix;
    return Math.hypot(e - x, f - y) < SAME_SPOT;
  });
  if (index < 0) return [];
  casualties[index].classList.add("bolted");
  return casualties.splice(index, 1);
}

/** Takes out the casualties of the units that an entry is about. */
export function takeFallen(casualties, entry) {
  const fallen = casualties.filter((casualty) => entry.dataset.about.split(" ").includes(casualty.dataset.of));
  for (const casualty of fallen) casualties.splice(casualties.indexOf(casualty), 1);
  return fallen;
}
