// Calls to the project's tools, and the wait for its index.

import { el, fill } from "../dom.js";
import { count } from "../format.js";
import { empty } from "../widgets.js";
import { pause, postJSON } from "./connection.js";

/** @typedef {import("../app.js").Page} Page */
/** @typedef {{ success?: boolean, result: any, error: string, hint?: string }} Reply */

/**
 * Tools advise their callers of arguments and of other tools. These are the pages' controls for the same.
 * @type {[RegExp, string][]}
 */
const controls = [
  [/set regex=true/, "tick Regex"],
  [/ignore_case=true/, "Ignore case"],
  [/set regex=false/, "untick Regex"],
  [/(named_in|all_languages)=true/, "an exact search"],
  [/, or narrow the paths/, ""],
  [/ ?get_file_tree and map list the project's paths\./, ""],
  [/Without a git repository, give a target\./, "Changes needs a git repository and a revision that it has."],
  [/ ?A target needs no revision\./, ""],
];

/**
 * Runs a tool and returns its result. A failure throws an Error whose message is meant for the person.
 * @param {Pick<Page, "signal">} page
 * @param {string} tool
 * @param {Record<string, unknown>} [parameters]
 * @returns {Promise<any>}
 */
export async function call({ signal }, tool, parameters = {}) {
  /** @type {Reply} */
  const reply = await postJSON("api/call", { tool, parameters }, signal);
  if (!reply.success) throw new Error(explain(reply));
  return reply.result;
}

/**
 * Waits until the project is open and indexed, and meanwhile says in root what holds that up.
 * @param {HTMLElement} root
 * @param {Page} page
 */
export async function indexReady(root, page) {
  for (;;) {
    // During a build the server holds each answer back for a second, which paces this loop.
    /** @type {Reply} */
    const reply = await postJSON("api/call", { tool: "index_status" }, page.signal);
    if (!reply.success) {
      const advice = "This page opens once that is put right.";
      const problem = empty("The project cannot be opened", explain(reply), el("br"), advice);
      if (root.textContent !== problem.textContent) fill(root, problem);
      await pause(1000);
      continue;
    }
    page.nameProject(reply.result.project_root);
    if (reply.result.state === "ready") return fill(root);
    const { done, total } = reply.result.progress;
    const bar = el("progress", { max: total, value: total > 0 && done, "aria-label": "Files indexed" });
    const text = `${count(done)} of ${count(total)} files are done. This page opens when they all are.`;
    fill(root, empty("Building the index", bar, el("br"), text));
  }
}

/** Rewords a tool's advice for a person at this page. @param {string} text */
export const forPerson = (text) =>
  controls.reduce((so, [advice, control]) => so.replace(advice, control), text);

/** The route's opening words are for programs. @param {Reply} reply */
function explain({ error, hint = "" }) {
  const cause = error.replace(/^(Tool execution failed|Invalid parameters for \w+): /, "");
  return `${cause} ${forPerson(hint)}`.trim();
}
