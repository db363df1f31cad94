// The built site on localhost, and a browser to visit it. The benchmark shares these.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

const DIST = new URL("../dist/", import.meta.url);

export const BUDGET_KIB = 384;

/** What a new visitor downloads from a host that gzips, until the page works offline: the books, and all the rest. */
export async function firstVisitKib(page, site) {
  const kib = { books: 0, page: 0 };
  site.edit = (name, content) => {
    kib[name.endsWith(".book") ? "books" : "page"] += gzipSync(content ?? "").length / 1024;
    return content;
  };
  await page.goto(site.url);
  await page.locator(".cell").first().click();
  await page.locator("footer p").getByText("Ready to work offline").waitFor();
  return kib;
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
