// Redraws docs/guide/dashboard.png from a month of invented activity: node --test picture.js

import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { openDashboard } from "./harness.js";
import { recordMonth } from "./transcripts.js";

test("draw the picture in the manual", async (t) => {
  const context = { viewport: { width: 1280, height: 910 } };
  const { page } = await openDashboard(t, { prepare: ({ home }) => recordMonth(home), context });
  await page.goto("/?range=30d");
  await page.locator(".column").nth(22).hover();
  await page.screenshot({ path: fileURLToPath(new URL("../../docs/guide/dashboard.png", import.meta.url)) });
});
