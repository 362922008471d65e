// The project's opening page: what it is, where its code lies, and its routes.

import { el, fill } from "../dom.js";
import { count, plural } from "../format.js";
import { card, errorNotice, table } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { codeHref, fieldForm, fileLink, muted, noFiles, notices, placeItem, working } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @typedef {import("./parts.js").Place} Place */
/** @typedef {{ path: string, files: number, lines: number, names: string[] | null }} Folder */
/**
 * @typedef {object} Overview
 * @property {string} about
 * @property {Folder[] | null} folders
 * @property {Place[]} entry_points
 * @property {string[]} commands
 * @property {string[]} [routes]
 * @property {string[]} [notices]
 */

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  await indexReady(root, page);
  fill(root, working("Looking over the project…"));
  /** @type {Overview} */
  const overview = await call(page, "code_overview");
  const { about, folders, entry_points: entries, commands } = overview;
  if (!folders?.length) return fill(root, noFiles(page));
  const list = (/** @type {HTMLElement[]} */ items) => el("ul", { class: "places" }, items);
  const main = el("div", { class: "stack" }, layoutCard(page, folders));
  const aside = el(
    "aside",
    { class: "stack" },
    entries.length > 0 && card("Entry points", list(entries.map((entry) => placeItem(page, entry)))),
    commands.length > 0 &&
      card("Build and test", list(commands.map((text) => el("li", {}, el("code", {}, text))))),
  );
  fill(
    root,
    about && el("p", { class: "lead" }, about),
    notices(overview),
    el("div", { class: "with-aside" }, main, aside),
  );
  if (overview.routes) await addRoutes(root, page);
}

/** @param {Page} page @param {Folder[]} folders */
function layoutCard(page, folders) {
  const name = (/** @type {string} */ q) => [
    el("a", { class: "file-link mono", href: page.href({ tab: "search", q }) }, q),
    " ",
  ];
  const rows = folders.map(({ path, files, lines, names }) =>
    el(
      "article",
      { class: "memory-row" },
      el(
        "header",
        {},
        el("strong", {}, fileLink(page, path || "./")),
        el("span", { class: "muted when" }, files > 1 && `${count(files)} files, `, plural(lines, "line")),
      ),
      el("div", { class: "toolbar names" }, names?.flatMap(name)),
    ),
  );
  const browse = el("a", { href: codeHref(page, "") }, "Browse all files");
  return card(
    { title: "Layout", note: "The project's own code, with its most used names", action: browse },
    rows,
  );
}

/** @param {HTMLElement} root @param {Page} page */
async function addRoutes(root, page) {
  const route = page.params.get("route") ?? "";
  const action = fieldForm(page, {
    key: "route",
    label: "Filter routes",
    placeholder: "GET /users/7",
    button: "Filter",
  });
  const content = el("div", { class: "stack" });
  root.append(card({ title: "Routes", action }, content));
  try {
    /** @type {{ rows: (Place & { method: string, route: string })[], notices?: string[] }} */
    const routes = await call(page, "get_routes", { route });
    const handlers = table(
      "Routes",
      [
        { title: "Route", cell: (row) => el("code", {}, `${row.method} ${row.route}`) },
        { title: "Handler", cell: (row) => el("ul", { class: "places" }, placeItem(page, row)) },
      ],
      routes.rows,
    );
    fill(
      content,
      muted(plural(routes.rows.length, "route")),
      notices(routes),
      routes.rows.length > 0 && handlers,
    );
  } catch (error) {
    fill(content, errorNotice(error));
  }
}
