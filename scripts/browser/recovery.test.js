// The project pages follow what happens while they are open: locks, a bad configuration, a silent server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { binary, openDashboard, writeFiles } from "./harness.js";
import { region, settled, visit } from "./steps.js";

const files = { ".stele-context.toml": "", "a.py": "walnut = 1\n", "b.py": "hazelnut = 2\n" };

test("locks that are taken, renewed and released show while the page is open", async (t) => {
  const { page, run } = await openDashboard(t, { files });
  const locks = region(page, "Locks");
  run("acquire-document-lock", "a.py", "builder", "--ttl", "600");
  await visit(page, "tab=notes");
  assert.match(await locks.innerText(), /a\.py\s+9 min left\s+Held by builder/);
  run("refresh-document-lock", "a.py", "builder", "--ttl", "7200");
  await locks.getByText(/1 h 5\d min left/).waitFor();
  run("release-document-lock", "a.py", "builder");
  run("acquire-document-lock", "b.py", "reviewer");
  await locks.getByText("reviewer").waitFor();
  assert.doesNotMatch(await locks.innerText(), /builder/);
});

test("a typo in the configuration is named, and the page opens once it is corrected", async (t) => {
  const { page, project } = await openDashboard(t, { files });
  writeFiles(project, { ".stele-context.toml": "[stele-context\n" });
  await page.goto("/?tab=search&q=walnut");
  assert.match(await page.locator(".empty").innerText(), /cannot be opened.*\.stele-context\.toml.*1/s);
  writeFiles(project, { ".stele-context.toml": "" });
  await page.locator(".hit").waitFor();
});

test("with the server stopped or suspended, a page says so, keeps its form and recovers", async (t) => {
  const expectedErrors = /ERR_CONNECTION|ERR_EMPTY_RESPONSE/;
  const { page, url, stop, project, env } = await openDashboard(t, { files, expectedErrors });
  const query = page.getByLabel("Query");
  const silence = page.getByRole("alert").filter({ hasText: "The dashboard does not answer" });
  const search = async (text) => {
    await query.fill(text);
    await query.press("Enter");
    await silence.waitFor();
    assert.equal(await query.inputValue(), text);
    assert.equal(await page.locator(".hit").count(), 0);
  };
  const recovered = async (path) => {
    await settled(page);
    assert.match(await page.locator(".hit header").innerText(), path);
    assert.equal(await silence.count(), 0);
  };
  await visit(page, "tab=health");
  await stop();
  await page.getByRole("link", { name: "Search" }).click();
  await search("walnut");

  const server = spawn(binary, ["dashboard", "--port", new URL(url).port], {
    cwd: project,
    env,
    stdio: "ignore",
  });
  const exited = once(server, "exit");
  try {
    await recovered(/a\.py/);
    server.kill("SIGSTOP");
    await search("hazelnut");
    server.kill("SIGCONT");
    await recovered(/b\.py/);
  } finally {
    server.kill("SIGKILL");
    await exited;
  }
});
