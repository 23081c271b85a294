// Talking to the server through hx-ws, which reconnects by itself and swaps in whatever arrives.

import { battle, find } from "./page.js";

const CONNECTION = { live: "Live", lost: "Reconnecting", closed: "Disconnected: reload" };

const outbox = find("#outbox");
const listeners = [];
const awaited = new Set(["version"]); // the elements in which a reply is still to come
let swapped = new Set();

export const isAwaiting = (id) => awaited.has(id);

/** The listener gets the ids of the elements that a message has changed. */
export const onUpdate = (listener) => listeners.push(listener);

/** Sends a message whose reply will change the element with this id. */
export function request(id, message) {
  awaited.add(id);
  showBusy();
  outbox.setAttribute("hx-vals", JSON.stringify(message));
  outbox.dispatchEvent(new Event("dispatch"));
}

export const give = (order) => command({ action: "order", order: JSON.stringify(order) });

/** Anything that moves the battle on from the version that is shown. */
export function command(message) {
  if (isAwaiting("version")) return;
  find("#refusal").replaceChildren();
  const version = Number(find("#version").textContent);
  request("version", { ...message, version });
}

export const concede = (side) => request("version", { action: "concede", side });

function showBusy() {
  battle.setAttribute("aria-busy", awaited.size > 0);
}

function showConnection(state) {
  battle.dataset.connection = state;
  find("#connection").textContent = CONNECTION[state];
}

battle.addEventListener("htmx:after:settle", (event) => swapped.add(event.target.id));

/** Tells the listeners what has been swapped in since they last heard. A replay, which has no socket, calls it too. */
export function announce() {
  const changed = swapped;
  swapped = new Set();
  // A refusal may be the reply to anything.
  for (const id of changed.has("refusal") ? awaited : changed) awaited.delete(id);
  for (const listener of listeners) listener(changed);
}

battle.addEventListener("htmx:ws:after:message:incoming", () => {
  showConnection("live");
  announce();
  showBusy();
});

battle.addEventListener("htmx:ws:close", ({ detail: { connection, code } }) => {
  showConnection(connection.config.reconnectCodes.includes(code) ? "lost" : "closed");
  // Replies are lost with the socket, and a new socket begins with the whole scene.
  awaited.clear();
  awaited.add("version");
  showBusy();
});
