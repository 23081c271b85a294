// Undo, the clock, and proposals.

import { all, battle, find, on } from "./page.js";
import { command, onUpdate } from "./socket.js";

// --- Undo

const undo = () => command({ action: "undo" }, find("#undo"));

on("click", "#undo", undo);

addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  if (!isUndo || event.target.matches("input, textarea") || !find("#undo")) return;
  event.preventDefault();
  undo();
});

// --- The clock. It keeps the server's time, which is the one that counts.

const SHORT = 60; // seconds
const ahead = Date.now() / 1000 - find("#fair_play").dataset.now;

function spelled(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return `${days} d ${hours} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  const clock = find(".deadline");
  if (!clock) return;
  const left = Math.max(Math.ceil(clock.dataset.due - Date.now() / 1000 + ahead), 0);
  find("b", clock).textContent = left ? `${spelled(left)} left` : "out of time";
  clock.classList.toggle("short", left < SHORT);
  clock.classList.toggle("passed", !left);
}

setInterval(tick, 1000);
onUpdate(tick);

on("click", "#warning [data-close]", () => find("#warning").replaceChildren());

// --- A proposal is for one version of the battle.

onUpdate(() => {
  const slip = find("#proposal [data-version]");
  if (slip && Number(slip.dataset.version) < Number(find("#version").textContent)) {
    for (const part of all("#proposal, #proposed")) part.replaceChildren();
  }
});
