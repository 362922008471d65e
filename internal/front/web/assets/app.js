// The shell: it reads the URL, draws the navigation and hands the page to its module.

import { byId, el, fill, notePlace } from "./dom.js";
import { hideTooltip } from "./tooltip.js";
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
 * @property {AbortSignal} signal aborts when this rendering is replaced
 */
/** @typedef {{ render(root: HTMLElement, page: Page): unknown }} PageModule */

/** @type {Record<string, { group: string, title: string, load: () => Promise<PageModule> }>} */
const tabs = {
  overview: { group: "Usage", title: "Overview", load: () => import("./usage/overview.js") },
  conversations: { group: "Usage", title: "Conversations", load: () => import("./usage/conversations.js") },
  cache: { group: "Usage", title: "Cache", load: () => import("./usage/cache.js") },
  anomalies: { group: "Usage", title: "Anomalies", load: () => import("./usage/anomalies.js") },
  breakdown: { group: "Usage", title: "Breakdown", load: () => import("./usage/breakdown.js") },
  search: { group: "Project", title: "Search", load: () => import("./project/search.js") },
  graph: { group: "Project", title: "Graph", load: () => import("./project/graph.js") },
  notes: { group: "Project", title: "Notes and locks", load: () => import("./project/notes.js") },
  health: { group: "Project", title: "Health", load: () => import("./project/health.js") },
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
  if (replace || address === location.search) history.replaceState(null, "", address);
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

async function show() {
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
  document.title = `${byId("title").textContent} · stele-context`;
  fill(holder, root);
  holder.ariaBusy = "true";

  try {
    if (!tab) throw new Error(`There is no page "${name}". Choose one above.`);
    const module = await tab.load();
    signal.throwIfAborted();
    await module.render(root, {
      get params() {
        return params();
      },
      set: (changes, options) => go(href(changes), options),
      href,
      signal,
    });
  } catch (error) {
    root.append(errorNotice(error));
  }
  if (signal.aborted) return;
  holder.ariaBusy = null;
  holder.style.minHeight = "";
  restorePlace();
}

addEventListener("click", (event) => {
  const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (typeof address !== "string" || !address.startsWith("?") || modified || event.defaultPrevented) return;
  event.preventDefault();
  go(address);
});
// The skip link changes only the fragment, which needs no new rendering.
addEventListener("popstate", () => location.search !== shownQuery && show());

buildNavigation();
show();
