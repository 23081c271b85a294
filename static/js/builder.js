// What the builder does without asking the server: finding an entry, and keeping the player's place.

const builder = document.getElementById("builder");
const picker = document.getElementById("picker");
const unsaved = document.getElementById("unsaved");

document.getElementById("find")?.addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  for (const entry of picker.querySelectorAll(".group .entry")) {
    entry.hidden = !entry.textContent.toLowerCase().includes(wanted);
  }
});

// On a narrow screen the picker is a sheet over the list.
builder.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-picker], .entry");
  if (button) picker.classList.toggle("open", button.dataset.picker === "open");
});

builder.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());

// A shelf that the player has opened stays open as the page is redrawn.
htmx.config.morphIgnore.push("open");

let shown = null;
document.addEventListener("htmx:after:settle", () => {
  const editor = document.getElementById("editor");
  if (shown !== editor.firstElementChild.id) editor.scrollTop = 0;
  shown = editor.firstElementChild.id;
  builder.querySelector(".unit[aria-current]")?.scrollIntoView({ block: "nearest" });
  // A number that was refused goes back to what is saved, even under the cursor.
  if (document.getElementById("refusal")) {
    for (const input of editor.querySelectorAll("input")) input.value = input.defaultValue;
  }
});

// An error page, or the login page once a session has ended, must not take the workbench's place.
document.addEventListener("htmx:before:response", (event) => {
  const { ok, redirected } = event.detail.ctx.response.raw;
  unsaved.hidden = ok && !redirected;
  if (!unsaved.hidden) event.preventDefault();
});
document.addEventListener("htmx:error", () => (unsaved.hidden = false));
