// Calls to the project's tools, and the wait for its index.

import { el, fill } from "../dom.js";
import { count } from "../format.js";
import { empty } from "../widgets.js";

/** @typedef {import("../app.js").Page} Page */

/**
 * Runs a tool and returns its result. A failure throws an Error whose message is meant for the person.
 * @param {Page} page
 * @param {string} tool
 * @param {Record<string, unknown>} [parameters]
 * @returns {Promise<any>}
 */
export async function call(page, tool, parameters = {}) {
  const reply = await post(page, tool, parameters);
  if (!reply.success) throw new Error(explain(reply));
  return reply.result;
}

/**
 * Shows the progress of a build until the index is ready. Without a project it says so and returns false.
 * @param {HTMLElement} root
 * @param {Page} page
 */
export async function indexReady(root, page) {
  for (;;) {
    // During a build the server holds each answer back for a second, which paces this loop.
    const reply = await post(page, "index_status", {});
    if (!reply.success) {
      const command = el("code", {}, "stele-context dashboard --project DIR");
      fill(root, empty("No project is open", explain(reply), el("br"), "To name one, run ", command));
      return false;
    }
    if (reply.result.state === "ready") {
      fill(root);
      return true;
    }
    const { done, total } = reply.result.progress;
    const bar = el("progress", { max: total, value: total > 0 && done, "aria-label": "Files indexed" });
    const text = `${count(done)} of ${count(total)} files are done. This page opens when they all are.`;
    fill(root, empty("Building the index", bar, el("br"), text));
  }
}

/**
 * @param {Page} page
 * @param {string} tool
 * @param {Record<string, unknown>} parameters
 * @returns {Promise<{ success?: boolean, result: any, error: string, hint?: string }>}
 */
async function post({ signal }, tool, parameters) {
  const response = await fetch("api/call", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ tool, parameters }),
    signal,
  }).catch((cause) => {
    signal.throwIfAborted();
    throw new Error("The dashboard does not answer. Start it again with: stele-context dashboard", { cause });
  });
  return response.json();
}

/** The route's opening words are for programs. @param {{ error: string, hint?: string }} reply */
function explain({ error, hint = "" }) {
  return `${error.replace(/^(Tool execution failed|Invalid parameters for \w+): /, "")} ${hint}`.trim();
}
