import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openDashboard, writeFiles } from "./harness.js";
import { record } from "./transcripts.js";
import { button, exactly, figure, sessions } from "./usage-page.js";

// A million output tokens cost $25 on claude-opus-5 and $10 on claude-sonnet-5.
const sample = ({ home }) =>
  record(
    home,
    { output: 400_000, tools: ["Read", "Read", "mcp__tracker__list"] },
    { session: "second", folder: "/src/blog", model: "claude-sonnet-5", daysAgo: 2, output: 300_000 },
    { session: "third", daysAgo: 20, output: 2_000_000 },
  );

const query = (page) => Object.fromEntries(new URL(page.url()).searchParams);
const focused = (page) => page.evaluate(() => document.activeElement.id);
const cells = (page, column) => page.locator(`tbody td:nth-child(${column})`).allTextContents();

test("filters live in the URL, through tabs, history and a reload", async (t) => {
  const { page } = await openDashboard(t, { prepare: sample });
  await page.goto("/");
  await figure(page, "Cost", "$13.00");
  await button(page, "30 days").click();
  await figure(page, "Cost", "$63.00");
  await button(page, "claude-opus-5").press("Enter");
  await figure(page, "Cost", "$60.00");
  assert.equal(await focused(page), "model-claude-opus-5");
  assert.deepEqual(query(page), { range: "30d", models: "claude-opus-5" });

  await page.goBack();
  await figure(page, "Cost", "$63.00");
  await page.goForward();
  await figure(page, "Cost", "$60.00");
  await button(page, "Tokens").click();
  await exactly(page.getByRole("region", { name: "Tokens by project" }), "2.4M");
  await page.getByRole("link", { name: "Conversations" }).click();
  await page.reload();
  await exactly(page, "2 conversations");
  assert.deepEqual(query(page), { range: "30d", models: "claude-opus-5", tab: "conversations" });
});

test("a day's values show on hover and from the keyboard", async (t) => {
  const { page } = await openDashboard(t, { prepare: sample });
  await page.goto("/");
  const tooltip = page.getByRole("tooltip");
  await page.getByRole("img", { name: "claude-sonnet-5" }).hover();
  assert.match(await tooltip.textContent(), /claude-sonnet-5\$3\.00$/);
  await page.mouse.move(0, 0);
  await tooltip.waitFor({ state: "hidden" });

  await button(page, "Tokens").press("Tab");
  assert.match(await tooltip.textContent(), /claude-opus-5\$10\.00$/);
  await page.keyboard.press("ArrowLeft");
  assert.match(await tooltip.textContent(), /no usage$/);
  await page.keyboard.press("ArrowLeft");
  assert.match(await tooltip.textContent(), /claude-sonnet-5\$3\.00$/);
  await page.keyboard.press("Escape");
  assert.equal(await tooltip.isVisible(), false);
});

test("a long history is drawn by the week", async (t) => {
  const prepare = ({ home }) =>
    record(home, { daysAgo: 139, output: 40_000 }, { daysAgo: 134, output: 80_000 });
  const { page } = await openDashboard(t, { prepare });
  await page.goto("/?range=all");
  await page.getByRole("img", { name: / to .*: \$3\.00/ }).waitFor();
  assert.equal(await page.locator(".column").count(), 20);
});

test("new activity appears without moving the focus or the scroll", async (t) => {
  const context = { viewport: { width: 900, height: 500 } };
  const { page, home } = await openDashboard(t, { prepare: sample, context });
  await page.goto("/");
  await page.getByRole("link", { name: "src/blog" }).focus();
  const place = async () => [await focused(page), await page.evaluate(() => scrollY)];
  const before = await place();
  assert(before[0] && before[1] > 0);

  record(home, { output: 800_000 });
  await figure(page, "Cost", "$33.00");
  assert.deepEqual(await place(), before);
  await page.getByRole("link", { name: "Anomalies 1" }).click();
  await exactly(page.getByRole("region", { name: "Costly" }), "cost $30.00");
});

test("empty states say what to do", async (t) => {
  const { page, home } = await openDashboard(t);
  await page.goto("/");
  await exactly(page, "No usage yet");
  record(home, { daysAgo: 40, output: 40_000 });
  await page.getByRole("link", { name: "show everything" }).click();
  await figure(page, "Cost", "$1.00");
  await page.getByRole("link", { name: "Anomalies" }).click();
  await exactly(page, "Nothing stands out");
});

