// Small pieces that the project pages share.

import { el } from "../dom.js";
import { count } from "../format.js";
import { errorNotice, notice } from "../widgets.js";

/** @typedef {import("../app.js").Page} Page */
/**
 * The first rows of a list, and the length of the whole.
 * @template Row
 * @typedef {{ total: number, rows: Row[] }} Capped
 */

/**
 * A link to a file in the graph, with its folder dimmed.
 * @param {Page} page
 * @param {string} path
 * @param {number} [line]
 */
export function fileLink(page, path, line) {
  const cut = path.lastIndexOf("/") + 1;
  return el(
    "a",
    { class: "file-link mono", href: page.href({ tab: "graph", folder: null, file: path }) },
    el("span", {}, path.slice(0, cut)),
    path.slice(cut),
    line ? el("span", {}, `:${line}`) : null,
  );
}

/** Counts what a list leaves out. @param {Capped<unknown>} list */
export function rest({ total, rows }) {
  return total > rows.length && el("p", { class: "muted" }, `and ${count(total - rows.length)} more`);
}

/** @param {{ notices?: string[] }} result */
export const notices = (result) => (result.notices ?? []).map((text) => notice(text));

/** Shown only if the wait is long enough to notice. @param {string} text */
export const working = (text) => el("p", { class: "working muted", role: "status" }, text);

/**
 * A button that gives way to the next page of a list.
 * @param {() => Promise<(HTMLElement | false)[]>} load
 */
export function moreButton(load) {
  const button = el("button", { type: "button", class: "show-more" }, "Show more");
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      const rows = (await load()).filter((row) => row !== false);
      button.replaceWith(...rows);
      rows[0]?.querySelector("a")?.focus();
    } catch (error) {
      button.replaceWith(errorNotice(error));
    }
  });
  return button;
}
