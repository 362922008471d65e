// The pages for reading code: About, Code and Changes.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { openDashboard, writeFiles } from "./harness.js";
import { click, currentLine, isInView, param, region, settled, submit, times, visit } from "./steps.js";

const shop = {
  ".stele-context.toml": "",
  "README.md": "# Shop\n\nShop is a small service that sells walnuts by post.\n",
  "pyproject.toml": '[project]\nname = "shop"\n[tool.pytest.ini_options]\n',
  "shop/store.py": `class Store:
    def save(self, order):
        return check(order)  # never None


class DiskStore(Store):
    def save(self, order):
        return "disk"


class Draft:
    def save(self):
        pass


def check(order):
    return order > 10
`,
  "shop/web.py": `from flask import Flask
from shop.store import Store

app = Flask(__name__)


@app.post("/orders")
def place(store: Store):
    return store.save(1)


@app.get("/drafts")
def guess(thing):
    return thing.save()
`,
  "tests/test_store.py": "from shop.store import check\n\n\ndef test_check():\n    assert check(11)\n",
};

const nameOnLine = (page, line, name) =>
  page.locator(`.code-line:has([data-line="${line}"])`).getByText(name, { exact: true });
const folded = async (page, title) => {
  const fold = page.locator(`#fold-${title.replaceAll(" ", "-")}`);
  await fold.waitFor();
  return fold.locator(".file-link").allTextContents();
};

test("the project opens on its overview, and a route leads to its handler", async (t) => {
  const { page } = await openDashboard(t, { files: shop });
  await page.goto("/");
  await click(page, page.getByRole("group", { name: "Project" }).getByRole("link").first());
  assert.equal(await page.title(), "About · project · stele-context");
  assert.match(await page.locator("main").innerText(), /About\s+project\s+Shop is a small service/);
  assert.match(await region(page, "Routes").innerText(), /2 routes/);
  await submit(page, "Filter routes", "orders");
  assert.deepEqual(await region(page, "Routes").locator("code").allTextContents(), ["POST /orders"]);
  await click(page, region(page, "Routes").getByRole("link"));
  assert.equal(await currentLine(page), "def place(store: Store):");

  await click(page, page.getByRole("link", { name: "shop", exact: true }));
  assert.deepEqual(await region(page, "Folder").locator("li").allTextContents(), ["store.py", "web.py"]);
});

test("a name leads to its definition, with its uses by role, implementations and callees", async (t) => {
  const prepare = ({ run }) =>
    run("annotate", "shop/store.py", "--type", "document", "--content", "Mind the lock.");
  const { page } = await openDashboard(t, { files: shop, prepare });
  await visit(page, "tab=code&file=shop/web.py&line=9");
  await click(page, nameOnLine(page, 9, "save"));
  assert.deepEqual([param(page, "file"), param(page, "line")], ["shop/store.py", "2"]);
  assert.deepEqual(await folded(page, "Implementations"), ["shop/store.py:7"]);
  assert.equal((await folded(page, "Calls"))[0], "shop/web.py:9");
  assert.deepEqual(await folded(page, "It calls"), ["shop/store.py:16"]);
  assert.match(await region(page, "Notes").innerText(), /Mind the lock/);
  for (const [kind, text] of Object.entries({
    comment: "# never None",
    string: '"disk"',
    keyword: "class",
    number: "10",
  })) {
    assert.equal(await page.locator(`.code-line .${kind}`).first().textContent(), text);
  }

  await page.setViewportSize({ width: 380, height: 400 });
  await click(page, page.locator("#fold-Calls").getByRole("link").first());
  assert.ok(await isInView(page.locator(".code-line[aria-current]")));
  assert.equal(await currentLine(page), "    return store.save(1)");
  assert.deepEqual(await folded(page, "Implementations"), ["shop/store.py:7"]);
  await click(page, region(page, "Outline").getByRole("link", { name: "guess" }));
  assert.equal(await currentLine(page), "def guess(thing):");

  await click(page, nameOnLine(page, 14, "save"));
  assert.equal(param(page, "file"), "shop/web.py");
  await click(page, region(page, "save").locator("li", { hasText: "Draft.save" }).getByRole("link"));
  assert.equal(await currentLine(page), "    def save(self):");
  assert.match(await page.locator("#fold-Calls").innerText(), /web\.py:14\s+by name alone/);

  await visit(page, "tab=code&file=shop/web.py");
  await click(page, nameOnLine(page, 4, "Flask"));
  assert.match(await region(page, "Flask").innerText(), /may come from a library/);
});

