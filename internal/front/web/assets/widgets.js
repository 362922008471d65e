// The pieces that pages are made of. widgets.css gives them their look.

import { el } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * A titled panel. Put several in `el("div", { class: "columns" })` to set them side by side.
 * @param {string | { title: string, note?: Child, action?: Child }} heading
 * @param {...Child} content
 */
export function card(heading, ...content) {
  const { title, note, action } = typeof heading === "string" ? { title: heading } : heading;
  const text = el("div", {}, el("h2", {}, title), note && el("p", { class: "muted" }, note));
  return el("section", { class: "card", "aria-label": title }, el("header", {}, text, action), ...content);
}

/**
 * A row of headline figures.
 * @param {{ label: string, value: Child, note?: Child }[]} figures
 */
export function stats(figures) {
  const items = figures.map(({ label, value, note }) =>
    el(
      "div",
      {},
      el("dt", {}, label),
      el("dd", { class: "figure" }, value),
      note && el("dd", { class: "muted" }, note),
    ),
  );
  return el("dl", { class: "stats" }, items);
}

/**
 * @template Row
 * @typedef {object} Column
 * @property {Child} title
 * @property {(row: Row) => Child} cell
 * @property {boolean} [numeric] aligns the column to the right
 * @property {"ascending" | "descending"} [sorted]
 */

/**
 * A table that scrolls sideways when it is too wide.
 * @template Row
 * @param {string} label names it for screen readers, and is unique on the page
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
export function table(label, columns, rows) {
  const head = columns.map(({ title, numeric, sorted }) =>
    el("th", { scope: "col", class: numeric && "numeric", "aria-sort": sorted }, title),
  );
  const cells = (/** @type {Row} */ row) =>
    columns.map(({ cell, numeric }) => el("td", { class: numeric && "numeric" }, cell(row)));
  const body = rows.map((row) => el("tr", {}, cells(row)));
  return el(
    "div",
    { class: "scroll", id: `table-${label.replaceAll(" ", "-")}`, tabindex: 0 },
    el("table", { "aria-label": label }, el("thead", {}, el("tr", {}, head)), el("tbody", {}, body)),
  );
}

/**
 * Stands in for missing content, and says what to do about it.
 * @param {string} title
 * @param {...Child} advice
 */
export function empty(title, ...advice) {
  return el("div", { class: "empty" }, el("h2", {}, title), el("p", {}, ...advice));
}

/**
 * @param {Child} text
 * @param {"good" | "warn" | "bad"} [tone]
 */
export function badge(text, tone) {
  return el("span", { class: "badge", "data-tone": tone }, text);
}

/** A caveat about what the page shows. @param {...Child} text */
export function notice(...text) {
  return el("p", { class: "notice", "data-tone": "warn" }, ...text);
}

/** @param {unknown} error */
export function errorNotice(error) {
  const message = error instanceof Error ? error.message : String(error);
  return el("p", { class: "notice", "data-tone": "bad", role: "alert" }, message);
}

/**
 * Joined buttons of which one is pressed.
 * @param {string} label is unique on the page
 * @param {Record<string, string>} options the text of each value
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function segmented(label, options, chosen, choose) {
  const buttons = Object.entries(options).map(([value, text]) => {
    const id = `${label.replaceAll(" ", "-")}-${value}`;
    const pressed = String(value === chosen);
    return el("button", { id, type: "button", "aria-pressed": pressed, onclick: () => choose(value) }, text);
  });
  return el("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
}
