// The arrows of the graph, drawn behind the boxes wherever the browser has put them.

import { fill, svg } from "../dom.js";
import { route } from "./graph-route.js";

/**
 * @typedef {object} Arrow
 * @property {string} from
 * @property {string} to
 * @property {number} weight
 * @property {boolean} [main]
 * @property {number} [blast]
 * @property {boolean} [cycle]
 * @property {boolean} [violation]
 */

const kinds = /** @type {const} */ (["violation", "cycle", "blast"]);

/**
 * Adds the arrows to canvas and keeps them on their boxes. `highlight` shows all those of one box, and no others.
 * @param {HTMLElement} canvas
 * @param {HTMLElement[][]} rows
 * @param {Arrow[]} arrows
 * @param {AbortSignal} signal
 */
export function arrowLayer(canvas, rows, arrows, signal) {
  const boxAt = new Map(rows.flat().map((box) => [box.dataset.path, box]));
  const lines = svg("g");
  const heads = [...kinds, "plain", "near"].map(arrowHead);
  canvas.prepend(svg("svg", { "aria-hidden": "true" }, svg("defs", {}, heads), lines));
  /** @type {string | undefined} */
  let highlighted;

  const draw = () => {
    const own = arrows.filter(({ from, to }) => from === highlighted || to === highlighted);
    const usual = arrows.filter((arrow) => arrow.main);
    const paths = (own.length > 0 ? own : usual).map((arrow) => {
      const [from, to] = [boxAt.get(arrow.from), boxAt.get(arrow.to)];
      const kind = kinds.find((name) => arrow[name]) ?? (own.length > 0 ? "near" : "plain");
      return svg("path", {
        d: from && to && route(rows, from, to),
        "data-kind": kind,
        "data-from": arrow.from,
        "data-to": arrow.to,
        "stroke-width": Math.min(3, 1.2 + Math.log10(arrow.weight) / 2),
        "marker-end": `url(#head-${kind})`,
      });
    });
    fill(lines, paths);
  };
  const observer = new ResizeObserver(draw);
  observer.observe(canvas);
  signal.addEventListener("abort", () => observer.disconnect());
  return {
    highlight(/** @type {string | undefined} */ path) {
      if (path === highlighted) return;
      highlighted = path;
      draw();
    },
  };
}

/** @param {string} kind */
function arrowHead(kind) {
  const size = { markerWidth: 8, markerHeight: 8, markerUnits: "userSpaceOnUse", refX: 1, refY: 4 };
  return svg(
    "marker",
    { id: `head-${kind}`, "data-kind": kind, orient: "auto", ...size },
    svg("polygon", { points: "0,0.5 8,4 0,7.5" }),
  );
}