test("a long file opens at its line, colours only what is near, and Back returns to the place", async (t) => {
  const long = times(10_000, (i) => `def step${i}():\n    return step${Math.max(i - 1, 0)}()\n`).join("");
  const { page } = await openDashboard(t, { files: { ".stele-context.toml": "", "long.py": long } });
  await visit(page, "tab=code&file=long.py&line=19001");
  assert.equal(await currentLine(page), "def step9500():");
  assert.ok(await isInView(page.locator(".code-line[aria-current]")));
  assert.ok((await page.locator(".code-line").count()) <= 300);
  assert.ok((await page.locator("#code").textContent()).includes("def step17():"));

  await page.locator("#code").evaluate((pane) => pane.scrollTo(0, 20_000));
  const scrollTop = () => page.locator("#code").evaluate((pane) => pane.scrollTop);
  // Reaching the name may scroll a little further.
  await nameOnLine(page, 1010, "step503").hover();
  const before = await scrollTop();
  await click(page, nameOnLine(page, 1010, "step503"));
  assert.equal(await currentLine(page), "def step503():");
  await page.goBack();
  await page.locator('.code-line[aria-current]:has([data-line="19001"])').waitFor();
  await settled(page);
  assert.equal(await scrollTop(), before);
});

test("secret, ignored and outside files stay closed", async (t) => {
  const files = { ...shop, ".env": "KEY=hidden", ".gitignore": "*.log", "a.log": "hidden" };
  const prepare = ({ home }) => writeFiles(home, { "outside.txt": "hidden" });
  const { page, home } = await openDashboard(t, { files, prepare });
  for (const [file, why] of [
    [".env", /not indexed \(secret/],
    ["a.log", /not indexed \(gitignore/],
    ["../home/outside.txt", /outside the project/],
    [`${home}/outside.txt`, /outside the project/],
  ]) {
    await visit(page, new URLSearchParams({ tab: "code", file }).toString());
    assert.match(await page.getByRole("alert").innerText(), why);
    assert.doesNotMatch(await page.locator("main").innerText(), /hidden/);
  }
});

test("Changes shows what is broken, who is affected and which tests to run", async (t) => {
  const { page, project, env } = await openDashboard(t, { files: shop });
  await visit(page, "tab=changes");
  assert.match(await page.getByRole("alert").innerText(), /Changes needs a git repository/);

  const git = (...args) => execFileSync("git", args, { cwd: project, env, stdio: "pipe" });
  git("init");
  git("add", "shop", "tests", "README.md", "pyproject.toml", ".stele-context.toml");
  git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Start");
  await submit(page, "Git revision to compare with", "HEAD");
  assert.match(await page.locator(".empty").innerText(), /No code has changed/);

  writeFiles(project, { "shop/store.py": shop["shop/store.py"].replaceAll("check(", "verify(") });
  await click(page, page.getByRole("button", { name: "Compare" }));
  assert.match(await region(page, "Changed").innerText(), /verify.*Removed 1\s+check/s);
  assert.ok((await folded(page, "Use it directly")).includes("shop/web.py:9"));
  assert.match(await region(page, "Tests to run").locator("pre").innerText(), /pytest tests\/test_store\.py/);
  await click(page, region(page, "Broken").getByRole("link", { name: "test_store.py:5" }));
  assert.equal(await currentLine(page), "    assert check(11)");
});
