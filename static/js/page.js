// Finding things on the battle page.

export const find = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export const battle = find("#battle");
export const field = find("#field");

/** A pose as the server writes it: east, north and facing. */
export function poseOf(element) {
  const [x, y, facing] = element.dataset.pose.split(" ").map(Number);
  return { at: [x, y], facing };
}

/** The pose at which something is drawn on the table. */
export function poseOnTable(element) {
  const { a, b, e, f } = element.transform.baseVal.getItem(0).matrix;
  return { at: [e, -f], facing: (Math.atan2(b, a) * 180) / Math.PI };
}

/** A unit's drawing, or null if it does not stand on the table by itself. */
export const unitNamed = (id) => document.getElementById(`unit-${id}`);

/** The drawings in which some units are to be seen: their own, or those of the regiments that they are with. */
export const unitsShowing = (ids) =>
  ids.flatMap((id) => unitNamed(id) ?? find(`#troops [data-character="${id}"]`)?.closest(".unit") ?? []);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const small = matchMedia("(width <= 900px), (height <= 500px)");

/** Whether the page is laid out as a table with one sheet, as in table-sheet.css. */
export const isSmallScreen = () => small.matches;

export const isDragging = () => battle.classList.contains("dragging");

/** Scrolls no further than it must. */
export const bringIntoView = (element) => element?.scrollIntoView({ block: "nearest", inline: "nearest" });

/** Calls the handler with the nearest element that matches, so that it serves content swapped in later. */
export function on(type, selector, handler) {
  battle.addEventListener(type, (event) => {
    const element = event.target.closest(selector);
    if (element) handler(element, event);
  });
}

/** Whether a key is meant for something other than the table. */
export const isTyping = ({ target, ctrlKey, metaKey, altKey }) =>
  ctrlKey || metaKey || altKey || Boolean(find(":popover-open")) || target.matches("input, select, textarea, #chronicle");

let pointerType = "";
addEventListener("pointerdown", (press) => (pointerType = press.pointerType), { capture: true });

/** A finger cannot hover to see a preview. */
export const isTouching = () => pointerType === "touch";

/** The pixels that a click may wander before it is a drag. */
export const slop = () => (isTouching() ? 10 : 4);

/** Whether guns are being laid, when nothing may give a distance away. */
export const isGuessing = () => Boolean(find("#banner [data-guessing]"));