test("conversations can be sorted, searched and extended", async (t) => {
  const replies = Array.from({ length: 60 }, (_, i) => ({
    session: `s${i}`,
    folder: i < 2 ? "/src/blog" : "/src/shop",
    daysAgo: i / 100,
    output: 4000 * (i + 1),
  }));
  const { page } = await openDashboard(t, { prepare: ({ home }) => record(home, ...replies) });
  await page.goto("/?tab=conversations");
  await exactly(page, "60 conversations");
  assert.equal((await cells(page, 2)).length, 50);
  await button(page, "Show more").click();
  assert.equal((await cells(page, 2)).length, 60);

  await page.getByRole("searchbox").pressSequentially("BLOG");
  assert.deepEqual(await sessions(page), ["s0", "s1"]);
  await button(page, "Cost").click();
  assert.deepEqual(await cells(page, 8), ["$0.20", "$0.10"]);
  await page.keyboard.press("Enter");
  assert.deepEqual(await cells(page, 8), ["$0.10", "$0.20"]);
  assert.deepEqual(query(page), { tab: "conversations", find: "BLOG", sort: "cost", order: "asc" });
});

test("the cache and breakdown pages show their sums", async (t) => {
  const reply = { input: 100_000, cacheRead: 900_000, tools: ["Read", "Read", "mcp__tracker__list"] };
  const { page } = await openDashboard(t, { prepare: ({ home }) => record(home, reply) });
  await page.goto("/?tab=cache");
  await figure(page, "Hit ratio", "90%");
  await figure(page, "Saved", "$4.05");
  await page.getByRole("link", { name: "Breakdown" }).click();
  await exactly(page, "2 calls to 1 tool");
  assert.deepEqual(await cells(page, 1), ["exploration"]);
  await page.getByText("tracker").hover();
  assert.match(await page.getByRole("tooltip").textContent(), /100% of calls/);
});

test("a model without a price is never free", async (t) => {
  const prepare = ({ home }) => record(home, { output: 40_000 }, { model: "local", output: 500 });
  const { page } = await openDashboard(t, { prepare });
  await page.goto("/");
  await figure(page, "Cost", "$1.00+");
  await page.getByRole("img", { name: "local no price" }).waitFor();
  for (const tab of ["overview", "conversations", "cache", "breakdown"]) {
    await page.goto(`/?tab=${tab}&models=local`);
    await exactly(page.getByRole("table"), "no price");
    assert.doesNotMatch(await page.locator("main").textContent(), /\$0/, tab);
  }
});

test("markup in names stays text, and long names fit a narrow screen", async (t) => {
  const markup = `<img class="planted" src=x onerror=alert(1)>${"w".repeat(60)}`;
  const reply = { folder: `/src/${markup}`, model: markup, input: 6_000_000, tools: [markup] };
  const context = { viewport: { width: 380, height: 700 } };
  const { page } = await openDashboard(t, { prepare: ({ home }) => record(home, reply), context });
  await page.goto("/");
  await page.getByRole("img", { name: markup }).hover();
  await exactly(page.getByRole("tooltip"), markup);
  for (const name of ["Overview", "Conversations", "Cache", "Anomalies", "Breakdown"]) {
    await page.getByRole("navigation").getByRole("link", { name }).click();
    await page.locator(".card").getByText(markup).first().waitFor();
    assert.equal(await page.locator(".planted").count(), 0, name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380, name);
  }
});

test("a bad range is explained", async (t) => {
  const { page } = await openDashboard(t, { prepare: sample, expectedErrors: /status of 400/ });
  await page.goto("/?range=year");
  assert.match(await page.getByRole("alert").textContent(), /no range "year"/);
  await button(page, "7 days").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await figure(page, "Cost", "$13.00");
});

