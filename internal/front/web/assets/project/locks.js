// The locks that agents hold, kept up to date while the page is open.

import { el, fill } from "../dom.js";
import { dateTime, duration, plural } from "../format.js";
import { badge, card, empty, errorNotice } from "../widgets.js";
import { call } from "./call.js";
import { pause } from "./connection.js";
import { fileLink, muted } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @typedef {{ path: string, locked_by: string, expires_at: number }} Lock */

const pollMilliseconds = 1000;

/** Draws the locks in root now, and whenever they change. @param {HTMLElement} root @param {Page} page */
export async function followLocks(root, page) {
  let drawn = "";
  async function refresh() {
    /** @type {Lock[]} */
    const locks = (await call(page, "dashboard_locks")).rows;
    const state = JSON.stringify(locks);
    // A needless redraw would drop selected text, so otherwise only the times are rewritten.
    if (state !== drawn) fill(root, locksCard(page, locks));
    drawn = state;
    for (const [i, time] of root.querySelectorAll(".when .badge").entries()) {
      const left = (locks[i]?.expires_at ?? 0) * 1000 - Date.now();
      time.textContent = `${duration(Math.max(left, 0))} left`;
    }
  }
  const report = (/** @type {unknown} */ error) => {
    drawn = "";
    fill(root, card("Locks", errorNotice(error)));
  };
  async function watch() {
    while (!page.signal.aborted) {
      await pause(pollMilliseconds);
      if (!document.hidden) await refresh().catch(report);
    }
  }
  await refresh().catch(report);
  watch();
}

/** @param {Page} page @param {Lock[]} locks */
function locksCard(page, locks) {
  if (locks.length === 0) {
    const tool = el("code", {}, "document_lock");
    return card(
      "Locks",
      empty("No file is locked", "An agent claims a file with ", tool, " before it edits it."),
    );
  }
  const rows = locks.map(({ path, locked_by, expires_at }) =>
    el(
      "article",
      { class: "memory-row" },
      el("header", {}, fileLink(page, path), el("span", { class: "when" }, badge("", "good"))),
      muted("Held by ", el("strong", {}, locked_by), ` until ${dateTime(expires_at * 1000)}`),
    ),
  );
  return card({ title: "Locks", note: `${plural(locks.length, "file")} claimed` }, rows);
}
