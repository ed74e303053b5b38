// Loads the page's modules, and offers another try if one of them is missing or does not fit the others.

document.getElementById("retry")?.addEventListener("click", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  location.reload();
});

import("./main.js").catch(() => {
  document.body.dataset.mode = "failed";
  document.getElementById("loading-text")?.replaceChildren("A part of the page could not be loaded.");
});
