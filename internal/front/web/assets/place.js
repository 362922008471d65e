// Keeps where the reader was in each history entry, so that Back and Forward return there.

/** @typedef {{ top: number, panes: [string, number, number][], folds: [string, boolean][] }} Place */

history.scrollRestoration = "manual";

/** Stores the scroll positions of the window and of each `.pane`, and which `details` with an id are open. */
export function savePlace() {
  // A page that is still being drawn has no place yet.
  if (document.querySelector("#page[aria-busy]")) return;
  /** @type {Place} */
  const place = {
    top: scrollY,
    panes: [...document.querySelectorAll(".pane[id]")].map((pane) => [
      pane.id,
      pane.scrollLeft,
      pane.scrollTop,
    ]),
    folds: [...document.querySelectorAll("details[id]")].map((fold) => [fold.id, fold.hasAttribute("open")]),
  };
  history.replaceState(place, "");
}

/** @param {Place} place */
export function returnTo({ top, panes, folds }) {
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  for (const [id, x, y] of panes) document.getElementById(id)?.scrollTo(x, y);
  scrollTo(0, top);
}

// Back gives no warning, so the place is kept up to date. Browsers limit how often history may be written.
let timer = 0;
const saveSoon = () => {
  clearTimeout(timer);
  timer = window.setTimeout(savePlace, 150);
};
addEventListener("scroll", saveSoon, true);
addEventListener("toggle", saveSoon, true);
