// Keeps a usage page in step with its filters and with new activity.

import { getJSON } from "../api.js";
import { byId, el, fill, notePlace } from "../dom.js";
import { hideTooltip } from "../tooltip.js";
import { badge, errorNotice } from "../widgets.js";
import { modelFilter, rangeFilter } from "./filters.js";
import { frame } from "./frame.js";

/** @typedef {import("./data.js").Data} Data */
/**
 * @typedef {object} View
 * @property {URLSearchParams} params
 * @property {import("../app.js").Page["href"]} href
 * @property {(changes: import("../app.js").Changes, options?: { replace?: boolean }) => void} change
 *   changes the URL and draws again, with no blank page between
 */
/** @typedef {(data: Data, view: View) => import("../dom.js").Leaf[]} Draw */

const pollMilliseconds = 2000;
// Rolling windows move, and prices can be edited, without any new activity.
const staleMilliseconds = 60_000;

/**
 * Draws a page now and whenever its data changes, until the page is left.
 * @param {HTMLElement} root
 * @param {import("../app.js").Page} page
 * @param {Draw} draw
 * @param {(view: View) => HTMLElement} [field] made once and never redrawn, so that typing is not disturbed
 */
export async function follow(root, page, draw, field) {
  /** @type {Data | undefined} */
  let data;
  let drawn = "";
  let freshUntil = 0;
  let loading = new AbortController();

  /** @type {View} */
  const view = {
    get params() {
      return page.params;
    },
    href: page.href,
    change(changes, options) {
      page.set(changes, { ...options, redraw: false });
      if (!("range" in changes || "models" in changes)) return paint(drawFilters, drawContent);
      paint(drawFilters);
      attempt(load);
    },
  };
  const filters = el("div", { class: "toolbar" });
  const status = el("span", { class: "live muted", role: "status" }, "Reading the transcripts…");
  const problem = el("div", { class: "problem" });
  const content = el("div", { class: "stack" });
  fill(root, el("div", { class: "filters" }, filters, status), problem, field?.(view), content);

  function drawFilters() {
    fill(filters, rangeFilter(view), data && modelFilter(data, view));
  }

  function drawContent() {
    if (!data) return;
    hideTooltip();
    fill(content, frame(data, view, draw));
    const flagged = data.anomalies.length;
    fill(byId("tab-anomalies"), "Anomalies", flagged > 0 && [" ", badge(flagged, "warn")]);
  }

  /** @param {...() => void} parts */
  function paint(...parts) {
    const restorePlace = notePlace(root);
    for (const part of parts) part();
    restorePlace();
  }

  async function load() {
    loading.abort();
    loading = new AbortController();
    const query = { range: page.params.get("range"), models: page.params.get("models") };
    /** @type {Data} */
    const next = await getJSON("/api/data", query, AbortSignal.any([page.signal, loading.signal]));
    const before = drawn;
    data = next;
    drawn = essence(query, next);
    freshUntil = Date.now() + staleMilliseconds;
    if (drawn !== before) paint(drawFilters, drawContent);
  }

  async function poll() {
    const fresh = Date.now() < freshUntil;
    if (!fresh || (await getJSON("/api/activity", {}, page.signal)).version !== data?.version) await load();
  }

  /** @param {() => Promise<void>} step */
  async function attempt(step) {
    try {
      await step();
      report("Live", "good");
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      freshUntil = 0;
      report("Not updating", "bad", errorNotice(error));
    }
  }

  /** @type {(text: string, tone: string, notice?: HTMLElement) => void} */
  function report(text, tone, notice) {
    // Screen readers announce each rewrite of these, so they are left alone unless they change.
    if (status.textContent !== text) status.textContent = text;
    if (problem.textContent !== (notice?.textContent ?? "")) fill(problem, notice);
    status.dataset.tone = tone;
  }

  async function watch() {
    while (!page.signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, pollMilliseconds));
      if (!document.hidden) await attempt(poll);
    }
  }

  drawFilters();
  await attempt(load);
  watch();
}

/**
 * What a drawing depends on: of the two times, only their days. A needless redraw would drop selected text.
 * @param {object} query
 * @param {Data} data
 */
function essence(query, data) {
  const { from, generated_at: now, version: _, ...rest } = data;
  return JSON.stringify([query, from?.split("T")[0], now.split("T")[0], rest]);
}
