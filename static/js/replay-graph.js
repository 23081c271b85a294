// A replay's graph: pressing or dragging on it picks an order, and its markers name the key moments.

import { all, find, on, slop } from "./page.js";

const [track, slider, caption] = [find("#track"), find("#slider"), find("#moment")];

const markers = () => all("#moments circle");
const versionOf = (marker) => Number(marker.dataset.version);

export const moments = () => markers().map(versionOf);
export const momentAt = (version) => markers().find((marker) => versionOf(marker) === version);

export function showMoment(version) {
  const current = momentAt(version);
  for (const marker of markers()) marker.classList.toggle("current", marker === current);
  caption.className = current?.classList[0] ?? ""; // its side
  const text = current?.textContent ?? "";
  if (caption.textContent !== text) caption.textContent = text;
}

/** The version under a pointer, or that of a key moment which is close to it. */
function versionAt({ clientX }) {
  const { left, width } = track.getBoundingClientRect();
  const orders = (slider.max - 1) / width; // to a pixel
  const exact = 1 + Math.min(Math.max(clientX - left, 0), width) * orders;
  const [nearest] = moments().sort((a, b) => Math.abs(a - exact) - Math.abs(b - exact));
  return Math.abs(nearest - exact) <= slop() * orders ? nearest : Math.round(exact);
}

/** The listener gets each version that the viewer picks. */
export function onPick(listener) {
  on("pointerdown", "#track", (_, press) => {
    track.setPointerCapture(press.pointerId);
    listener(versionAt(press));
  });
  on("pointermove", "#track", (_, event) => {
    (track.hasPointerCapture(event.pointerId) ? listener : showMoment)(versionAt(event));
  });
}

track.addEventListener("pointerleave", () => showMoment(Number(slider.value)));
