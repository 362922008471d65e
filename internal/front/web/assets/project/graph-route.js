// The way an arrow takes between rows of boxes.

const headLength = 8;
const clearance = 10;

/** @param {HTMLElement} box */
export const middle = (box) => box.offsetLeft + box.offsetWidth / 2;

/**
 * The `d` of an SVG path. It goes through the gaps of the rows between: behind a box, it would seem to start there.
 * @param {HTMLElement[][]} rows
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
export function route(rows, from, to) {
  const first = rows.findIndex((row) => row.includes(from));
  const last = rows.findIndex((row) => row.includes(to));
  const down = last > first;
  // Two boxes may point at each other, so arrows that go back run beside those that go on.
  const aside = down || (first === last && to.offsetLeft > from.offsetLeft) ? 0 : 14;
  const [x1, x2] = [port(from, to) + aside, port(to, from) + aside];
  const y1 = from.offsetTop + (down ? from.offsetHeight : 0);
  const y2 = last >= first ? to.offsetTop - headLength : to.offsetTop + to.offsetHeight + headLength;
  if (first === last) {
    const top = Math.min(y1, y2) - 22 - aside / 2;
    return `M${x1},${y1} C${x1},${top} ${x2},${top} ${x2},${y2}`;
  }

  let [path, x, y] = [`M${x1},${y1}`, x1, y1];
  const bendTo = (/** @type {number} */ nextX, /** @type {number} */ nextY) => {
    path += ` C${x},${(y + nextY) / 2} ${nextX},${(y + nextY) / 2} ${nextX},${nextY}`;
    [x, y] = [nextX, nextY];
  };
  const between = down ? rows.slice(first + 1, last) : rows.slice(last + 1, first).reverse();
  for (const [i, row] of between.entries()) {
    const top = Math.min(...row.map((box) => box.offsetTop));
    const bottom = Math.max(...row.map((box) => box.offsetTop + box.offsetHeight));
    bendTo(gapNear(row, x + (x2 - x) / (between.length - i + 1)), down ? top : bottom);
    bendTo(x, down ? bottom : top);
  }
  bendTo(x2, y2);
  return path;
}

/** Where an arrow meets a box: off centre towards the other end, so that arrows fan out. @param {HTMLElement} box @param {HTMLElement} other */
function port(box, other) {
  return middle(box) + Math.tanh((middle(other) - middle(box)) / 350) * (box.offsetWidth / 2 - 18);
}

/** The place nearest to x that is clear of a row's boxes. @param {HTMLElement[]} row @param {number} x */
function gapNear(row, x) {
  const box = row.find((b) => Math.abs(middle(b) - x) < b.offsetWidth / 2 + clearance);
  return box ? middle(box) + (x < middle(box) ? -1 : 1) * (box.offsetWidth / 2 + clearance) : x;
}
