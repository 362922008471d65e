// The panel beside the graph: a file's blast radius, and the cycles and violations of the file or the folder.

import { el } from "../dom.js";
import { count, plural } from "../format.js";
import { badge, card, errorNotice, segmented } from "../widgets.js";
import { fileLink, fold, muted, placeItem, rest } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @template Row @typedef {import("./parts.js").Capped<Row>} Capped */
/**
 * @typedef {object} Selection
 * @property {string} file
 * @property {string} severity
 * @property {number} affected
 * @property {Capped<string>[]} steps
 * @property {Capped<string>} uses
 * @property {{ import: string, line: number }[]} [unresolved]
 */
/**
 * @typedef {object} Findings
 * @property {Selection} [selection]
 * @property {Capped<{ files: number, loop: string[] }>} cycles
 * @property {Capped<{ source: string, target: string, line: number, rule: string, reason: string }>} violations
 * @property {number} rules
 * @property {string} [rules_problem]
 */

/** @type {Record<string, "good" | "warn" | "bad">} */
const severityTones = { NONE: "good", LOW: "good", MEDIUM: "warn", HIGH: "bad" };

/** @param {Page} page @param {Findings & { folder: string }} view @param {string} depth */
export function panel(page, view, depth) {
  const { selection } = view;
  const subject = selection ? "this file" : "this folder";
  return el(
    "aside",
    { id: "graph-panel", class: "stack graph-panel pane" },
    selection
      ? blastCard(page, selection, view.folder, depth)
      : card("Blast radius", muted("Open a folder and choose a file to see what a change to it can reach.")),
    cyclesCard(page, view, subject),
    violationsCard(page, view, subject),
  );
}

/** @param {Page} page @param {Selection} selection @param {string} folder @param {string} depth */
function blastCard(page, { file, severity, affected, steps, uses, unresolved = [] }, folder, depth) {
  const [level = "", sentence] = severity.split(": ");
  const clear = el("a", { href: page.href({ file: null, folder: folder.slice(0, -1) }) }, "Clear");
  const depths = { 1: "1", 2: "2", 3: "3", 4: "4" };
  return card(
    { title: "Blast radius", action: clear },
    fileLink(page, file),
    el(
      "p",
      {},
      el("span", { class: "figure" }, plural(affected, "file")),
      " ",
      badge(level.toLowerCase(), severityTones[level]),
    ),
    muted(sentence),
    el(
      "div",
      { class: "toolbar" },
      muted("Steps to follow"),
      segmented("Steps to follow", depths, depth, (chosen) => page.set({ depth: chosen })),
    ),
    steps.map((files, i) => fileList(page, i === 0 ? "Depend on it directly" : `${i + 1} steps away`, files)),
    fileList(page, "It depends on", uses),
    fold(
      "Imports that name no file",
      unresolved.map(({ import: symbol, line }) => placeItem(page, { path: file, line, symbol })),
      true,
    ),
  );
}

/** @param {Page} page @param {string} title @param {Capped<string>} files */
function fileList(page, title, files) {
  const items = files.rows.map((path) => el("li", {}, selectLink(page, path)));
  return fold(title, items, files.total <= 8);
}

/** @param {Page} page @param {string} file */
const selectLink = (page, file) => fileLink(page, file, 0, page.href({ folder: null, file }));

/** @param {Page} page @param {Findings} findings @param {string} subject */
function cyclesCard(page, { cycles }, subject) {
  const rows = cycles.rows.map(({ files, loop }) => {
    const items = loop.map((path) => el("li", {}, selectLink(page, path)));
    const text = `${count(files)} files import each other. One way round:`;
    return el("div", { class: "finding", "data-tone": "warn" }, muted(text), el("ol", {}, items));
  });
  return card(
    { title: "Cycles", action: cycles.total > 0 && badge(count(cycles.total), "warn") },
    cycles.total > 0 ? [...rows, rest(page, cycles)] : muted(`No import cycle runs through ${subject}.`),
  );
}

/** @param {Page} page @param {Findings} findings @param {string} subject */
function violationsCard(page, { violations, rules, rules_problem }, subject) {
  const title = "Boundary violations";
  if (rules_problem) return card(title, errorNotice(rules_problem));
  if (rules === 0) {
    const file = el("code", {}, "stellaris.boundaries.json");
    return card(
      title,
      muted(["No rules yet. List the imports to forbid in ", file, " at the project's root."]),
    );
  }
  if (violations.total === 0)
    return card(title, muted(`None for ${subject}, with ${plural(rules, "rule")} checked.`));
  const rows = violations.rows.map(({ source, line, target, rule, reason }) =>
    el(
      "div",
      { class: "finding", "data-tone": "bad" },
      el("strong", {}, rule),
      reason && muted(reason),
      el("ol", {}, el("li", {}, fileLink(page, source, line)), el("li", {}, fileLink(page, target))),
    ),
  );
  return card({ title, action: badge(count(violations.total), "bad") }, rows, rest(page, violations));
}
