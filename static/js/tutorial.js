// Shows the hint for the open question. It counts as read once it is dismissed, or the question has gone.

import { all, field, find, on } from "./page.js";
import { onUpdate } from "./socket.js";

const tutorial = find("#tutorial");

function retire(hint) {
  hint.hidden = true;
  delete hint.dataset.hint;
  hint.dispatchEvent(new Event("read"));
}

function showHint() {
  const kind = find("#question [data-kind]")?.dataset.kind;
  for (const hint of all("[data-hint]", tutorial)) {
    if (hint.dataset.hint === kind) hint.hidden = false;
    else if (!hint.hidden) retire(hint);
  }
}

on("click", "#tutorial [data-dismiss]", (button) => {
  retire(button.form);
  field.focus();
});
tutorial.addEventListener("htmx:after:settle", showHint);
onUpdate(showHint);
showHint();
