// Code: a folder's entries, or a file at a line with its outline and notes.

import { el, fill } from "../dom.js";
import { count, plural } from "../format.js";
import { card, errorNotice } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { listing } from "./code-listing.js";
import { followName, symbolPanel } from "./code-symbol.js";
import { noteRow } from "./notes.js";
import { codeHref, fold, muted, noFiles, notices } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/**
 * @typedef {object} FileView
 * @property {string} path a folder's is empty or ends in a slash
 * @property {string[]} [entries]
 * @property {string} [language]
 * @property {import("./code-listing.js").Token[][]} [lines]
 * @property {number} first
 * @property {number} total
 * @property {{ name: string, kind: string, line: number, depth: number }[]} [outline]
 * @property {string[]} [notices]
 */

// A link in the side column draws the page again, and the column should stay where it was.
const lastSide = { subject: "", scrollTop: 0 };

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  await indexReady(root, page);
  try {
    const choices = page.params.has("name") ? await followName(page) : null;
    const line = Math.max(0, Number.parseInt(page.params.get("line") ?? "", 10) || 0);
    /** @type {FileView} */
    const view = await call(page, "dashboard_file", { path: page.params.get("file") ?? "", line });
    if (view.language) await showFile(root, page, view, line, choices ?? symbolPanel(page));
    else fill(root, view.entries ? folderCard(page, view) : noFiles(page));
  } catch (error) {
    fill(root, errorNotice(error), el("p", {}, el("a", { href: codeHref(page, "") }, "Browse all files")));
  }
}

/** @param {Page} page @param {FileView} view */
function folderCard(page, { path, entries = [] }) {
  const graph = el(
    "a",
    { href: page.href({ tab: "graph", folder: path.slice(0, -1) }) },
    "Show in the graph",
  );
  const items = entries.map((name) => {
    const link = el("a", { class: "file-link mono", href: codeHref(page, path + name) }, name);
    return el("li", {}, name.endsWith("/") ? el("strong", {}, link) : link);
  });
  return el(
    "section",
    { class: "card", "aria-label": "Folder" },
    el("header", {}, breadcrumb(page, path), graph),
    el("ul", { class: "places entries" }, items),
  );
}

/** @param {HTMLElement} root @param {Page} page @param {FileView} view @param {number} line @param {HTMLElement | null} symbol */
async function showFile(root, page, view, line, symbol) {
  const { path, lines = [], first, total, outline = [] } = view;
  const graph = el("a", { href: page.href({ tab: "graph", file: path }) }, "Show in the graph");
  const facts = muted(`${view.language}, ${plural(total, "line")} · `, graph);
  const notes = el("div");
  const side = el(
    "aside",
    { id: "code-side", class: "stack pane" },
    symbol,
    notes,
    outlineCard(page, path, outline),
  );
  const source = listing(page, path, lines, first, line);
  fill(
    root,
    el("header", { class: "toolbar code-header" }, breadcrumb(page, path), facts),
    notices(view),
    lines.length < total && otherParts(page, view, first + lines.length),
    el("div", { class: "code-frame" }, side, source.element),
  );
  source.showLine();
  // The link that led here is gone, and on a narrow screen it stood below the code.
  if (line > 0) source.element.focus({ preventScroll: true });
  if (source.element.getBoundingClientRect().top < 0) source.element.scrollIntoView();
  fill(notes, await notesCard(page, path).catch(errorNotice));

  const subject = page.params.get("at") ?? path;
  if (subject === lastSide.subject) side.scrollTop = lastSide.scrollTop;
  page.signal.addEventListener("abort", () =>
    Object.assign(lastSide, { subject, scrollTop: side.scrollTop }),
  );
}

/** @param {Page} page @param {string} path */
async function notesCard(page, path) {
  /** @type {import("./notes.js").Note[]} */
  const notes = (await call(page, "dashboard_notes", { path })).rows;
  return (
    notes.length > 0 &&
    card(
      "Notes",
      notes.map((note) => noteRow(page, note)),
    )
  );
}

/** @param {Page} page @param {FileView} view @param {number} next the first line after those shown */
function otherParts(page, { path, first, total }, next) {
  return muted(
    `Lines ${count(first)} to ${count(next - 1)} are shown. `,
    first > 1 && [el("a", { href: codeHref(page, path, first - 1) }, "Earlier lines"), " "],
    next <= total && el("a", { href: codeHref(page, path, next) }, "Later lines"),
  );
}

/** @param {Page} page @param {string} path @param {NonNullable<FileView["outline"]>} outline */
function outlineCard(page, path, outline) {
  const base = codeHref(page, path);
  const items = outline.map(({ name, kind, line, depth }) => {
    const link = el("a", { class: "file-link mono", href: `${base}&line=${line}` }, name);
    return el("li", { "data-depth": Math.min(depth, 2) }, link, el("span", { class: "muted" }, kind));
  });
  const list = fold("Outline", items, items.length <= 1000);
  return list && el("section", { class: "card outline", "aria-label": "Outline" }, list);
}

/** @param {Page} page @param {string} path */
function breadcrumb(page, path) {
  const names = path.split("/").filter(Boolean);
  const crumbs = ["Project", ...names].map((name, i) => {
    const href = codeHref(page, names.slice(0, i).join("/"));
    return el("a", { href, "aria-current": i === names.length && "location" }, name);
  });
  return el("nav", { class: "crumbs", "aria-label": "Folders" }, crumbs);
}
