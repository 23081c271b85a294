// Plays the marks of new log entries on the table, one entry after another. The style sheet does the moving.

import { all, find, on } from "./page.js";
import { onUpdate } from "./socket.js";

const BEAT = 600; // milliseconds between two entries
const LONGEST = 3000; // a long run of entries is hurried to fit in this

function play(marks, delay) {
  for (const mark of marks.map((original) => original.cloneNode(true))) {
    mark.style.setProperty("--delay", `${delay}ms`);
    mark.addEventListener("animationend", (event) => event.target === mark && mark.remove());
    find("#effects").append(mark);
  }
}

function shout(delay) {
  const word = find("#shout");
  const again = word.cloneNode(true);
  again.className = "heard";
  again.style.setProperty("--delay", `${delay}ms`);
  word.replaceWith(again);
}

onUpdate(() => {
  const fresh = all("#log .fresh");
  const shown = fresh.filter((entry) => find(".mark, .misfire", entry));
  shown.forEach((entry, n) => {
    const delay = n * Math.min(BEAT, LONGEST / shown.length);
    play(all(".mark", entry), delay);
    if (find(".misfire", entry)) shout(delay);
  });
  for (const entry of fresh) entry.classList.replace("fresh", "recent");
});

on("click", ".replay", (button) => play(all(".mark", button), 0));
