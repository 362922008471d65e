// Finds things on a usage page, for the tests.

/** @typedef {import("playwright-core").Page} Page */

/** Waits for a text. @type {(within: Page | import("playwright-core").Locator, text: string) => Promise<void>} */
export const exactly = (within, text) => within.getByText(text, { exact: true }).first().waitFor();

/** Waits for a headline figure. @type {(page: Page, label: string, text: string) => Promise<void>} */
export const figure = (page, label, text) =>
  exactly(page.locator(".stats > div", { has: page.getByText(label, { exact: true }) }), text);

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @param {Page} page */
export const sessions = (page) => page.locator(".session").allTextContents();
