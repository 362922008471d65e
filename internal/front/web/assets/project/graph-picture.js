// The graph's boxes, in the rows that the server chose. They are plain links, so they wrap and take the focus.

import { el } from "../dom.js";
import { count, plural } from "../format.js";
import { badge, empty } from "../widgets.js";
import { arrowLayer } from "./graph-arrows.js";
import { middle } from "./graph-route.js";
import { rest } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/**
 * @typedef {object} Box
 * @property {string} path with a slash at its end for a folder
 * @property {string} name
 * @property {number} files
 * @property {boolean} [selected]
 * @property {number} [affected]
 * @property {number} [distance]
 * @property {number} [cyclic]
 * @property {number} [violations]
 */
/** @typedef {import("./parts.js").Capped<Box & { touches: string[] }>} OuterBoxes */
/**
 * @typedef {object} Drawing
 * @property {Box[][]} rows
 * @property {import("./graph-arrows.js").Arrow[]} arrows
 * @property {OuterBoxes} used_by
 * @property {OuterBoxes} uses
 */

/** A link that opens a folder or selects a file. @param {Page} page @param {Box} box @param {string} [idPrefix] */
export function boxLink(page, box, idPrefix = "box") {
  const { path, name, files, selected, affected, distance = 0, cyclic, violations } = box;
  const isFolder = path.endsWith("/");
  const marks = [
    isFolder && el("span", { class: "muted" }, plural(files, "file")),
    affected &&
      el(
        "span",
        { class: "badge blast" },
        isFolder ? `${count(affected)} affected` : `${plural(distance, "step")} away`,
      ),
    cyclic && badge(isFolder ? `${count(cyclic)} in cycles` : "cycle", "warn"),
    violations && badge(plural(violations, "violation"), "bad"),
  ].filter(Boolean);
  return el(
    "a",
    {
      id: `${idPrefix}-${path}`,
      class: "graph-box",
      href: page.href(isFolder ? { folder: path.slice(0, -1) } : { folder: null, file: path }),
      "data-path": path,
      "data-folder": isFolder,
      "data-affected": Boolean(affected),
      "aria-current": selected && "true",
    },
    el(
      "span",
      { class: "graph-name" },
      name.split(/(?=[._])|(?<=[-/])/).flatMap((part) => [part, el("wbr")]),
    ),
    marks.length > 0 && el("span", { class: "graph-marks" }, marks),
  );
}

/** @param {Page} page @param {Drawing} drawing */
export function picture(page, { rows, arrows, used_by, uses }) {
  const links = rows.map((row) => row.map((box) => boxLink(page, box)));
  const canvas = el(
    "div",
    { class: "graph-canvas", onkeydown: (event) => moveFocus(links, event) },
    links.map((row) => el("div", { class: "graph-row" }, row)),
  );
  const layer = arrowLayer(canvas, links, arrows, page.signal);
  const nothing = empty("Nothing here imports its neighbours", "Open a folder or choose a file below.");
  const whole = el(
    "div",
    { class: "graph-picture" },
    outerBand(page, "Used by", used_by),
    rows.length > 0 ? canvas : nothing,
    outerBand(page, "Uses", uses),
  );

  const pairs = [
    ...arrows.map(({ from, to }) => [from, to]),
    ...[...used_by.rows, ...uses.rows].flatMap(({ path, touches }) => touches.map((inner) => [path, inner])),
  ];
  const highlight = (/** @type {EventTarget | null} */ target) => {
    const path = target instanceof Element ? target.closest("a")?.dataset.path : undefined;
    const near = new Set([path, ...pairs.filter((pair) => path && pair.includes(path)).flat()]);
    for (const link of whole.querySelectorAll("a")) {
      link.classList.toggle("faded", path !== undefined && !near.has(link.dataset.path));
    }
    layer.highlight(path);
  };
  // A box that has just been selected is under the pointer, and must not hide its own blast radius.
  whole.addEventListener("pointermove", (event) => highlight(event.target));
  whole.addEventListener("pointerleave", () => highlight(null));
  whole.addEventListener("focusin", (event) => event.relatedTarget && highlight(event.target));
  whole.addEventListener("focusout", () => highlight(null));
  return whole;
}

/** @param {Page} page @param {string} title @param {OuterBoxes} boxes */
function outerBand(page, title, boxes) {
  if (boxes.total === 0) return null;
  return el(
    "div",
    { class: "graph-chips graph-outside", role: "group", "aria-label": `${title}, outside this folder` },
    el("span", { class: "muted" }, title),
    boxes.rows.map((box) => boxLink(page, { ...box, name: box.path }, title.replace(" ", "-"))),
    rest(page, boxes),
  );
}

/** Arrow keys go along a row, or to the nearest box of the next. @param {HTMLElement[][]} rows @param {KeyboardEvent} event */
function moveFocus(rows, event) {
  const here = event.target;
  if (!(here instanceof HTMLElement) || event.altKey || event.metaKey) return;
  const at = rows.findIndex((row) => row.includes(here));
  const column = rows[at]?.indexOf(here) ?? 0;
  const distance = (/** @type {HTMLElement} */ box) => Math.abs(middle(box) - middle(here));
  const nearest = (/** @type {number} */ row) => rows[row]?.toSorted((a, b) => distance(a) - distance(b))[0];
  const next = {
    ArrowLeft: rows[at]?.[column - 1],
    ArrowRight: rows[at]?.[column + 1],
    ArrowUp: nearest(at - 1),
    ArrowDown: nearest(at + 1),
  }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
