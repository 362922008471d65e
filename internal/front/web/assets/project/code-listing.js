// A file's lines. All are there as plain text, for the browser's Find; only those near the view are coloured.

import { el, fill } from "../dom.js";
import { codeHref } from "./parts.js";

/** @typedef {import("../app.js").Page} Page */
/** @typedef {[kind: string, text: string]} Token */

const blockLines = 100;
const linePixels = 20;

/**
 * @param {Page} page
 * @param {string} path
 * @param {Token[][]} lines
 * @param {number} first the number of the first of them
 * @param {number} current the line to mark, or 0
 */
export function listing(page, path, lines, first, current) {
  const sheet = el("div", { class: "code-sheet" });
  const element = el("section", { id: "code", class: "pane", "aria-label": "Source", tabindex: 0 }, sheet);
  sheet.style.setProperty("--line-height", `${linePixels}px`);
  sheet.style.setProperty("--digits", `${String(first + lines.length).length}ch`);

  /** @type {Map<Element, number>} */
  const plain = new Map();
  const colour = (/** @type {Element} */ block) => {
    const start = plain.get(block);
    if (start === undefined) return;
    plain.delete(block);
    block.removeAttribute("class");
    const rows = lines.slice(start, start + blockLines);
    fill(
      block,
      rows.map((tokens, i) => row(page, path, tokens, first + start + i, current)),
    );
  };
  const nearView = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) colour(target);
    },
    { root: element, rootMargin: "100% 0px" },
  );
  page.signal.addEventListener("abort", () => nearView.disconnect());

  for (let start = 0; start < lines.length; start += blockLines) {
    const rows = lines.slice(start, start + blockLines);
    const text = rows.map((tokens) => tokens.map(([, piece]) => piece).join("")).join("\n");
    const block = el("div", { class: "uncoloured" }, text);
    block.style.height = `${rows.length * linePixels}px`;
    sheet.append(block);
    plain.set(block, start);
    nearView.observe(block);
  }
  if (lines.length === 0) fill(element, el("p", { class: "muted working" }, "The file is empty."));

  /** Call it once the element is in the document. */
  function showLine() {
    const index = Math.min(Math.max(current - first, 0), lines.length - 1);
    const block = sheet.children[Math.floor(index / blockLines)];
    if (block) colour(block);
    element.scrollTop = index * linePixels - element.clientHeight / 4;
  }
  return { element, showLine };
}

/** @param {Page} page @param {string} path @param {Token[]} tokens @param {number} number @param {number} current */
function row(page, path, tokens, number, current) {
  const href = codeHref(page, path, number);
  const pieces = tokens.map(([kind, text]) => {
    if (kind !== "name" && kind !== "definition") return kind ? el("span", { class: kind }, text) : text;
    return el("a", { class: kind, href: `${href}&name=${encodeURIComponent(text)}` }, text);
  });
  return el(
    "div",
    { class: "code-line", "aria-current": number === current && "location" },
    el("a", { href, "data-line": number, "aria-label": `Line ${number}`, tabindex: -1 }),
    el("code", {}, pieces),
  );
}
