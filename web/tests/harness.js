// The built site on localhost, and a browser to visit it. The benchmark shares these.

import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

const DIST = new URL("../dist/", import.meta.url);

export const BUDGET_KIB = 384;

/** The files that the page starts without, as its service worker lists them. */
export const lateFiles = () =>
  JSON.parse(/late:(\[.*?\])/.exec(readFileSync(new URL("sw.js", DIST), "utf8"))[1].replaceAll("`", '"'));

/** What a first visit downloads, or else what is left for later. */
export function gzippedKib(late = false) {
  const names = readdirSync(DIST, { recursive: true }).filter((name) => lateFiles().includes(name) === late);
  const files = names.map((name) => new URL(name, DIST));
  const sizes = files.filter((file) => statSync(file).isFile()).map((file) => gzipSync(readFileSync(file)).length);
  return sizes.reduce((sum, size) => sum + size) / 1024;
}

// As plain a host as there is: under a path, with no special headers, and no compression.
const BASE = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * `site.edit(name, content)` may change a file on its way out, or return nothing to make it missing.
 * `site.folder` is the file that the folder's own address serves.
 */
export async function serve() {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(BASE.length) || site.folder;
    const file = pathname.startsWith(BASE) && (await readFile(new URL(`./${name}`, DIST)).catch(() => undefined));
    const content = site.edit(name, file || undefined);
    response.writeHead(content !== undefined ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(content ?? "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    folder: "index.html",
    edit: (_name, content) => content,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}

export const IN_FIREFOX = process.env.NOUGHTS_BROWSER === "firefox";

export function launch() {
  // This channel drives a stock Firefox, through WebDriver BiDi. Playwright is pinned, since 1.66 sends a command that
  // Firefox ESR 153 lacks.
  if (IN_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });
  if (!process.env.CHROMIUM) throw new Error("run this through scripts/web, or set CHROMIUM to the browser's path");
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--disable-gpu",
      "--no-first-run",
    ],
  });
}
