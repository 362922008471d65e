// The page's one tooltip, which both the pointer and the keyboard reach.

import { byId, fill } from "./dom.js";

const gap = 10;
const box = byId("tooltip");
/** @type {Element | undefined} */
let owner;

/**
 * Shows content beside target while it is hovered or focused.
 * @template {Element} E
 * @param {E} target
 * @param {() => import("./dom.js").Child} content
 */
export function withTooltip(target, content) {
  const show = () => {
    owner = target;
    fill(box, content());
    box.hidden = false;
    place();
  };
  const hide = () => owner === target && hideTooltip();
  target.addEventListener("pointerenter", show);
  target.addEventListener("pointerleave", hide);
  // Chromium makes an SVG element a tab stop as soon as it listens for focus.
  if (target instanceof HTMLElement || target.hasAttribute("tabindex")) {
    target.addEventListener("focus", show);
    target.addEventListener("blur", hide);
  }
  return target;
}

export function hideTooltip() {
  owner = undefined;
  box.hidden = true;
}

// Beside the owner where there is room, and otherwise above or below it.
function place() {
  if (!owner) return;
  const { left, right, top, bottom } = owner.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = box;
  const { clientWidth, clientHeight } = document.documentElement;
  const beside = [right + gap, left - gap - width].find((x) => x >= gap && x + width <= clientWidth - gap);
  const x = beside ?? Math.min(left, clientWidth - gap - width);
  const clear = top - gap - height >= gap ? top - gap - height : bottom + gap;
  const y = beside === undefined ? clear : top;
  box.style.left = `${Math.max(gap, x)}px`;
  box.style.top = `${Math.max(gap, Math.min(y, clientHeight - gap - height))}px`;
}

addEventListener("scroll", place, { capture: true, passive: true });
addEventListener("keydown", (event) => event.key === "Escape" && hideTooltip());
