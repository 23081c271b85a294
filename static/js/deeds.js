// The log's deeds: which is the latest, and which has opened by itself.

import { all, bringIntoView, find, on } from "./page.js";

const chronicle = find("#chronicle");

let placedAt = 0; // how far this module last scrolled the log

export const numberOf = (entry) => Number(entry?.dataset.number ?? -1);

/** A combat's result is in its own deed, which may be above later ones, so the page's order will not do. */
export const entriesInOrder = (selector = "") => all(`#log .entry${selector}`).sort((a, b) => numberOf(a) - numberOf(b));

export const isMinor = (deed) => !find(".gist:not(.minor)", deed);

/** The combat of this phase, or the declared charge, that the player is being asked about. */
export function deedInQuestion() {
  const { kind, units } = find("#question .asked")?.dataset ?? {};
  if (!units) return;
  const topic = kind === "charge-reaction" ? "declaration" : "combat";
  const about = `[data-about~="${units.split(" ")[0]}"]`;
  const last = all(`#log > .phase, #log > [data-topic="heading"], #log > [data-topic="${topic}"]:not(.undone):has(${about})`).at(-1);
  return last?.dataset.topic === topic ? last : undefined;
}

/** The deed that a player would care about now. */
export const latestDeed = () =>
  deedInQuestion() ??
  entriesInOrder(":not(.undone)")
    .findLast((entry) => !isMinor(entry.closest(".deed")))
    ?.closest(".deed");

/** Opens a deed to its dice or its picture, and folds the last that was opened so, unless a question is about it. */
export function present(deed) {
  const kept = [deed, deedInQuestion()];
  for (const other of all("#log .playing").filter((each) => !kept.includes(each))) {
    other.classList.remove("playing", "building");
    other.open = false;
  }
  if (!deed) return;
  if (!deed.open && find(".roll, .picture", deed)) {
    deed.classList.add("playing");
    deed.open = true;
  }
  if (deed.matches(".playing")) for (const chart of all(".entry details", deed)) chart.open = true;
  if (!chronicle.matches(".reading")) requestAnimationFrame(() => scrollTo(deed)); // when the page is laid out anyway
}

/** Scrolls the log to its foot, or as near to that as leaves the top of a deed in sight. */
function scrollTo(deed) {
  chronicle.scrollTop = 0;
  if (deed.offsetParent) chronicle.scrollTop = Math.min(0, deed.offsetTop);
  placedAt = chronicle.scrollTop;
}

// One who has scrolled away from the newest deed is left where he is.
chronicle.addEventListener("scroll", () => {
  chronicle.classList.toggle("reading", [0, placedAt].every((top) => Math.abs(chronicle.scrollTop - top) > 4));
});

// The log grows upward, and would carry a line that is opened out of sight.
on("click", ".deed > summary", (line) => requestAnimationFrame(() => bringIntoView(line)));

// The reader takes over a deed that opened by itself, and it stays open.
on("click", ".deed.playing > summary", (line, event) => {
  if (event.target.closest(".name")) return;
  event.preventDefault();
  line.parentNode.classList.remove("playing", "building");
});

// A small screen's sheet changes its height, and shows the log only at times.
new ResizeObserver(() => present(find("#log .playing") ?? latestDeed())).observe(chronicle);
