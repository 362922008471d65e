// The columns that tell one conversation from another.

import { el } from "../dom.js";
import { keyed, modelColour } from "./data.js";

/** @typedef {import("./data.js").Conversation} Conversation */

const copiedMilliseconds = 1500;

/**
 * @param {import("./data.js").Data} data
 * @returns {import("../widgets.js").Column<Conversation>[]}
 */
export function identity(data) {
  const project = (/** @type {Conversation} */ c) =>
    el("span", { class: "project-name", title: c.folder }, c.project);
  const models = (/** @type {Conversation} */ c) =>
    c.models.map((model) => keyed(model, modelColour(data, model)));
  return [
    { title: "Conversation", cell: (c) => el("div", { class: "identity" }, project(c), session(c.session)) },
    { title: "Models", cell: (c) => el("div", { class: "models" }, models(c)) },
  ];
}

/** Shows the start of an id, and copies or selects all of it. @param {string} id */
function session(id) {
  const text = el("code", { class: "session", title: id }, id);
  const label = `Copy the session id ${id}`;
  const button = el(
    "button",
    { id: `copy-${id}`, class: "copy", type: "button", "aria-label": label },
    "Copy",
  );
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(id);
      button.textContent = "Copied";
      setTimeout(() => button.replaceChildren("Copy"), copiedMilliseconds);
    } catch {
      // The browser may refuse the clipboard. The keyboard can then copy the selection.
      getSelection()?.selectAllChildren(text);
    }
  });
  return el("span", { class: "session-line" }, text, button);
}
