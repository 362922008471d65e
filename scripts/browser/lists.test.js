// Whatever a project page cuts short, it says so and leads to the rest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openDashboard } from "./harness.js";
import { box, click, currentLine, isInView, region, settled, submit, times, visit } from "./steps.js";

const project = (...files) => ({ ".stele-context.toml": "", ...Object.fromEntries(files.flat()) });
const shownLines = (page) =>
  page.locator(".hit [data-line]").evaluateAll((rows) => rows.map((row) => Number(row.dataset.line)));

test("a cut preview says so, and leads to the lines that follow", async (t) => {
  const body = times(30, (i) => `    total = total + weigh(order, ${i})\n`).join("");
  const files = project([["pet.py", `def validate_birth_date(order):\n${body}    return total\n`]]);
  const { page } = await openDashboard(t, { files });
  await visit(page, "tab=search&q=birth date validated");
  const shown = (await shownLines(page)).length;
  await click(page, page.getByRole("link", { name: `${32 - shown} more lines below` }));
  assert.equal(await currentLine(page), `    total = total + weigh(order, ${shown - 2})`);
  await visit(page, "tab=search&q=birth date validated&context=1");
  assert.equal((await shownLines(page)).length, 32);
});

test("an exact search shows every line, context on request, and its caveats in the page's words", async (t) => {
  const text = `${"url_prefix\n".repeat(12)}${"other\n".repeat(10)}url_prefix\n`;
  const { page } = await openDashboard(t, {
    files: project([
      ["a.txt", text],
      ["id_rsa", "KEY=1"],
    ]),
  });
  await visit(page, "tab=search&mode=exact&q=url_prefix");
  assert.deepEqual(await shownLines(page), [...times(12, (i) => i + 1), 23]);
  assert.match(await page.locator(".notice").innerText(), /Not searched: 1 secret file/);
  await click(page, page.getByLabel("Context"));
  assert.deepEqual(await shownLines(page), [...times(15, (i) => i + 1), 20, 21, 22, 23]);

  await submit(page, "Query", "URL.*x");
  const advice = await page.locator("#page").innerText();
  assert.match(advice, /tick Regex.*Ignore case matches either/s);
  assert.doesNotMatch(advice, /=true/);
});

test("Back returns to the same rows and scroll position, and a ranking's cap is no count", async (t) => {
  const files = project(times(1100, (i) => [`f${i}.txt`, `walnut number ${i}\n`]));
  const { page } = await openDashboard(t, { files });
  await visit(page, "tab=search&q=walnut");
  assert.equal(await page.getByRole("status").innerText(), "The best 1000 places; a ranking goes no deeper");
  for (const last of [39, 59]) {
    await page.getByRole("button", { name: "Show more" }).click();
    await page.locator(".hit").nth(last).waitFor();
  }
  const rows = await page.locator(".hit header").allTextContents();
  const link = page.locator(".hit header a").nth(50);
  await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
  const top = await page.evaluate(() => scrollY);
  await click(page, link);
  await page.goBack();
  await link.waitFor();
  await settled(page);
  assert.deepEqual(await page.locator(".hit header").allTextContents(), rows);
  assert.ok(top > 1000 && Math.abs((await page.evaluate(() => scrollY)) - top) < 1);
});

test("a blast radius lists every file with its panel in view, and names unresolved imports", async (t) => {
  const users = times(230, (i) => [`user${i}.js`, 'import "./hub.js";\n']);
  const files = project(users, [["hub.js", 'import "./gone.js";\n']]);
  const { page } = await openDashboard(t, { files });
  const blast = region(page, "Blast radius");
  for (const width of [1280, 380]) {
    await page.setViewportSize({ width, height: 600 });
    await visit(page, "tab=graph&all=1");
    await click(page, box(page, "user99.js"));
    assert.ok((await page.evaluate(() => scrollY)) > 300);
    assert.ok(await isInView(blast), `at ${width} pixels`);
  }
  await click(page, blast.getByRole("link", { name: "hub.js" }));
  assert.equal(await page.locator("#fold-Depend-on-it-directly li").count(), 230);
  assert.match(await blast.innerText(), /name no file 1\s+\.\/gone\.js\s+hub\.js:1/);
  assert.match(await page.locator(".notice").innerText(), /1 import of the project named no file/);
});

test("Notes has chunk notes, summaries and memories, and filters by all that it shows", async (t) => {
  const prepare = ({ run }) => {
    const chunk = JSON.parse(run("search", "expire")).result[0].chunk_id;
    run("store-chunk-agent-notes", chunk, "Not safe in threads.");
    run("store-semantic-summary", chunk, "Drops old ones.");
    run("llm-embed", "Deploys need a flag.", "deploy-rule");
    run("annotate", "ui/page.py", "--type", "document", "--content", "Slow.", "--tags", "perf");
  };
  const files = project([
    ["db/pool.py", "def expire():\n    pass\n"],
    ["ui/page.py", "x = 1\n"],
  ]);
  const { page } = await openDashboard(t, { files, prepare });
  const texts = async () => (await region(page, "Notes").locator("article > p").allTextContents()).sort();
  await visit(page, "tab=notes");
  const onPool = ["Drops old ones.", "Not safe in threads."];
  assert.deepEqual(await texts(), ["Deploys need a flag.", ...onPool, "Slow."]);
  await click(page, page.getByRole("link", { name: "perf" }));
  assert.deepEqual(await texts(), ["Slow."]);
  for (const [filter, wanted] of [
    ["db/pool.py", onPool],
    ["EXPIRE", onPool],
    ["summary pool", [onPool[0]]],
    ["walnut", []],
  ]) {
    await submit(page, "Filter notes", filter);
    assert.deepEqual(await texts(), wanted, filter);
  }
  await visit(page, "tab=code&file=db/pool.py");
  assert.deepEqual(await texts(), onPool);
});

test("Health explains any path, and lists every skipped file on request", async (t) => {
  const files = project(
    times(130, (i) => [`f${i}.log`, "x"]),
    [
      [".gitignore", "*.log\n"],
      ["a.py", "x = 1\n"],
    ],
  );
  const { page } = await openDashboard(t, { files });
  await visit(page, "tab=health");
  for (const [path, answer] of [
    ["f99.log", /f99\.log is not indexed \(gitignore\): \.gitignore:1: \*\.log/],
    ["a.py", /a\.py is indexed/],
    ["a.pyy", /not found.*Did you mean "a\.py"/],
  ]) {
    await submit(page, "Path to explain", path);
    assert.match(await page.getByRole("status").innerText(), answer);
  }
  await page.locator("#skipped-gitignore summary").click();
  await click(page, page.getByRole("link", { name: "Show all 130" }));
  assert.equal(await page.locator("#skipped-gitignore li:visible").count(), 130);
});
