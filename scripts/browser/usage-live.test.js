import assert from "node:assert/strict";
import { test } from "node:test";
import { openDashboard } from "./harness.js";
import { record } from "./transcripts.js";
import { button, exactly, figure, sessions } from "./usage-page.js";

// 40,000 output tokens cost $1.
const prepare = ({ home }) =>
  record(
    home,
    { session: "first", daysAgo: 1, output: 40_000 },
    { session: "second", folder: "/src/blog", daysAgo: 2, output: 80_000 },
    { session: "third", daysAgo: 20, output: 160_000 },
  );
const expectedErrors = /ERR_CONNECTION/;
const status = (page, text) => exactly(page.getByRole("status"), text);

test("new activity during a click does not swallow it", async (t) => {
  const { page, home } = await openDashboard(t, { prepare });
  await page.goto("/");
  await status(page, "Live");
  await button(page, "30 days").hover();
  await page.mouse.down();
  record(home, { output: 40_000 });
  await status(page, "Paused");
  await page.mouse.up();
  await figure(page, "Cost", "$8.00");
  await status(page, "Live");
});

test("selected text stays selected, and the page catches up afterwards", async (t) => {
  const { page, home } = await openDashboard(t, { prepare });
  await page.goto("/?tab=conversations");
  await page.getByText("first", { exact: true }).click();
  record(home, { output: 160_000 });
  await status(page, "Paused");
  assert.equal(await page.evaluate(() => getSelection().toString().trim()), "first");
  await page.getByRole("heading", { level: 1 }).click();
  await exactly(page, "$5.00");
  await status(page, "Live");
});

test("rows under the pointer change their figures but not their places", async (t) => {
  const { page, home } = await openDashboard(t, { prepare });
  await page.goto("/?tab=conversations");
  const row = page.getByText("src/blog");
  await row.hover();
  const before = await row.boundingBox();
  record(home, { output: 160_000 });
  await exactly(page, "$5.00");
  record(home, { session: "newest", output: 1 });
  await status(page, "Paused");
  assert.equal((await row.boundingBox()).y, before.y);
  await button(page, "Show new activity").click();
  assert.deepEqual(await sessions(page), ["newest", "first", "second"]);
  await status(page, "Live");
});

const outages = {
  stopped: { begin: (site) => site.stop(), end: (site) => site.restart() },
  suspended: { begin: (site) => site.signal("SIGSTOP"), end: (site) => site.signal("SIGCONT") },
};
for (const [name, outage] of Object.entries(outages)) {
  test(`with the server ${name} the page says so, keeps its form and recovers`, async (t) => {
    const site = await openDashboard(t, { prepare, expectedErrors });
    const { page } = site;
    await page.goto("/?tab=conversations&find=shop");
    await exactly(page, "1 conversation");
    await outage.begin(site);
    await status(page, "Not updating");
    assert.match(await page.getByRole("alert").textContent(), /does not answer.* The figures are from /);
    assert.deepEqual(await sessions(page), ["first"]);

    await button(page, "30 days").click();
    assert.notEqual(await page.getByRole("status").textContent(), "Live");
    await page.getByRole("table").waitFor({ state: "detached" });
    await status(page, "Not updating");
    await page.getByRole("searchbox").fill("src/shop");
    assert.deepEqual(await sessions(page), []);

    await outage.end(site);
    await exactly(page, "2 conversations");
    await status(page, "Live");
    assert.equal(await page.getByRole("alert").count(), 0);
    assert.equal(await page.getByRole("searchbox").inputValue(), "src/shop");
  });
}
