// Starts the binary with a temporary home and project, and opens its dashboard in Chromium or Firefox.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

/** @typedef {Record<string, string>} Files contents by relative path */
/**
 * @typedef {object} Site
 * @property {string} home
 * @property {string} project
 * @property {NodeJS.ProcessEnv} env
 * @property {(...args: string[]) => string} run runs the binary in the project and returns its output
 */

assert(process.env.STELE_BINARY, "Set STELE_BINARY to the path of a stele-context binary.");
export const binary = resolve(process.env.INIT_CWD ?? ".", process.env.STELE_BINARY);

export const inFirefox = Boolean(process.env.FIREFOX);

const browser = await (inFirefox ? launchFirefox() : launchChromium());
after(() => browser.close());

function launchChromium() {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH?.split(delimiter)
      .map((dir) => join(dir, "chromium"))
      .find(existsSync);
  assert(executablePath, "Put chromium on PATH, or set CHROMIUM to the path of Chromium or Chrome.");
  return chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/** This channel drives a stock Firefox over WebDriver BiDi. Without it, Playwright needs its own build. */
function launchFirefox() {
  // Firefox writes to the home folder even when it is given a profile.
  const home = mkdtempSync(join(tmpdir(), "stele-firefox-"));
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
    // Firefox takes another address for its remote settings only with this variable, which also bars other hosts.
    env: { PATH: process.env.PATH, HOME: home, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    firefoxUserPrefs: {
      // Scroll bars take no room, as in headless Chromium.
      "ui.useOverlayScrollbars": 1,
      // Playwright's profile turns off updates, health reports and studies. These stop the other requests.
      "browser.region.network.url": "",
      "dom.push.connection.enabled": false,
      "network.captive-portal-service.enabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
      "toolkit.telemetry.server": "",
    },
  });
}

/**
 * Starts a dashboard and opens a blank page for it; `page.goto("/?tab=cache")` then shows it. The test fails
 * on a console error, an uncaught exception or a request to another host.
 * @param {import("node:test").TestContext} t
 * @param {object} [options]
 * @param {Files} [options.files] the project
 * @param {(site: Site) => unknown} [options.prepare] runs before the dashboard starts
 * @param {RegExp} [options.expectedErrors] console errors that the test provokes
 * @param {import("playwright-core").BrowserContextOptions} [options.context]
 */
export async function openDashboard(t, { files = {}, prepare, expectedErrors, context } = {}) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "stele-browser-")));
  /** @type {string[]} */
  const faults = [];
  /** @type {(() => unknown)[]} */
  const cleanups = [() => rmSync(scratch, { recursive: true, force: true })];
  t.after(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
    assert.deepEqual(faults, []);
  });

  const site = makeSite(scratch, files);
  await prepare?.(site);
  let server = await serve(site, "0");
  const stop = () => server.stop();
  cleanups.push(stop);
  /** Starts the dashboard again at the same address, with `env` as it is now. */
  const restart = async () => {
    await stop();
    server = await serve(site, new URL(server.url).port);
  };
  const signal = (/** @type {NodeJS.Signals} */ name) => server.child.kill(name);

  const page = await browser.newPage({ baseURL: server.url, timezoneId: "UTC", ...context });
  cleanups.push(() => page.close());
  page.setDefaultTimeout(15_000);
  page.on("pageerror", (error) => faults.push(`exception: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error" && !expectedErrors?.test(message.text())) {
      faults.push(`console: ${message.text()} (${message.location().url})`);
    }
  });
  await page.route(
    (url) => url.origin !== new URL(server.url).origin,
    (route) => {
      faults.push(`request to another host: ${route.request().url()}`);
      return route.abort();
    },
  );
  return { ...site, url: server.url, stop, restart, signal, page };
}

/**
 * @param {string} dir
 * @param {Files} files
 */
export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
}

/**
 * @param {string} scratch
 * @param {Files} files
 * @returns {Site}
 */
function makeSite(scratch, files) {
  const home = join(scratch, "home");
  const project = join(scratch, "project");
  mkdirSync(home);
  mkdirSync(project);
  writeFiles(project, files);
  // Nothing else is inherited, so no variable can point the binary at real transcripts or a provider.
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, TZ: "UTC" };
  const run = (/** @type {string[]} */ ...args) =>
    execFileSync(binary, args, { cwd: project, env, encoding: "utf8", stdio: "pipe" });
  return { home, project, env, run };
}

/**
 * @param {Site} site
 * @param {string} port
 */
async function serve({ project, env }, port) {
  const args = ["dashboard", "--port", port, "--project", project];
  const child = spawn(binary, args, { cwd: project, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill("SIGINT");
    child.kill("SIGCONT"); // A test may have suspended it.
    await exited;
  };
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/[^\s"]+/)?.[0];
    if (url) return { url, stop, child };
  }
  throw new Error("The dashboard ended without printing its URL.");
}
