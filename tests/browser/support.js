// A site in a temporary folder, the binary run on it, and a browser that accepts no error.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = path.resolve(REPOSITORY, process.env.ALGONOTES ?? "target/debug/algonotes");

export const WIDE = { width: 1400, height: 900 };
export const PHONE = { width: 375, height: 700 };

/** How long a test waits for anything. Only a failure on a busy machine takes so long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** Sites are served below this path, which shows any link that is not relative. */
export const SUB_PATH = "/notes/";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** @type {(() => unknown)[]} Run, the latest first, when the test file ends. */
const cleanups = [];
after(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

export class TestSite {
  /** @param {Record<string, string | Buffer>} files By their paths from the site root. */
  constructor(files = {}) {
    this.root = fs.mkdtempSync(path.join(os.tmpdir(), "site-"));
    cleanups.push(() => fs.rmSync(this.root, { recursive: true, force: true }));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  /** @param {string} name */
  path(name) {
    return path.join(this.root, name);
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
  }

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /**
   * Runs a command, which must succeed.
   * @param {string[]} args
   */
  run(...args) {
    const { status, stderr, error } = spawnSync(BINARY, args, { cwd: this.root, encoding: "utf8" });
    assert.equal(status, 0, error?.message ?? stderr);
    return this;
  }

  /** @param {string[]} flags */
  build(...flags) {
    return this.run("build", ...flags);
  }

  /**
   * Starts a command that keeps running, such as `watch`. It is stopped when the test file ends.
   * @param {string[]} args
   */
  start(...args) {
    const child = spawn(BINARY, args, { cwd: this.root, stdio: ["ignore", "pipe", "pipe"] });
    const closed = once(child, "close");
    cleanups.push(() => child.kill() && closed);
    return child;
  }

  /** The URL of the output folder on disk. It ends with `/`. */
  get diskUrl() {
    return `${pathToFileURL(this.path("output")).href}/`;
  }

  /** Serves the output folder on loopback as a static host would, and gives its URL. It ends with `/`. */
  async serve() {
    const server = http.createServer((request, response) => {
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      const name = decodeURIComponent(pathname.slice(SUB_PATH.length)).replace(/(^|\/)$/, "$1index.html");
      const wanted = this.path(`output/${name}`);
      const found = pathname.startsWith(SUB_PATH) && fs.statSync(wanted, { throwIfNoEntry: false })?.isFile();
      const file = found ? wanted : this.path("output/404.html");
      response.writeHead(found ? 200 : 404, { "content-type": MEDIA_TYPES[path.extname(file)] ?? "" });
      response.end(fs.readFileSync(file));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    cleanups.push(() => server.close().closeAllConnections());
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    return `http://127.0.0.1:${port}${SUB_PATH}`;
  }
}

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM ?? candidates.find(fs.existsSync) ?? assert.fail("install Chromium, or set CHROMIUM to its path");
}

/** @type {Promise<import("playwright-core").Browser> | undefined} */
let browser;

async function launch() {
  const launched = await chromium.launch({ executablePath: findChromium() });
  cleanups.push(() => launched.close());
  return launched;
}

/**
 * Opens `url` in a fresh profile. The test fails on an uncaught exception, on a console error that `allowErrors`
 * does not match, and on a request to another host, which is never sent.
 * @param {import("node:test").TestContext} test
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions & {allowErrors?: RegExp}} options
 */
export async function openPage(test, url, { allowErrors, ...options } = {}) {
  const context = await (await (browser ??= launch())).newContext({ viewport: WIDE, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  const ownHost = new URL(url).host;
  await context.route(
    (requested) => requested.host !== ownHost,
    (route) => {
      faults.push(`a request to ${route.request().url()}`);
      return route.abort();
    },
  );
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("console", (message) => {
    if (message.type() !== "error" || allowErrors?.test(message.text())) return;
    faults.push(`${message.text()} (${message.location().url})`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * Fails on any violation that axe-core finds on the page as it stands.
 * @param {import("playwright-core").Page} page
 */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = /** @type {import("axe-core").AxeResults} */ (await page.evaluate("axe.run()"));
  const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
  assert.deepEqual(found, [], `${page.url()}\n${found.join("\n")}`);
}
