// Search: ranked or exact, with what matched marked.

import { el, fill } from "../dom.js";
import { plural } from "../format.js";
import { badge, empty, errorNotice, segmented } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { fileLink, moreButton, notices, working } from "./parts.js";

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
 * @property {number} [unshown]
 */
/** @typedef {{ summary: string, hits: Hit[], next_offset: number, notices?: string[] }} Hits */

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  if (!(await indexReady(root, page))) return;
  const query = page.params.get("q") ?? "";
  const exact = page.params.get("mode") === "exact";
  const results = el("div", { class: "stack" });
  fill(root, searchForm(page, query, exact), results);
  if (!query) {
    const advice = exact
      ? "Type the text as it is written. Every line that holds it is counted."
      : "Describe what the code does, name a function, or paste an error message.";
    fill(results, empty("Search this project", advice));
    return;
  }

  const options = { query, exact, regex: page.params.has("regex"), ignore_case: page.params.has("anycase") };
  /** @type {(offset: number) => Promise<Hits>} */
  const find = (offset) => call(page, "dashboard_search", { ...options, offset });
  /** @type {(found: Hits) => (HTMLElement | false)[]} */
  const cards = ({ hits, next_offset }) => [
    ...hits.map((hit) => hitCard(page, hit)),
    next_offset > 0 && moreButton(() => find(next_offset).then(cards)),
  ];
  fill(results, working("Searching…"));
  try {
    const found = await find(0);
    const summary = found.hits.length
      ? el("p", { class: "muted", role: "status" }, found.summary)
      : empty("Nothing found", exact ? "Try less text, or a ranked search." : "Try other words, or a name.");
    fill(results, summary, notices(found), cards(found));
  } catch (error) {
    fill(results, errorNotice(error));
  }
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
  const search = (changes = {}) => page.set({ q: input.value, ...changes });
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
  );
}

/** @param {Page} page @param {Hit} hit */
function hitCard(page, hit) {
  const lines = hit.lines.map(({ number, parts }) =>
    el(
      "div",
      { "data-line": number },
      el(
        "code",
        {},
        parts.map((part, i) => (i % 2 ? el("mark", {}, part) : part)),
      ),
    ),
  );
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
    lines.length > 0 && el("div", { class: "hit-lines" }, lines),
    notes,
    hit.unshown
      ? el("p", { class: "muted" }, `${plural(hit.unshown, "more match", "more matches")} here`)
      : null,
  );
}
