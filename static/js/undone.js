// Strikes out the entries of the log that an undo or a rewind has taken back.

import { all, find } from "./page.js";

const log = find("#log");

function strikeOut() {
  for (const note of all("[data-takes-back]", log)) {
    let entry = note;
    for (let left = Number(note.dataset.takesBack); left && (entry = entry.previousElementSibling); left--) {
      entry.classList.toggle("undone", entry.matches(".entry:not([data-takes-back])"));
    }
  }
}

// Entries come from the socket, and earlier ones from a button.
new MutationObserver(strikeOut).observe(log, { childList: true });
strikeOut();
