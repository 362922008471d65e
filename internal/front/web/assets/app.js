// The shell: it reads the URL, draws the navigation and hands the page to its module.

import { byId, el, fill, notePlace } from "./dom.js";
import { returnTo, savePlace } from "./place.js";
import * as about from "./project/about.js";
import * as changes from "./project/changes.js";
import * as code from "./project/code.js";
import * as graph from "./project/graph.js";
import * as health from "./project/health.js";
import * as notes from "./project/notes.js";
import * as search from "./project/search.js";
import { hideTooltip } from "./tooltip.js";
import * as anomalies from "./usage/anomalies.js";
import * as breakdown from "./usage/breakdown.js";
import * as cache from "./usage/cache.js";
import * as conversations from "./usage/conversations.js";
import * as overview from "./usage/overview.js";
import { errorNotice } from "./widgets.js";

/** @typedef {Record<string, string | null>} Changes keys of the URL's query; null or "" removes one */
/**
 * What a page's `render(root, page)` is given, beside an empty root that is already in the document.
 * @typedef {object} Page
 * @property {URLSearchParams} params the query as it is now
 * @property {(changes: Changes, options?: { replace?: boolean, redraw?: boolean }) => void} set
 *   changes the URL and renders again, giving the focus back to the element with the same id.
 *   `replace: true` adds no history entry; `redraw: false` leaves the page as it is.
 * @property {(changes: Changes) => string} href a link's address, which the shell follows without a reload.
 *   Changing `tab` drops the keys of the page that is left.
 * @property {(root: string) => void} nameProject names the project, by its folder, beside the page's title
 * @property {AbortSignal} signal aborts when this rendering is replaced
 */
/** @typedef {{ render(root: HTMLElement, page: Page): unknown }} PageModule */

/**
 * Every module loads at the start, so that a page can still open, and say so, once the server has stopped.
 * @type {Record<string, { group: string, title: string, module: PageModule }>}
 */
const tabs = {
  overview: { group: "Usage", title: "Overview", module: overview },
  conversations: { group: "Usage", title: "Conversations", module: conversations },
  cache: { group: "Usage", title: "Cache", module: cache },
  anomalies: { group: "Usage", title: "Anomalies", module: anomalies },
  breakdown: { group: "Usage", title: "Breakdown", module: breakdown },
  about: { group: "Project", title: "About", module: about },
  code: { group: "Project", title: "Code", module: code },
  search: { group: "Project", title: "Search", module: search },
  graph: { group: "Project", title: "Graph", module: graph },
  changes: { group: "Project", title: "Changes", module: changes },
  notes: { group: "Project", title: "Notes", module: notes },
  health: { group: "Project", title: "Health", module: health },
};
const sharedKeys = ["tab", "range", "models"];

const params = () => new URLSearchParams(location.search);
const currentTab = () => params().get("tab") || "overview";

let rendering = new AbortController();
let shownTab = "";
let shownQuery = "";

/** @param {Changes} changes */
function href(changes) {
  const leaving = "tab" in changes && changes.tab !== currentTab();
  const next = new URLSearchParams([...params()].filter(([key]) => !leaving || sharedKeys.includes(key)));
  for (const [key, value] of Object.entries(changes)) {
    if (value) next.set(key, value);
    else next.delete(key);
  }
  return `?${next}`;
}

/** @param {string} address */
function go(address, { replace = false, redraw = true } = {}) {
  savePlace();
  if (replace || address === location.search) history.replaceState(history.state, "", address);
  else history.pushState(null, "", address);
  if (redraw) show();
  else markNavigation();
}

function buildNavigation() {
  const groups = ["Usage", "Project"].map((group) => {
    const links = Object.entries(tabs)
      .filter(([, tab]) => tab.group === group)
      .map(([name, { title }]) => el("a", { id: `tab-${name}` }, title));
    return el(
      "div",
      { class: "group", role: "group", "aria-label": group },
      el("span", { class: "group-name", "aria-hidden": "true" }, group),
      links,
    );
  });
  fill(byId("navigation"), groups);
}

function markNavigation() {
  shownQuery = location.search;
  for (const name of Object.keys(tabs)) {
    const link = byId(`tab-${name}`);
    link.setAttribute("href", href({ tab: name }));
    link.ariaCurrent = name === currentTab() ? "page" : null;
  }
}

/** @param {string} root is empty on a page that is about no project */
function nameProject(root) {
  const name = root.split(/[\\/]/).at(-1) ?? "";
  Object.assign(byId("project"), { textContent: name, title: root });
  document.title = [byId("title").textContent, name, "stele-context"].filter(Boolean).join(" · ");
}

/** @param {import("./place.js").Place | null} [place] where the reader was, on a return to this entry */
async function show(place) {
  rendering.abort();
  rendering = new AbortController();
  const { signal } = rendering;
  const name = currentTab();
  const tab = Object.hasOwn(tabs, name) ? tabs[name] : undefined;
  const holder = byId("page");
  const restorePlace = notePlace(holder);
  const root = el("div", { class: "stack" });

  // Within a tab, holding the height keeps the scroll position while the new content loads.
  holder.style.minHeight = name === shownTab ? `${holder.offsetHeight}px` : "";
  if (shownTab && name !== shownTab) {
    scrollTo(0, 0);
    if (holder.contains(document.activeElement)) byId("main").focus({ preventScroll: true });
  }
  shownTab = name;
  markNavigation();
  hideTooltip();
  byId("title").textContent = tab?.title ?? "No such page";
  nameProject(tab?.group === "Project" ? byId("project").title : "");
  fill(byId("connection"));
  fill(holder, root);
  holder.ariaBusy = "true";

  try {
    if (!tab) throw new Error(`There is no page "${name}". Choose one above.`);
    await tab.module.render(root, {
      get params() {
        return params();
      },
      set: (changes, options) => go(href(changes), options),
      href,
      nameProject,
      signal,
    });
  } catch (error) {
    root.append(errorNotice(error));
  }
  if (signal.aborted) return;
  holder.ariaBusy = null;
  holder.style.minHeight = "";
  restorePlace();
  if (place) returnTo(place);
}

addEventListener("click", (event) => {
  const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (typeof address !== "string" || !address.startsWith("?") || modified || event.defaultPrevented) return;
  event.preventDefault();
  go(address);
});
// The skip link changes only the fragment, which needs no new rendering.
addEventListener("popstate", () => location.search !== shownQuery && show(history.state));

buildNavigation();
show(history.state);
