// Tells whether a redraw that nobody asked for would get in the reader's way.

/**
 * @param {HTMLElement} shown
 * @param {HTMLElement} next what would replace it
 */
export function wouldDisturb(shown, next) {
  // A click needs the same element under the press and the release.
  if (document.body.matches(":active")) return true;
  const selection = getSelection();
  if (selection && !selection.isCollapsed && selection.getRangeAt(0).intersectsNode(shown)) return true;
  return attending(shown) && rows(shown) !== rows(next);
}

/** Whether someone may be reading a row, or about to click one. @param {HTMLElement} content */
function attending(content) {
  if (!content.querySelector("table")) return false;
  // A finger gives no warning.
  if (scrollY > 0 || matchMedia("(pointer: coarse)").matches) return true;
  return content.querySelector(":is(.scroll, .bars):is(:hover, :focus-within)") !== null;
}

/** Names, in order, whatever takes up a line. Figures may change without moving anything. @param {Element} content */
function rows(content) {
  const lines = content.querySelectorAll(".notice, .bar, td:first-child, td .keyed");
  return [...lines].map((line) => (line.matches(".notice") ? "notice" : line.id || name(line))).join("\n");
}

/** A conversation goes by its session, since the label of its button changes. @param {Element} cell */
const name = (cell) => (cell.querySelector(".session") ?? cell).textContent;
