// Opens a rule in a panel over the page, in place of the reference's own tab.

import { find, on } from "./page.js";
import { read } from "./requests.js";

const panel = find("#rule");

on("click", `a[href^="${panel.dataset.rules}#"]:not(.reference-id)`, async (link, event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const response = await read(`${panel.dataset.rules}${link.hash.slice(1)}/`);
  if (!response) return;
  find(".reference-book", panel).innerHTML = await response.text();
  find(".reference-id", panel).target = "rules";
  panel.togglePopover(true);
});
