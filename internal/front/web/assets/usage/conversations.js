// Every conversation of the period, to search and to sort.

import { el } from "../dom.js";
import { compact, count, dateTime, duration, plural } from "../format.js";
import { card, empty, table } from "../widgets.js";
import { cost, folderKey, tokens } from "./data.js";
import { identity } from "./identity.js";
import { follow } from "./live.js";

/** @typedef {import("./data.js").Conversation} Conversation */
/** @typedef {import("./live.js").View} View */

const pageSize = 50;

const span = (/** @type {Conversation} */ c) => Date.parse(c.last) - Date.parse(c.first);

/** @type {{ key: string, title: string, rank: (c: Conversation) => number, cell: (c: Conversation) => string }[]} */
const figures = [
  { key: "last", title: "Last active", rank: (c) => Date.parse(c.last), cell: (c) => dateTime(c.last) },
  { key: "duration", title: "Duration", rank: span, cell: (c) => duration(span(c)) },
  { key: "turns", title: "Turns", rank: (c) => c.turns, cell: (c) => count(c.turns) },
  { key: "output", title: "Output", rank: (c) => c.output_tokens, cell: (c) => compact(c.output_tokens) },
  { key: "tokens", title: "All tokens", rank: tokens, cell: (c) => compact(tokens(c)) },
  { key: "cost", title: "Cost", rank: (c) => c.cost_usd ?? -1, cell: cost },
];

/** @type {import("../app.js").PageModule["render"]} */
export const render = (root, page) => follow(root, page, draw, findField);

/** @param {View} view */
function findField({ params, change }) {
  const label = "Find by folder, model or session id";
  const input = el("input", {
    id: "find",
    class: "find",
    type: "search",
    "aria-label": label,
    placeholder: label,
  });
  input.value = params.get("find") ?? "";
  input.addEventListener("input", () => change({ find: input.value, rows: null }, { replace: true }));
  return input;
}

/** @type {import("./live.js").Draw} */
function draw(data, { params, change }) {
  const sought = (params.get("find") ?? "").trim().toLowerCase();
  const folder = params.get("folder");
  const scope = folder && folderChip(folder, change);
  const within = data.sessions_all.filter((c) => !folder || folderKey(c) === folder);
  const found = within.filter((c) =>
    [c.project, c.folder, c.session, ...c.models].some((text) => text.toLowerCase().includes(sought)),
  );
  if (found.length === 0)
    return [scope, empty("No conversation matches", "Shorten the search, or choose a longer range.")];

  const sort = figures.find(({ key }) => key === (params.get("sort") ?? "last"));
  const ascending = params.get("order") === "asc";
  if (sort) found.sort((a, b) => (sort.rank(b) - sort.rank(a)) * (ascending ? -1 : 1));
  const direction = ascending ? "ascending" : "descending";
  /** @type {import("../widgets.js").Column<Conversation>[]} */
  const sortable = figures.map(({ key, title, cell }) => {
    const active = key === sort?.key;
    const onclick = () => change({ sort: key, order: active && !ascending ? "asc" : null });
    const button = el("button", { id: `sort-${key}`, class: "sort", type: "button", onclick }, title);
    return { title: button, cell, numeric: true, sorted: active ? direction : undefined };
  });

  const rows = Math.max(pageSize, Number(params.get("rows")) || 0);
  const onclick = () => change({ rows: String(rows + pageSize) }, { replace: true });
  const more = el("button", { id: "more", class: "more", type: "button", onclick }, "Show more");
  const list = table("Conversations", [...identity(data), ...sortable], found.slice(0, rows));
  const title = plural(found.length, "conversation");
  const note = "Each counts its subagents, and only its responses within the filters.";
  return [scope, card({ title, note }, list, found.length > rows && more)];
}

/** @type {(folder: string, change: View["change"]) => HTMLElement} */
function folderChip(folder, change) {
  const onclick = () => change({ folder: null, rows: null });
  const clear = el("button", { id: "all-projects", type: "button", onclick }, "All projects");
  return el("div", { class: "chips folder" }, el("span", {}, "Begun in ", el("code", {}, folder)), clear);
}
