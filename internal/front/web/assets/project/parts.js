// Small pieces that the project pages share.

import { el } from "../dom.js";
import { count } from "../format.js";
import { badge, empty, errorNotice, notice } from "../widgets.js";
import { forPerson } from "./call.js";

/** @typedef {import("../app.js").Page} Page */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{ path: string, line: number, symbol?: string }} Place */
/**
 * The first rows of a list, and the length of the whole.
 * @template Row
 * @typedef {{ total: number, rows: Row[] }} Capped
 */

/**
 * The address of a file at a line, or of a folder.
 * @param {Page} page
 * @param {string} file
 * @param {number} [line]
 * @param {string} [name] a name on that line, to follow to its definition
 */
export function codeHref(page, file, line, name) {
  return page.href({ tab: "code", file, line: line ? String(line) : null, name: name ?? null });
}

/**
 * A path with its folder dimmed, as a link that opens the file unless it is given another address.
 * @param {Page} page
 * @param {string} path
 * @param {number} [line]
 */
export function fileLink(page, path, line, href = codeHref(page, path, line)) {
  const cut = path.lastIndexOf("/", path.length - 2) + 1;
  return el(
    "a",
    { class: "file-link mono", href, title: path },
    el("span", {}, el("bdi", {}, path.slice(0, cut))),
    path.slice(cut),
    line ? el("span", {}, `:${line}`) : null,
  );
}

/** A list item for a line of code and the definition there. @param {Page} page @param {Place} place @param {...Child} more */
export function placeItem(page, { path, line, symbol }, ...more) {
  return el("li", {}, symbol && el("strong", {}, symbol), fileLink(page, path, line), ...more);
}

/** Leads to what a list leaves out. @param {Page} page @param {Capped<unknown>} list */
export function rest(page, { total, rows }) {
  const link = el("a", { href: page.href({ all: "1" }) }, `Show all ${count(total)}`);
  return total > rows.length && el("p", { class: "muted" }, link);
}

/**
 * A list that folds under its title and length.
 * @param {string} title is unique on the page
 * @param {HTMLElement[]} items
 * @param {boolean} open
 */
export function fold(title, items, open) {
  return (
    items.length > 0 &&
    el(
      "details",
      { id: `fold-${title.replaceAll(" ", "-")}`, class: "fold", open },
      el("summary", {}, title, " ", badge(count(items.length))),
      el("ul", { class: "places" }, items),
    )
  );
}

/** @param {...Child} text */
export const muted = (...text) => el("p", { class: "muted" }, ...text);

/** @param {{ notices?: string[] }} result */
export const notices = (result) => (result.notices ?? []).map((text) => notice(forPerson(text)));

/** @param {Page} page */
export function noFiles(page) {
  const health = el("a", { href: page.href({ tab: "health" }) }, "Health");
  return empty("No file is indexed", "Add some source files, or see what was skipped under ", health, ".");
}

/** Shown only if the wait is long enough to notice. @param {string} text */
export const working = (text) => el("p", { class: "working muted", role: "status" }, text);

/**
 * A form of one field, whose value is a key of the URL.
 * @param {Page} page
 * @param {{ key: string, label: string, placeholder: string, button: string }} field
 */
export function fieldForm(page, { key, label, placeholder, button }) {
  const value = page.params.get(key);
  const id = `field-${key}`;
  const input = el("input", { id, value, placeholder, "aria-label": label, spellcheck: "false" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    page.set({ [key]: input.value.trim(), pages: null });
  };
  return el("form", { class: "toolbar field-form", onsubmit }, input, el("button", {}, button));
}

/**
 * The rows of a list that comes a page at a time. The URL counts the pages shown, so Back finds them all.
 * @param {Page} page
 * @param {(offset: number) => Promise<{ rows: HTMLElement[], next: number }>} load next is 0 after the last page
 */
export async function pagedRows(page, load) {
  let pages = 0;
  let offset = 0;
  const loadNext = async () => {
    const { rows, next } = await load(offset);
    pages++;
    offset = next;
    return rows;
  };
  const rows = await loadNext();
  while (offset > 0 && pages < Number(page.params.get("pages"))) rows.push(...(await loadNext()));

  const button = el("button", { type: "button", class: "show-more" }, "Show more");
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      const more = await loadNext();
      page.set({ pages: String(pages) }, { replace: true, redraw: false });
      button.before(...more);
      more[0]?.querySelector("a")?.focus();
      if (offset === 0) button.remove();
    } catch (error) {
      button.before(errorNotice(error));
    }
    button.disabled = false;
  });
  return offset > 0 ? [...rows, button] : rows;
}
