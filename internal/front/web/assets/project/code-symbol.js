// From a name to its definition, and the panel with a definition's uses, implementations and callees.

import { el, fill } from "../dom.js";
import { plural } from "../format.js";
import { badge, card, errorNotice } from "../widgets.js";
import { call, forPerson } from "./call.js";
import { codeHref, fileLink, fold, muted, notices, placeItem, working } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @typedef {import("./parts.js").Place} Place */
/** @typedef {{ rows: (Place & { name: string, kind: string })[], sure: boolean, notices?: string[] }} Definitions */
/**
 * @typedef {object} Use
 * @property {string} document_path
 * @property {number} line_number
 * @property {string} line
 * @property {string} [scope]
 * @property {string} [role]
 * @property {string} [confidence]
 * @property {string} [via]
 */
/** @typedef {{ references: Use[], guidance: string | null, namesakes?: number, notices?: string[] }} Uses */

const roles = {
  implementation: "Implementations",
  call: "Calls",
  use: "Other uses",
  definition: "Other declarations",
};

/**
 * The panel outlives a rendering, so that going down its uses does not seek them again.
 * @type {{ key: string, content: HTMLElement, loading: AbortController } | undefined}
 */
let kept;

/**
 * Moves the URL from its `name` to that name's definition. Without a single sure one, it returns a card of the choices.
 * @param {Page} page
 */
export async function followName(page) {
  const { file: path = "", line, name = "" } = Object.fromEntries(page.params);
  /** @type {Definitions} */
  const { rows, sure } = await call(page, "dashboard_definitions", { path, line: Number(line), name });
  const [only] = rows;
  forget();
  if (only && rows.length === 1 && sure) {
    const place = {
      file: only.path,
      line: String(only.line),
      symbol: only.name,
      at: `${only.path}:${only.line}`,
    };
    page.set({ ...place, name: null }, { replace: true, redraw: false });
    return null;
  }
  page.set({ symbol: null, at: null }, { replace: true, redraw: false });
  const choices = rows.map(({ path, line, symbol, name }) =>
    el("li", {}, el("strong", {}, symbol), fileLink(page, path, line, codeHref(page, path, line, name))),
  );
  const meaning = sure
    ? "It stands for each of these."
    : "The code does not settle what it means. It may be:";
  return card(
    { title: name, action: closeLink(page) },
    muted(only ? meaning : "No definition in the project is tied to it. It may come from a library."),
    el("ul", { class: "places" }, choices),
    searchLink(page, name),
  );
}

/** The panel for the URL's `symbol`, which is defined `at` a path and line. @param {Page} page */
export function symbolPanel(page) {
  const { symbol: name, at = "" } = Object.fromEntries(page.params);
  const key = `${at} ${name}`;
  if (kept?.key !== key) forget();
  if (!name) return null;
  if (!kept) {
    kept = {
      key,
      content: el("div", { class: "stack symbol" }, working("Finding its uses…")),
      loading: new AbortController(),
    };
    const { content, loading } = kept;
    describe({ ...page, signal: loading.signal }, name, at)
      .catch(errorNotice)
      .then((parts) => fill(content, parts));
  }
  page.signal.addEventListener("abort", () => page.params.get("tab") !== "code" && forget());
  return card({ title: name, action: closeLink(page) }, kept.content);
}

function forget() {
  kept?.loading.abort();
  kept = undefined;
}

/** @param {Page} page @param {string} name @param {string} at */
async function describe(page, name, at) {
  const cut = at.lastIndexOf(":");
  const [path, line] = [at.slice(0, cut), Number(at.slice(cut + 1))];
  /** @type {[Definitions, Uses, { rows: (Place & { sure: boolean })[] }]} */
  const [definitions, uses, callees] = await Promise.all([
    call(page, "dashboard_definitions", { path, line, name }),
    call(page, "find_references", { symbol: name, document_path: path, line, named_in: false }),
    call(page, "code_trace", { target: at }),
  ]);
  const byRole = Object.entries(roles).map(([role, title]) => {
    const items = uses.references
      .filter((use) => (use.role ?? "use") === role)
      .map((use) => useItem(page, use));
    return fold(title, items, items.length <= 25);
  });
  const called = callees.rows.map((row) =>
    placeItem(page, row, !row.sure && badge("or an overload", "warn")),
  );
  return [
    el("p", {}, badge(definitions.rows[0]?.kind), " ", fileLink(page, path, line)),
    uses.guidance && muted(forPerson(uses.guidance)),
    ...byRole,
    fold("It calls", called, called.length <= 25),
    uses.namesakes
      ? muted(`Left out: ${plural(uses.namesakes, "line")} with another thing of this name.`)
      : null,
    searchLink(page, name),
    ...notices(uses),
    ...notices(definitions),
  ];
}

/** @param {Page} page @param {Use} use */
function useItem(
  page,
  { document_path: path, line_number: line, line: text, scope: symbol, confidence, via },
) {
  const guess = confidence === "name_only" && badge("by name alone", "warn");
  return placeItem(
    page,
    { path, line, symbol },
    guess,
    via && badge(via),
    el("code", { class: "excerpt", title: text }, text),
  );
}

/** @param {Page} page */
const closeLink = (page) => el("a", { href: page.href({ symbol: null, at: null, name: null }) }, "Close");

/** @param {Page} page @param {string} q */
const searchLink = (page, q) =>
  muted(
    el("a", { href: page.href({ tab: "search", mode: "exact", q }) }, "Search for every line with this name"),
  );
