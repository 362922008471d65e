// Graph: one folder at a time, with a panel for the selected file.

import { el, fill } from "../dom.js";
import { count, plural } from "../format.js";
import { badge, errorNotice } from "../widgets.js";
import { call, indexReady } from "./call.js";
import { panel } from "./graph-panel.js";
import { boxLink, picture } from "./graph-picture.js";
import { noFiles, notices, rest, working } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @template Row @typedef {import("./parts.js").Capped<Row>} Capped */
/** @typedef {import("./graph-picture.js").Box} Box */
/**
 * @typedef {object} Level
 * @property {string} folder empty for the root, and otherwise with a slash at its end
 * @property {number} files
 * @property {Capped<Box>} crowded
 * @property {Capped<Box>} unlinked
 * @property {string[]} [notices]
 */
/** @typedef {Level & import("./graph-picture.js").Drawing & import("./graph-panel.js").Findings} View */

// The width that a box needs for a name of usual length, with the gap beside it.
const columnWidth = 150;

/** @param {HTMLElement} root @param {Page} page */
export async function render(root, page) {
  await indexReady(root, page);
  const stage = el("section", { class: "card graph-stage", "aria-label": "Dependency graph" });
  const frame = el("div", { class: "with-aside" }, stage);
  fill(stage, working("Following imports. In a large project the first look takes a few seconds."));
  fill(root, frame);

  const depth = ["1", "2", "3", "4"].find((steps) => steps === page.params.get("depth")) ?? "2";
  /** @type {View} */
  let view;
  try {
    view = await call(page, "dashboard_graph", {
      folder: page.params.get("folder") ?? "",
      file: page.params.get("file") ?? "",
      depth: Number(depth),
      all: page.params.has("all"),
      columns: Math.max(2, Math.floor((stage.clientWidth - 40) / columnWidth)),
    });
  } catch (error) {
    const home = el("a", { href: page.href({ folder: null, file: null }) }, "Back to the whole project");
    fill(root, errorNotice(error), el("p", {}, home));
    return;
  }
  if (view.files === 0) return fill(root, noFiles(page));
  fill(
    stage,
    el(
      "header",
      {},
      breadcrumb(page, view.folder),
      el("span", { class: "muted" }, plural(view.files, "file")),
    ),
    view.rows.length > 0 && legend(view),
    picture(page, view),
    shelf(page, "Linked, but left out of the picture", view.crowded, false),
    shelf(page, "Not linked to anything else in this folder", view.unlinked, view.rows.length === 0),
  );
  const side = panel(page, view, depth);
  frame.append(side);
  root.prepend(...notices(view));
  // Beside the graph the panel keeps itself in view. On a narrow screen it stands below.
  const isChosenHere = view.selection?.file.replace(/[^/]*$/, "") === view.folder;
  if (isChosenHere && side.offsetTop > stage.offsetTop + stage.offsetHeight) side.scrollIntoView();
}

/** @param {Page} page @param {string} folder */
function breadcrumb(page, folder) {
  const names = folder.split("/").slice(0, -1);
  const crumbs = ["Project", ...names].map((name, i) => {
    const path = `${names.slice(0, i).join("/") || "."}/`;
    // A crumb has the id of its folder's box, so the focus lands here when that box is opened.
    const attributes = { id: `box-${path}`, href: page.href({ folder: path.slice(0, -1) }) };
    return el("a", { ...attributes, "aria-current": i === names.length && "location" }, name);
  });
  return el("nav", { class: "crumbs", "aria-label": "Folders" }, crumbs);
}

/** @param {View} view */
function legend({ arrows, selection }) {
  const drawn = arrows.filter((arrow) => arrow.main).length;
  const key = (/** @type {string} */ kind, /** @type {string} */ text) =>
    el("span", { "data-kind": kind }, text);
  return el(
    "p",
    { class: "graph-legend muted" },
    key("plain", "depends on"),
    selection && key("blast", "blast radius"),
    arrows.some((arrow) => arrow.cycle) && key("cycle", "cycle"),
    arrows.some((arrow) => arrow.violation) && key("violation", "violation"),
    drawn < arrows.length &&
      el(
        "span",
        {},
        `${drawn} of ${count(arrows.length)} links are drawn. Point at a box for all of its own.`,
      ),
  );
}

/** The boxes that are not drawn. @param {Page} page @param {string} title @param {Capped<Box>} boxes @param {boolean} open */
function shelf(page, title, boxes, open) {
  if (boxes.total === 0) return null;
  const wanted =
    open || page.params.has("all") || boxes.total <= 12 || boxes.rows.some((box) => box.selected);
  return el(
    "details",
    { id: `shelf-${title.split(" ")[0]}`, class: "graph-shelf", open: wanted },
    el("summary", {}, title, " ", badge(count(boxes.total))),
    el(
      "div",
      { class: "graph-chips" },
      boxes.rows.map((box) => boxLink(page, box)),
      rest(page, boxes),
    ),
  );
}
