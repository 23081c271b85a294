// Asking the server to draw something: a card, a preview or a survey. Each reply says which query it answers.

import { battle } from "./page.js";
import { onUpdate, send, setAwaited, shownVersion } from "./socket.js";

// While a reply is on its way, the next query for that element waits until the hand has rested for this many milliseconds.
// A drag then goes no faster than the server can answer, and yet its last preview is not kept waiting.
const LULL = 40;

const latest = new Map(); // by the id of the element that the reply fills
const sent = new Map(); // by number, until they are answered
let count = 0;
let answered = null; // the query whose reply is being swapped in

/**
 * Has the element with this id filled with the reply to a message, for the version that is shown.
 * The reply is dropped if a later query has been made for the element, unless `isUsefulLate`.
 */
export function ask(id, message, { isUsefulLate = false } = {}) {
  const query = { id, message, isUsefulLate };
  setAwaited(id, true);
  if (JSON.stringify(latest.get(id)?.message) === JSON.stringify(message)) hurry(id);
  else if ([...sent.values()].some((earlier) => earlier.id === id)) postLater(query);
  else post(query);
}

/** Asks for what will be wanted after the order that is on its way, if the link is slow enough for that to save time. */
export function askAhead(id, message) {
  if (!latest.has(id)) postLater({ id, message, after: shownVersion() });
}

/** Ignores the replies that are still to come for an element. */
export function forget(id) {
  finish(id);
  for (const [number, query] of sent) if (query.id === id) sent.delete(number);
}

/** The message whose reply has just been swapped into this element, if one has. */
export const justAnswered = (id) => (answered?.id === id ? answered.message : null);

function replaceLatest(query) {
  clearTimeout(latest.get(query.id)?.timer);
  latest.set(query.id, query);
}

function post(query) {
  replaceLatest(query);
  query.timer = null;
  sent.set(++count, query);
  send({ ...query.message, number: count });
}

function postLater(query) {
  replaceLatest(query);
  // A slow browser reports movements only with its next frame, and would otherwise seem to rest between every two.
  query.timer = setTimeout(() => requestAnimationFrame(() => latest.get(query.id) === query && hurry(query.id)), LULL);
}

function hurry(id) {
  if (latest.get(id)?.timer) post(latest.get(id));
}

function finish(id) {
  clearTimeout(latest.get(id)?.timer);
  latest.delete(id);
  setAwaited(id, false);
}

const isAhead = (query) => query.after >= shownVersion();

function isWanted(query, version) {
  const isOutOfDate = version < shownVersion() || version <= query.after;
  const isOvertaken = (latest.get(query.id) ?? query) !== query;
  return !isOutOfDate && (query.isUsefulLate || !isOvertaken);
}

function askAgain(query) {
  if (latest.get(query.id) !== query) hurry(query.id);
  else if (isAhead(query)) finish(query.id);
  else post(query);
}

battle.addEventListener("htmx:ws:before:message:incoming", (event) => {
  const [, number, version] = /^<!--reply (\d+) (\d+)-->/.exec(event.detail.message.data)?.map(Number) ?? [];
  answered = sent.get(number);
  if (!number) return;
  // Replies come in order, and the server skips a preview that a later one has overtaken.
  for (const earlier of sent.keys()) if (earlier <= number) sent.delete(earlier);
  if (answered && isWanted(answered, version)) return;
  event.preventDefault();
  if (answered) askAgain(answered);
});

onUpdate((changed) => {
  if (answered) (latest.get(answered.id) === answered ? finish : hurry)(answered.id);
  if (!changed.has("refusal")) return;
  // A refusal may be the reply to anything.
  for (const query of [...latest.values()]) (isAhead(query) ? forget : query.timer ? hurry : finish)(query.id);
});

// Replies are lost with the socket.
battle.addEventListener("htmx:ws:close", () => {
  for (const id of [...latest.keys()]) finish(id);
  sent.clear();
});
