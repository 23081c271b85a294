// Pointing at the table for the other player. The server draws each ping and arrow, and they fade here.

import { spotAt } from "./camera.js";
import { battle, field, find, isGuessing, slop } from "./page.js";
import { intercept } from "./pointer.js";
import { onUpdate, send } from "./socket.js";

const LASTS = 5000; // milliseconds
const FADES = 500;
const RIGHT = 2; // the mouse's button

const layer = find("#pointing");
const button = find('[data-aid="pointing"]'); // a spectator has none
const draft = document.createElementNS(layer.namespaceURI, "path"); // it stands in until the server's drawing comes
const isOn = () => button.ariaPressed === "true";

function sketch(spots) {
  const mayMeasure = "arrows" in button.dataset && !isGuessing();
  const shown = mayMeasure ? spots : spots.slice(-1);
  draft.setAttribute("d", `M${shown.map(([x, y]) => `${x} ${-y}`).join("L")}h0`);
}

const rubOut = () => draft.removeAttribute("d");

function point(spots) {
  if (battle.dataset.connection !== "live") return rubOut();
  sketch(spots);
  send({ action: "point", spots });
}

/** Sketches an arrow until the press ends, and then points. A second finger, which zooms, calls it off. */
function trace(press) {
  const [start, over] = [spotAt(press), new AbortController()];
  const isDrag = (event) => Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= slop();
  const spotsTo = (event) => (isDrag(event) ? [start, spotAt(event)] : [start]);
  addEventListener("pointermove", (event) => sketch(spotsTo(event)), over);
  addEventListener("pointerup", (event) => (over.abort(), point(spotsTo(event))), over);
  for (const type of ["pointerdown", "pointercancel"]) {
    addEventListener(type, () => (over.abort(), rubOut()), { capture: true, signal: over.signal });
  }
  return (event) => sketch(spotsTo(event));
}

function fadeLater(mark) {
  mark.animate({ opacity: 0 }, { delay: LASTS - FADES, duration: FADES, fill: "forwards" });
  setTimeout(() => mark.remove(), LASTS); // a hidden tab finishes no animation
}

if (button) {
  draft.id = "pointing-draft";
  layer.append(draft);

  intercept((press) => isOn() && { click: () => point([spotAt(press)]), begin: () => trace(press) });
  field.addEventListener("pointerdown", (press) => press.button === RIGHT && trace(press));
  field.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", ({ key }) => key === "Escape" && isOn() && button.click());

  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedNodes.forEach(fadeLater);
  }).observe(layer, { childList: true });
  onUpdate((changed) => (changed.has("pointing") || changed.has("refusal")) && rubOut());
  battle.addEventListener("htmx:ws:close", rubOut);
}
