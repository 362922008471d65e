// Search: ranked or exact, with what matched marked.

import { el, fill } from "../dom.js";
import { plural } from "../format.js";
import { badge, empty, segmented } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { codeHref, fileLink, notices, pagedRows, working } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/**
 * @typedef {object} Hit
 * @property {string} path
 * @property {number} [page]
 * @property {number} line 0 for a stored text that is in no file
 * @property {string} symbol
 * @property {boolean} [defines]
 * @property {{ number: number, parts: string[] }[]} lines parts at odd indexes match
 * @property {{ source: string, text: string, stale?: boolean, orphaned?: boolean }[]} [notes]
 * @property {number} [above] lines that the preview leaves out
 * @property {number} [below]
 */
/** @typedef {{ summary: string, hits: Hit[], next_offset: number, notices?: string[] }} Hits */

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  const query = page.params.get("q") ?? "";
  const exact = page.params.get("mode") === "exact";
  const results = el("div", { class: "stack" });
  fill(root, searchForm(page, query, exact), results);
  await indexReady(results, page);
  if (!query) {
    const advice = exact
      ? "Type the text as it is written. Every line that holds it is shown."
      : "Describe what the code does, name a function, or paste an error message.";
    return fill(results, empty("Search this project", advice));
  }

  const has = (/** @type {string} */ key) => page.params.has(key);
  const options = { query, exact, regex: has("regex"), ignore_case: has("anycase"), context: has("context") };
  /** @type {Hits} */
  let found = { summary: "", hits: [], next_offset: 0 };
  fill(results, working("Searching…"));
  const cards = await pagedRows(page, async (offset) => {
    found = await call(page, "dashboard_search", { ...options, offset });
    return { rows: found.hits.map((hit) => hitCard(page, hit)), next: found.next_offset };
  }).finally(() => fill(results));
  const summary = cards.length
    ? el("p", { class: "muted", role: "status" }, found.summary)
    : empty("Nothing found", exact ? "Try less text, or a ranked search." : "Try other words, or a name.");
  fill(results, summary, notices(found), cards);
}

/** @param {Page} page @param {string} query @param {boolean} exact */
function searchForm(page, query, exact) {
  const input = el("input", {
    id: "query",
    type: "search",
    value: query,
    "aria-label": "Query",
    placeholder: exact ? "Exact text" : "Words, a name or an error message",
    autocomplete: "off",
    spellcheck: "false",
  });
  const search = (changes = {}) => page.set({ q: input.value, pages: null, ...changes });
  const option = (/** @type {string} */ key, /** @type {string} */ label) => {
    const checked = page.params.has(key);
    const onchange = () => search({ [key]: checked ? null : "1" });
    return el("label", {}, el("input", { id: key, type: "checkbox", checked, onchange }), label);
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    search();
  };
  input.setSelectionRange(query.length, query.length);
  return el(
    "form",
    { class: "toolbar search-form", role: "search", onsubmit },
    input,
    el("button", { id: "search", class: "primary" }, "Search"),
    segmented(
      "Kind of search",
      { ranked: "Ranked", exact: "Exact text" },
      exact ? "exact" : "ranked",
      (mode) => search({ mode }),
    ),
    exact && [option("anycase", "Ignore case"), option("regex", "Regex")],
    option("context", "Context"),
  );
}

/** @param {Page} page @param {Hit} hit */
function hitCard(page, hit) {
  const lines = hit.lines.map(({ number, parts }, i) =>
    el(
      "div",
      { "data-line": number, class: number > (hit.lines[i - 1]?.number ?? number) + 1 && "after-gap" },
      el("a", { href: codeHref(page, hit.path, number), tabindex: -1 }, number),
      el(
        "code",
        {},
        parts.map((part, i) => (i % 2 ? el("mark", {}, part) : part)),
      ),
    ),
  );
  /** @type {(left: number | undefined, side: string, shown: Hit["lines"][0] | undefined) => HTMLElement | null} */
  const cut = (left, side, shown) =>
    left
      ? el(
          "a",
          { class: "hit-cut", href: codeHref(page, hit.path, shown?.number) },
          `… ${plural(left, "more line")} ${side}`,
        )
      : null;
  const notes = (hit.notes ?? []).map(({ source, text, stale, orphaned }) =>
    el(
      "p",
      {},
      badge(source),
      " ",
      stale && badge("stale", "warn"),
      orphaned && badge("orphaned", "warn"),
      " ",
      text,
    ),
  );
  return el(
    "article",
    { class: "hit" },
    el(
      "header",
      {},
      hit.line > 0 ? fileLink(page, hit.path, hit.line) : el("code", {}, hit.path || "The project"),
      hit.page ? badge(`page ${hit.page}`) : null,
      hit.symbol && el("strong", {}, hit.symbol),
      hit.defines && badge("definition", "good"),
    ),
    lines.length > 0 &&
      el(
        "div",
        { class: "hit-lines" },
        cut(hit.above, "above", hit.lines[0]),
        lines,
        cut(hit.below, "below", hit.lines.at(-1)),
      ),
    notes,
  );
}
