// Tells a screen reader what has happened and what is now asked, once for each burst of orders.

import { entriesInOrder, numberOf } from "./deeds.js";
import { all, find } from "./page.js";
import { onUpdate } from "./socket.js";

const LULL = 600; // milliseconds without an order, which end a burst
const MOST = 5; // lines that are read out; the log has the rest

const wordsOf = (element) => {
  const copy = element.cloneNode(true);
  for (const aside of all("small", copy)) aside.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
};
const latest = () => numberOf(entriesInOrder().at(-1));
const call = () => wordsOf(find("#banner .call")).replace(/^Your move/, "$&.");

let [told, called] = [latest(), call()];
let timer;

/** A deed is told by its line, but a heading and each move by their own words. */
const lineOf = (entry) => find(".gist", entry.closest('.deed:not([data-topic="moves"])') ?? entry) ?? find("p", entry);

/** Of a long run, charges, combats and flight matter most, and then the latest. */
function gist(entries) {
  const lines = [...new Set(entries.map(lineOf))];
  const kept = lines.toSorted((a, b) => a.matches(".major") - b.matches(".major")).slice(-MOST);
  const said = lines.filter((line) => kept.includes(line)).map(wordsOf);
  return lines.length > MOST ? [...said, `${lines.length - MOST} more in the log.`] : said;
}

function narrate() {
  const lines = gist(entriesInOrder().filter((entry) => numberOf(entry) > told));
  if (call() !== called) lines.push(call());
  [told, called] = [latest(), call()];
  find("#narration").replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
}

onUpdate((changed) => {
  if (!changed.has("version")) return;
  clearTimeout(timer);
  timer = setTimeout(narrate, LULL);
});
