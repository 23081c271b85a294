// The ruler, and the overlays of sight and threat.

import { spotAt } from "./camera.js";
import { all, battle, find, isGuessing, isTyping, on } from "./page.js";
import { intercept } from "./pointer.js";
import { ask, askAhead, forget } from "./queries.js";
import { selectedUnit } from "./selection.js";
import { onUpdate } from "./socket.js";

const ruler = find("#ruler");
const buttonFor = (aid) => find(`[data-aid="${aid}"]`);
const isOn = (aid) => buttonFor(aid)?.ariaPressed === "true" && !buttonFor(aid).disabled;

let surveyed = "";

function surveyQuery() {
  const [unit, threats, sight] = [selectedUnit(), isOn("threats"), isOn("sight")];
  return threats || (sight && unit) ? { action: "survey", unit, threats, sight } : null;
}

function survey() {
  const wanted = surveyQuery();
  if (JSON.stringify(wanted) === surveyed) return;
  surveyed = JSON.stringify(wanted);
  if (wanted) return ask("survey", wanted);
  forget("survey");
  find("#survey").replaceChildren();
}

/** Shows only the threats of the enemy under the mouse, or of one whose name is pointed at. */
function pointAt({ target, pointerType }) {
  if (pointerType === "touch") return;
  const { unit, lights } = target.closest("[data-unit], [data-lights]")?.dataset ?? {};
  for (const enemy of all("#survey .enemy")) enemy.classList.toggle("pointed", enemy.dataset.enemy === (unit ?? lights));
}

function toggle(button) {
  if (button.disabled) return;
  button.ariaPressed = button.ariaPressed !== "true";
  ruler.classList.remove("drawn");
  survey();
}

/** Nothing may be measured while guns are being laid. */
function lockAids() {
  for (const button of all('[data-aid="ruler"], [data-aid="threats"]')) button.disabled = isGuessing();
  if (isGuessing() && buttonFor("ruler")) buttonFor("ruler").ariaPressed = "false";
  if (!isGuessing()) return;
  ruler.classList.remove("drawn");
  find("#survey").replaceChildren();
}

function measuring(press) {
  const [x0, y0] = spotAt(press);
  return (event) => {
    const [x, y] = spotAt(event);
    find("path", ruler).setAttribute("d", `M${x0} ${-y0}L${x} ${-y}`);
    find("g", ruler).setAttribute("transform", `translate(${x} ${-y})`);
    find("text", ruler).textContent = `${Math.hypot(x - x0, y - y0).toFixed(1)}"`;
    ruler.classList.add("drawn");
  };
}

intercept((press) => isOn("ruler") && { begin: () => measuring(press) });

on("click", "[data-aid]", toggle);
battle.addEventListener("pointerover", pointAt);

addEventListener("keydown", (event) => {
  if (isTyping(event)) return;
  const button = find(`[data-aid][aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  if (button) toggle(button);
  else if (event.key === "Escape" && isOn("ruler")) toggle(buttonFor("ruler"));
});

document.addEventListener("selected", survey);
document.addEventListener("ordered", () => surveyQuery() && askAhead("survey", surveyQuery()));

onUpdate((changed) => {
  if (!changed.has("version")) return;
  surveyed = "";
  lockAids();
  survey();
});

lockAids();
