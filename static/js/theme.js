// The theme that this browser has chosen. A classic script in the head, so that it runs before the first paint.

{
  const KEY = "theme";
  const root = document.documentElement;

  function show(theme) {
    root.dataset.theme = theme ?? "system";
    for (const choice of document.querySelectorAll(".themes input")) choice.checked = choice.value === root.dataset.theme;
  }

  function recall() {
    try {
      show(localStorage.getItem(KEY));
    } catch {
      show(root.dataset.theme); // storage is forbidden, so a choice lasts for one page
    }
  }

  recall();
  // Once the switch exists, on coming back by the Back button, and when another tab chooses.
  for (const type of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(type, recall);

  addEventListener("change", ({ target }) => {
    if (!target.matches(".themes input")) return;
    show(target.value);
    try {
      localStorage.setItem(KEY, target.value);
    } catch {}
  });
}
