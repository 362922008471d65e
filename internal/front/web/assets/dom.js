// Element builders. A string always becomes a text node, so data never turns into markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/**
 * Attributes by name. A function is a listener (`onclick`); false, null and undefined leave the attribute out.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces the children of parent.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const nodes = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child instanceof Node) nodes.append(child);
    else if (child || child === 0) nodes.append(String(child));
  }
  parent.replaceChildren(nodes);
}

/**
 * Notes the focus and the sideways scroll within root. The function it returns gives them back to the
 * elements that then have the same ids.
 * @param {Element} root
 */
export function notePlace(root) {
  const focused = root.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const scrolled = [...root.querySelectorAll(".scroll[id]")].map(({ id, scrollLeft }) => ({
    id,
    scrollLeft,
  }));
  return () => {
    for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo({ left: scrollLeft });
    if (focused && document.activeElement === document.body) {
      document.getElementById(focused)?.focus({ preventScroll: true });
    }
  };
}

/**
 * An element of index.html.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element "${id}".`);
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  fill(element, children.flat());
  return element;
}
