// Health: the index's state and size, and what it leaves out.

import { el, fill } from "../dom.js";
import { bytes, count, duration, percent, plural } from "../format.js";
import { badge, card, empty, errorNotice, notice, stats } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { fieldForm, fileLink, notices, rest } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @typedef {import("./parts.js").Capped<{ path: string, rule: string }> & { reason: string }} SkipGroup */
/** @typedef {{ provider: string, model: string, state: string, embedded: number, total: number }} Vectors */
/**
 * @typedef {object} Health
 * @property {string} project_root
 * @property {string} storage_dir
 * @property {number} documents
 * @property {number} chunks
 * @property {number} symbol_rows
 * @property {number} index_bytes
 * @property {number} source_bytes
 * @property {number | null} seconds_since_last_index
 * @property {boolean} watching
 * @property {string[]} alerts
 * @property {Vectors} [embeddings]
 * @property {{ name: string, files: number }[]} languages
 * @property {SkipGroup[]} skipped
 * @property {string[]} [notices]
 */

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  const content = el("div", { class: "stack" });
  const label = "Path to explain";
  fill(
    root,
    fieldForm(page, {
      key: "path",
      label,
      placeholder: "Is a file indexed? Type its path",
      button: "Explain",
    }),
    content,
  );
  await indexReady(content, page);
  /** @type {Health} */
  const health = await call(page, "dashboard_health", { all: page.params.has("all") });
  const { alerts } = health;
  fill(
    content,
    await explanation(page),
    stats([
      { label: "Index", value: "Ready", note: alerts.length ? plural(alerts.length, "alert") : "No alerts" },
      { label: "Files", value: count(health.documents), note: `${bytes(health.source_bytes)} of text` },
      { label: "Symbols", value: count(health.symbol_rows), note: `in ${plural(health.chunks, "chunk")}` },
      { label: "Index size", value: bytes(health.index_bytes) },
    ]),
    alerts.map((text) => notice(text)),
    notices(health),
    el("div", { class: "columns" }, factsCard(health), health.documents > 0 && languagesCard(health)),
    skippedCard(page, health.skipped),
  );
}

/** Says why the URL's path is or is not indexed. @param {Page} page */
async function explanation(page) {
  const asked = page.params.get("path");
  if (!asked) return null;
  try {
    /** @type {{ path: string, indexed: boolean, reason?: string, rule?: string }} */
    const { path, indexed, reason = "", rule } = (await call(page, "index_status", { path: asked })).path;
    const text = indexed
      ? [fileLink(page, path), " is indexed", rule && `: ${rule}`]
      : [el("code", {}, path), ` is not indexed (${reason.replaceAll("_", " ")}): ${rule}`];
    return el("p", { class: "notice", "data-tone": indexed ? "good" : "warn", role: "status" }, text);
  } catch (error) {
    return errorNotice(error);
  }
}

/** @param {Health} health */
function factsCard(health) {
  const age = health.seconds_since_last_index;
  const facts = {
    Project: el("code", {}, health.project_root),
    Storage: el("code", {}, health.storage_dir),
    Freshness: health.watching ? "Files are watched for changes" : "Every call checks every file",
    "Last indexed": age === null ? "Never" : `${duration(age * 1000)} ago`,
    Vectors: health.embeddings ? coverage(health.embeddings) : "None: search goes by words alone",
  };
  const rows = Object.entries(facts).flatMap(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]);
  return card("This index", el("dl", { class: "health-facts" }, rows));
}

/** @param {Vectors} vectors */
function coverage({ provider, model, state, embedded, total }) {
  return [
    `${model} (${provider}) `,
    badge(state.replaceAll("_", " "), state === "ready" ? "good" : "warn"),
    el("progress", { max: total, value: embedded, "aria-label": "Vector coverage" }),
    `${count(embedded)} of ${plural(total, "chunk")}, ${percent(embedded / Math.max(1, total))}`,
  ];
}

/** @param {Health} health */
function languagesCard({ languages, documents }) {
  const rows = languages.flatMap(({ name, files }) => [
    el("dt", {}, name),
    el("dd", {}, el("progress", { max: documents, value: files, "aria-hidden": "true" })),
    el("dd", { class: "numeric" }, count(files)),
  ]);
  return card("Files by language", el("dl", { class: "health-facts languages" }, rows));
}

/** @param {Page} page @param {SkipGroup[]} groups */
function skippedCard(page, groups) {
  const sections = groups.map((group) =>
    el(
      "details",
      {
        id: `skipped-${group.reason}`,
        class: "skip-group",
        open: group.total <= 5 || page.params.has("all"),
      },
      el("summary", {}, group.reason.replaceAll("_", " "), " ", badge(count(group.total))),
      el(
        "ul",
        {},
        group.rows.map(({ path, rule }) =>
          el("li", {}, el("code", {}, path), el("span", { class: "muted" }, rule)),
        ),
      ),
      rest(page, group),
    ),
  );
  return card(
    { title: "Skipped files", note: "A skipped folder counts once. The box above explains any path." },
    groups.length > 0 ? sections : empty("Nothing is skipped", "Every file of the project is in the index."),
  );
}