test("the empty page counts malformed lines, and its advice works", async (t) => {
  const prepare = ({ home }) => {
    writeFiles(home, { ".claude/projects/work/torn.jsonl": '{"type":\nnot JSON\n' });
    record(join(home, "backup"), { output: 40_000 });
  };
  const { page, home, env, restart } = await openDashboard(t, { prepare, expectedErrors: /ERR_CONNECTION/ });
  await page.goto("/");
  await exactly(page, "Left out as malformed or too long: 2 lines of the transcripts.");
  const [variable] = (await page.locator(".start-command").textContent()).split("=");
  env[variable] = join(home, "backup", ".claude", "projects", "work");
  await restart();
  await figure(page, "Cost", "$1.00");
});

test("a project has its own name, and its link lists it alone", async (t) => {
  const folders = [
    "/code/shop",
    "/code/shop-admin",
    "/code/shop/services/api",
    "/code/blog/services/api",
    "",
  ];
  const replies = folders.map((folder, i) => ({ session: `s${i}`, folder, output: 9000 - i * 1000 }));
  const { page } = await openDashboard(t, { prepare: ({ home }) => record(home, ...replies) });
  const names = ["code/shop", "code/shop-admin", "shop/services/api", "blog/services/api", "unknown"];
  for (const [i, name] of names.entries()) {
    await page.goto("/");
    await page.locator(".bar").getByText(name, { exact: true }).click();
    await exactly(page, "1 conversation");
    assert.deepEqual(await sessions(page), [`s${i}`]);
  }
  await button(page, "All projects").click();
  await exactly(page, "5 conversations");
});

test("a cache that loses money says so", async (t) => {
  const reply = { cacheRead: 100_000, cacheWrite: 900_000 };
  const { page } = await openDashboard(t, { prepare: ({ home }) => record(home, reply) });
  await page.goto("/");
  await figure(page, "Read from the cache", "10%");
  await page.getByRole("link", { name: "Cache", exact: true }).click();
  await figure(page, "Read share", "poor");
  await figure(page, "Lost", "$0.68");
});

test("on a phone a cost and its conversation are on screen together", async (t) => {
  const reply = {
    session: crypto.randomUUID(),
    folder: "/code/a-shop-with-a-long-name/storefront",
    output: 2e6,
  };
  const context = { viewport: { width: 360, height: 800 } };
  const { page } = await openDashboard(t, { prepare: ({ home }) => record(home, reply), context });
  const uncovered = (element) => {
    const { left, right, top, height } = element.getBoundingClientRect();
    return [left + 2, right - 2].every((x) =>
      element.contains(document.elementFromPoint(x, top + height / 2)),
    );
  };
  for (const tab of ["conversations", "anomalies"]) {
    await page.goto(`/?tab=${tab}`);
    await page.locator("tbody").scrollIntoViewIfNeeded();
    for (const left of [0, 200, 2000]) {
      await page.locator(".scroll").evaluate((table, left) => table.scrollTo({ left }), left);
      for (const part of [".project-name", ".session", "td:text-is('$50.00')"]) {
        assert(await page.locator(part).evaluate(uncovered), `${part} on ${tab}, scrolled by ${left}`);
      }
    }
  }
});

test("a date of another year says which", async (t) => {
  const prepare = ({ home }) => record(home, { output: 1 }, { session: "old", daysAgo: 400, output: 40_000 });
  const { page } = await openDashboard(t, { prepare });
  await page.goto("/?range=all");
  await page.getByRole("img", { name: /^\w+ \d+, \d{4} to .*: \$1\.00/ }).waitFor();
  await page.getByRole("link", { name: "Conversations" }).click();
  await exactly(page, "2 conversations");
  const [recent, old] = await cells(page, 3);
  assert.match(recent, /^\w+ \d+, \d\d:\d\d$/);
  assert.match(old, /^\w+ \d+, \d{4}, \d\d:\d\d$/);
});

test("a whole session id can be copied or selected", async (t) => {
  const session = crypto.randomUUID();
  const { page } = await openDashboard(t, { prepare: ({ home }) => record(home, { session, output: 1 }) });
  await page.goto("/?tab=conversations");
  await page.locator(".session").click();
  assert.equal(await page.evaluate(() => getSelection().toString().trim()), session);
  await button(page, `Copy the session id ${session}`).click();
  await exactly(page, "Copied");
  await page.getByRole("searchbox").press("ControlOrMeta+v");
  assert.equal(await page.getByRole("searchbox").inputValue(), session);
});
