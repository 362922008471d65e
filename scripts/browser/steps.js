// Steps and locators that the tests of the project pages share.

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
export const settled = (page) => page.locator("#page:not([aria-busy]) > *").waitFor();

/** @param {Page} page @param {string} name */
export const region = (page, name) => page.getByRole("region", { name, exact: true });

/** @param {Page} page @param {string} path */
export const box = (page, path) => page.locator(`.graph-box[data-path="${path}"]`);

/** @param {Page} page @param {string} key */
export const param = (page, key) => new URL(page.url()).searchParams.get(key);

/** The text of the marked line of a file. @param {Page} page */
export const currentLine = (page) => page.locator(".code-line[aria-current]").textContent();

/** Whether an element's top edge is on screen, with nothing over it. @param {import("playwright-core").Locator} locator */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 10, top + 10));
  });

/** @param {Page} page @param {string} query */
export async function visit(page, query) {
  await page.goto(`/?${query}`);
  await settled(page);
}

/** @param {Page} page @param {import("playwright-core").Locator} locator */
export async function click(page, locator) {
  await locator.click();
  await settled(page);
}

/** @param {Page} page @param {string} key */
export async function press(page, key) {
  await page.keyboard.press(key);
  await settled(page);
}

/** Types into a form's field and sends it. @param {Page} page @param {string} label @param {string} text */
export async function submit(page, label, text) {
  await page.getByLabel(label).fill(text);
  await press(page, "Enter");
}

/** Makes lines, or with `Object.fromEntries` files. @template T @param {number} length @param {(i: number) => T} make */
export const times = (length, make) => Array.from({ length }, (_, i) => make(i));
