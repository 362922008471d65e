// Notes and locks: what agents have left in the project's memory.

import { el, fill } from "../dom.js";
import { dateTime, duration, plural } from "../format.js";
import { badge, card, empty } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { fileLink, moreButton, notices, rest } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @template Row @typedef {import("./parts.js").Capped<Row>} Capped */
/**
 * @typedef {object} Note
 * @property {string} target
 * @property {string} target_type
 * @property {string} [document_path]
 * @property {number} [line]
 * @property {string} content
 * @property {string[]} tags
 * @property {boolean} [orphaned]
 * @property {boolean} [stale]
 * @property {number} updated_at
 */
/** @typedef {{ path: string, locked_by: string, expires_at: number }} Lock */

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  if (!(await indexReady(root, page))) return;
  const text = page.params.get("q") ?? "";
  const [notes, locks] = await Promise.all([
    call(page, "dashboard_notes", { text }),
    call(page, "dashboard_locks"),
  ]);
  fill(
    root,
    notices(notes),
    el("div", { class: "with-aside" }, notesCard(page, text, notes), locksCard(page, locks)),
  );
}

/** @param {Page} page @param {string} text @param {Capped<Note>} notes */
function notesCard(page, text, notes) {
  if (notes.total === 0 && !text) {
    const command = el("code", {}, 'stele-context annotations FILE "What to know." --action create');
    return card("Notes", empty("No notes yet", "Agents leave them as they work. To add one, run ", command));
  }
  /** @type {(list: Capped<Note>, start: number) => (HTMLElement | false)[]} */
  const rows = (list, start) => {
    const offset = start + list.rows.length;
    const next = async () => rows(await call(page, "dashboard_notes", { text, offset }), offset);
    return [...list.rows.map((note) => noteRow(page, note)), offset < list.total && moreButton(next)];
  };
  const input = el("input", {
    id: "note-filter",
    type: "search",
    value: text,
    "aria-label": "Filter notes",
    placeholder: "Filter by text",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    page.set({ q: input.value });
  };
  return card(
    {
      title: "Notes",
      note: `${plural(notes.total, "note")}, newest first`,
      action: el("form", { onsubmit }, input),
    },
    notes.total > 0
      ? rows(notes, 0)
      : empty("No note holds that text", "Try less of it, or clear the filter."),
  );
}

/** @param {Page} page @param {Note} note */
function noteRow(page, note) {
  const path = note.document_path;
  // An orphan's file may be gone, and a path with no file behind it would be a dead link.
  const linked = path && !note.orphaned && !path.startsWith("memory:");
  return el(
    "article",
    { class: "memory-row" },
    el(
      "header",
      {},
      linked ? fileLink(page, path, note.line) : el("code", {}, path ?? "The whole project"),
      note.target_type === "symbol" && el("strong", {}, note.target),
      note.orphaned && badge("orphaned: its code is gone", "warn"),
      note.stale && badge("the code has changed since", "warn"),
      note.tags.map((tag) => badge(tag)),
      el("span", { class: "muted when" }, dateTime(note.updated_at * 1000)),
    ),
    el("p", {}, note.content),
  );
}

/** @param {Page} page @param {Capped<Lock>} locks */
function locksCard(page, locks) {
  if (locks.total === 0) {
    const tool = el("code", {}, "document_lock");
    return card(
      "Locks",
      empty("No file is locked", "An agent claims a file with ", tool, " before it edits it."),
    );
  }
  const rows = locks.rows.map(({ path, locked_by, expires_at }) =>
    el(
      "article",
      { class: "memory-row" },
      el("header", {}, el("code", {}, path), countdown(page, expires_at * 1000)),
      el(
        "p",
        { class: "muted" },
        "Held by ",
        el("strong", {}, locked_by),
        ` until ${dateTime(expires_at * 1000)}`,
      ),
    ),
  );
  return card({ title: "Locks", note: `${plural(locks.total, "file")} claimed` }, rows, rest(locks));
}

/** @param {Page} page @param {number} expiry in milliseconds */
function countdown(page, expiry) {
  const holder = el("span", { class: "when" });
  const tick = () => {
    const left = expiry - Date.now();
    fill(holder, left > 0 ? badge(`${duration(left)} left`, "good") : badge("expired"));
  };
  const timer = setInterval(tick, 1000);
  page.signal.addEventListener("abort", () => clearInterval(timer));
  tick();
  return holder;
}
