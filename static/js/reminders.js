// "Your move" in the tab's title and as a notification.

import { find, on } from "./page.js";
import { onUpdate } from "./socket.js";
import "./summary.js";

const title = document.title;
const button = find("#notify"); // only a player has one

let called = "";
let notifier = null; // the service worker's registration, once it can be used

const canNotify = () => "Notification" in window && "serviceWorker" in navigator;
const isNotifying = () => canNotify() && Notification.permission === "granted" && localStorage.notify === "yes";

function call() {
  const now = find("#proposal [data-awaited]") ? "A proposal" : find("#banner .yours") ? "Your move" : "";
  document.title = now ? `● ${now} · ${title}` : title;
  if (now === called) return;
  called = now;
  if (isNotifying()) notify().catch(console.warn); // the title and e-mail remain
}

async function startNotifier() {
  const registration = await navigator.serviceWorker.register(button.dataset.worker);
  const worker = registration.installing ?? registration.waiting;
  // `serviceWorker.ready` waits for one that controls the page, which this never does.
  while (!registration.active && worker.state !== "redundant") {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

async function notify() {
  const registration = await (notifier ??= startNotifier());
  const tag = location.pathname;
  for (const stale of await registration.getNotifications({ tag })) stale.close();
  if (called && !document.hasFocus()) await registration.showNotification(called, { body: title, tag, data: location.href });
}

function label() {
  const blocked = Notification.permission === "denied";
  Object.assign(button, { hidden: false, disabled: blocked });
  button.textContent = isNotifying() ? "Stop notifying me" : "Notify me when it is my move";
  if (blocked) button.textContent = "Your browser blocks notifications";
}

on("click", "#notify", async () => {
  localStorage.notify = !isNotifying() && (await Notification.requestPermission()) === "granted" ? "yes" : "no";
  if (isNotifying()) notifier ??= startNotifier();
  label();
});

if (button) {
  if (canNotify()) label();
  call();
  onUpdate(call);
}
