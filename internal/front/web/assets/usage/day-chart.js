// Stacked columns over the days of a period. They are HTML, so they fit any width with text at its true size.

import { el } from "../dom.js";
import { day } from "../format.js";
import { withTooltip } from "../tooltip.js";
import { keyed } from "./data.js";

/** @typedef {import("./data.js").Data} Data */
/** @typedef {Data["daily_by_model"]} Rows */
/**
 * @typedef {object} Chart
 * @property {string} label
 * @property {{ name: string, colour: number }[]} series
 * @property {(rows: Rows, name: string) => { value: number, text: string } | undefined} measure
 *   one series in the rows of one column, or nothing if it has no part in them
 * @property {(rows: Rows) => string} total
 * @property {(value: number) => string} tick
 */

const dayMilliseconds = 86_400_000;
const maxColumns = 100;
const maxLabels = 8;

/**
 * @param {Data} data
 * @param {Chart} chart
 */
export function dayChart(data, chart) {
  const stacks = spans(data).map((span) => {
    const parts = chart.series.flatMap((series) => {
      const part = chart.measure(span.rows, series.name);
      return part ? [{ ...series, ...part }] : [];
    });
    return { ...span, parts, value: parts.reduce((sum, part) => sum + part.value, 0) };
  });
  const ticks = axis(Math.max(...stacks.map((stack) => stack.value)));
  const top = ticks.at(-1) ?? 1;
  const labelEvery = Math.ceil(stacks.length / maxLabels);

  const columns = stacks.map(({ first, title, rows, parts }, i) => {
    const total = rows.length > 0 ? chart.total(rows) : "no usage";
    const fromEnd = (stacks.length - 1 - i) / labelEvery;
    const column = el(
      "div",
      {
        class: "column",
        id: `day-${first}`,
        role: "img",
        tabindex: fromEnd === 0 ? 0 : -1,
        "aria-label": [`${title}: ${total}`, ...parts.map((part) => `${part.name} ${part.text}`)].join(", "),
      },
      parts.map((part) => block(part.colour, part.value / top)),
      Number.isInteger(fromEnd) && el("span", { class: fromEnd % 2 ? "date minor" : "date" }, day(first)),
    );
    return withTooltip(column, () => [
      el("div", { class: "reading total" }, el("span", {}, title), total),
      ...parts
        .toReversed()
        .map((part) => el("div", { class: "reading" }, keyed(part.name, part.colour), part.text)),
    ]);
  });

  return el(
    "div",
    { class: "day-chart" },
    el(
      "div",
      { class: "axis", "aria-hidden": "true" },
      ticks.map((tick) => el("div", {}, el("span", {}, chart.tick(tick)))),
    ),
    plot(`${chart.label}. The arrow keys move between days.`, columns),
    el(
      "div",
      { class: "legend" },
      chart.series.map(({ name, colour }) => keyed(name, colour)),
    ),
  );
}

/**
 * @param {number} colour
 * @param {number} share
 */
function block(colour, share) {
  const element = el("i", { "data-colour": colour });
  element.style.height = `${share * 100}%`;
  return element;
}

/**
 * The columns are one tab stop, and keys move within it.
 * @param {string} label
 * @param {HTMLElement[]} columns
 */
function plot(label, columns) {
  const onfocusin = (/** @type {FocusEvent} */ event) => {
    for (const column of columns) column.tabIndex = column === event.target ? 0 : -1;
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const at = columns.findIndex((column) => column.tabIndex === 0);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: columns.length - 1 }[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    columns[to]?.focus();
  };
  return el("div", { class: "plot", role: "group", "aria-label": label, onfocusin, onkeydown }, columns);
}

/** Round values from zero to at least max. @param {number} max */
function axis(max) {
  const least = (max || 4) / 4;
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((factor) => unit * factor >= least) ?? 10);
  return Array.from({ length: Math.ceil((max || 4) / step) + 1 }, (_, i) => i * step);
}

/**
 * Cuts the period into days, or into whole weeks when it is long. Idle days keep their place.
 * Dates are the server's, so they are counted as written, whatever the browser's zone.
 * @param {Data} data
 */
function spans({ from, generated_at: now, daily_by_model: rows }) {
  const number = (/** @type {string} */ time) => Date.parse(time.slice(0, 10)) / dayMilliseconds;
  const date = (/** @type {number} */ n) => new Date(n * dayMilliseconds).toISOString().slice(0, 10);
  const start = number(from ?? now);
  const end = Math.max(number(now), number(rows.at(-1)?.day ?? now));
  const days = end - start + 1;
  const width = days <= maxColumns ? 1 : 7 * Math.ceil(days / 7 / maxColumns);
  return Array.from({ length: Math.ceil(days / width) }, (_, i) => {
    const first = date(start + i * width);
    const last = date(Math.min(start + (i + 1) * width - 1, end));
    const title = first === last ? day(first) : `${day(first)} to ${day(last)}`;
    return { first, title, rows: rows.filter((row) => row.day >= first && row.day <= last) };
  });
}
