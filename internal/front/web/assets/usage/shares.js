// Charts of the parts of a whole: a ring, ranked bars and a meter.

import { el, svg } from "../dom.js";
import { percent } from "../format.js";
import { withTooltip } from "../tooltip.js";
import { keyed } from "./data.js";

/**
 * A ring whose legend states every value, so that nothing needs a pointer.
 * @param {{ name: string, colour: number, value: number | null, text: string }[]} parts null is unknown
 * @param {string} figure stands in the middle
 * @param {string} caption
 */
export function ring(parts, figure, caption) {
  const whole = parts.reduce((sum, part) => sum + (part.value ?? 0), 0) || 1;
  let start = 0;
  const arcs = parts.map(({ name, colour, value, text }) => {
    const share = (value ?? 0) / whole;
    const dashes = { pathLength: 1, "stroke-dasharray": `${share} 1`, "stroke-dashoffset": -start };
    start += share;
    const arc = svg("circle", { r: 43, "data-colour": colour, ...dashes });
    return withTooltip(arc, () => el("div", { class: "reading" }, keyed(name, colour), text));
  });
  const legend = parts.map(({ name, colour, value, text }) =>
    el(
      "li",
      {},
      keyed(name, colour),
      el("span", { class: "numeric" }, text),
      el("span", { class: "numeric muted" }, value !== null && percent(value / whole)),
    ),
  );
  const picture = svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" }, arcs);
  const middle = el("p", {}, el("strong", {}, figure), el("span", { class: "muted" }, caption));
  return el("div", { class: "ring" }, el("div", { class: "dial" }, picture, middle), el("ul", {}, legend));
}

/**
 * Bars against the longest one, with details on hover and focus.
 * @param {string} list is unique on the page
 * @param {{ key: string, name: string, value: number, text: string, details: string[], href?: string }[]} rows
 */
export function bars(list, rows) {
  const longest = Math.max(...rows.map((row) => row.value)) || 1;
  const items = rows.map(({ key, name, value, text, details, href }) => {
    const row = el(
      href ? "a" : "div",
      {
        class: "bar",
        id: `${list}-${encodeURIComponent(key)}`,
        href,
        tabindex: 0,
        "aria-describedby": "tooltip",
      },
      el("span", { class: "name" }, name),
      meter(value / longest),
      el("span", { class: "numeric" }, text),
    );
    const tip = () => [el("strong", {}, name), ...details.map((line) => el("div", {}, line))];
    return el("li", {}, withTooltip(row, tip));
  });
  return el("ul", { class: "bars" }, items);
}

/** @param {number} share from 0 to 1 */
export function meter(share) {
  const level = el("span", { class: "level" });
  level.style.width = `${share * 100}%`;
  return el("span", { class: "share-meter", "aria-hidden": "true" }, level);
}
