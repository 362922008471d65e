// Notes: what agents have left in the project's memory, beside the locks that they hold.

import { el, fill } from "../dom.js";
import { dateTime, plural } from "../format.js";
import { badge, card, empty } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { followLocks } from "./locks.js";
import { fieldForm, fileLink, notices, pagedRows } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/**
 * @typedef {object} Note
 * @property {string} source
 * @property {string} [document_path]
 * @property {number} [line]
 * @property {string} [symbol]
 * @property {string} content
 * @property {string[]} tags
 * @property {boolean} [orphaned]
 * @property {boolean} [stale]
 * @property {number} updated_at
 */

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  const placeholder = "Text, tag, path or symbol";
  const content = el("div", { class: "stack" });
  fill(root, fieldForm(page, { key: "q", label: "Filter notes", placeholder, button: "Filter" }), content);
  await indexReady(content, page);
  const locks = el("div");
  const [notes] = await Promise.all([notesCard(page), followLocks(locks, page)]);
  fill(content, el("div", { class: "with-aside" }, notes, locks));
}

/** @param {Page} page */
async function notesCard(page) {
  const text = page.params.get("q") ?? "";
  /** @type {import("./parts.js").Capped<Note> & { notices?: string[] }} */
  let found = { total: 0, rows: [] };
  const rows = await pagedRows(page, async (offset) => {
    found = await call(page, "dashboard_notes", { text, offset });
    const next = offset + found.rows.length;
    return { rows: found.rows.map((note) => noteRow(page, note)), next: next < found.total ? next : 0 };
  });
  if (rows.length > 0) {
    return card(
      { title: "Notes", note: `${plural(found.total, "note")}, newest first` },
      notices(found),
      rows,
    );
  }
  const command = el("code", {}, 'stele-context annotations FILE "What to know." --action create');
  return card(
    "Notes",
    notices(found),
    text
      ? empty("No note fits that filter", "Try fewer words, or clear it.")
      : empty("No notes yet", "Agents leave them as they work. To add one, run ", command),
  );
}

/** @param {Page} page @param {Note} note */
export function noteRow(page, note) {
  const path = note.document_path;
  // An orphan's file may be gone, and a path with no file behind it would be a dead link.
  const linked = path && !note.orphaned && !path.startsWith("memory:");
  const tag = (/** @type {string} */ q) =>
    el("a", { href: page.href({ tab: "notes", q, pages: null }) }, badge(q));
  return el(
    "article",
    { class: "memory-row" },
    el(
      "header",
      {},
      linked ? fileLink(page, path, note.line) : el("code", {}, path ?? "The whole project"),
      note.symbol && el("strong", {}, note.symbol),
      note.source !== "annotation" && tag(note.source),
      note.orphaned && badge("orphaned: its code is gone", "warn"),
      note.stale && badge("the code has changed since", "warn"),
      note.tags.map(tag),
      el("span", { class: "muted when" }, dateTime(note.updated_at * 1000)),
    ),
    el("p", {}, note.content),
  );
}
