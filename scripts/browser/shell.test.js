import assert from "node:assert/strict";
import { test } from "node:test";
import { inFirefox, openDashboard } from "./harness.js";

const isDark = (page) =>
  page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128);

test("the theme follows the system until it is switched, and the choice lasts", async (t) => {
  if (inFirefox) return t.skip("Playwright cannot set a stock Firefox's colour scheme");
  const { page } = await openDashboard(t, { context: { colorScheme: "dark" } });
  const toggle = (pressed) => page.getByRole("button", { name: "Dark theme", pressed });
  await page.goto("/");
  assert.equal(await isDark(page), true);
  await page.emulateMedia({ colorScheme: "light" });
  await toggle(false).waitFor();
  assert.equal(await isDark(page), false);
  await toggle(false).click();
  await page.reload();
  assert.equal(await isDark(page), true);
  await toggle(true).press("Space");
  assert.equal(await isDark(page), false);
});

test("the keyboard alone moves between pages", async (t) => {
  const { page } = await openDashboard(t);
  await page.goto("/");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), "Cache");
  assert.equal(await page.locator('[aria-current="page"]').textContent(), "Cache");
  assert.equal(await page.locator(":focus").evaluate((link) => getComputedStyle(link).outlineStyle), "solid");
});

test("an unknown tab is named", async (t) => {
  const { page } = await openDashboard(t);
  await page.goto("/?tab=constructor");
  assert.match(await page.getByRole("alert").textContent(), /no page "constructor"/);
});
