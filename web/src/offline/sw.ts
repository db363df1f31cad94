// The service worker. It stores one whole version of the site or none, and never serves a mixture.

/** Put before this script by vite.config.ts. `files` has the integrity hash of every file but the page. */
declare const SITE: { version: string; files: Record<string, string>; late: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
const { scope } = worker.registration;
// Caches belong to the origin, where other copies of the site may live under other paths.
const PREFIX = `noughts ${scope} `;
const CACHE = PREFIX + SITE.version;
const PAGE = "index.html";
/** Some hosts serve only one of these. */
const PAGE_PATHS = [PAGE, "./"];
const ALL_FILES = [PAGE, ...Object.keys(SITE.files)];
/** What the page can't start without. */
const FIRST_FILES = ALL_FILES.filter((path) => !SITE.late.includes(path));

async function download(path: string, options: RequestInit = { cache: "no-cache" }): Promise<Response> {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error(`${path} is missing`);
  // A copy, since a response that was redirected can't answer a navigation.
  return new Response(await response.blob(), {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
}

/** The copy that the page has just downloaded will do, if it matches its hash. */
function downloadFile(path: string): Promise<Response> {
  const integrity = SITE.files[path];
  return download(path, { cache: "force-cache", integrity }).catch(() =>
    download(path, { cache: "reload", integrity }),
  );
}

/** Hosts may add to a page on its way out, so it is known by the version that it names at its end, and not by a hash. */
async function downloadPage(path: string): Promise<Response> {
  const page = await download(path);
  if (!(await page.clone().text()).includes(`end-${SITE.version}`))
    throw new Error(`${path} is cut off, or of another version`);
  return page;
}

async function missing(paths: string[]): Promise<string[]> {
  const stored = await Promise.all(paths.map((path) => caches.match(path, { cacheName: CACHE })));
  return paths.filter((_, place) => !stored[place]);
}

/** Stores nothing until every file has arrived, and is of this version. */
async function fill(paths: string[]): Promise<void> {
  const fetchOne = (path: string): Promise<Response> =>
    path === PAGE ? Promise.any(PAGE_PATHS.map(downloadPage)) : downloadFile(path);
  const files = await Promise.all((await missing(paths)).map(async (path) => [path, await fetchOne(path)] as const));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([path, response]) => cache.put(path, response)));
}

async function olderCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

async function activate(): Promise<void> {
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Fills the gaps in the cache, and tells the page how much of it will work offline. */
async function report(page: Pick<Client, "postMessage">, wantsAll: boolean): Promise<void> {
  await fill(FIRST_FILES).catch(() => undefined);
  if (wantsAll) await fill(ALL_FILES).catch(() => undefined);
  const gaps = await missing(ALL_FILES);
  const [starts, whole] = [gaps.every((path) => SITE.late.includes(path)), gaps.length === 0];
  page.postMessage({ version: SITE.version, starts, whole, hasWanted: wantsAll ? whole : starts });
}

async function storedCopy(path: string): Promise<Response | undefined> {
  // The stored page names the stored files, which the host may no longer have.
  if (path === PAGE && (await missing(FIRST_FILES)).length > 0) return undefined;
  return caches.match(path, { cacheName: CACHE });
}

async function respond(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const isFolder = origin + pathname === scope;
  const path = isFolder || origin + pathname === scope + PAGE ? PAGE : origin + pathname;
  const stored = await storedCopy(path).catch(() => undefined);
  if (stored) return stored;
  const response = await fetch(request);
  return isFolder && response.status >= 400 ? download(PAGE).catch(() => response) : response;
}

worker.addEventListener("install", (event) => {
  // An update must not take away what already works offline.
  event.waitUntil(
    olderCaches()
      .then((older) => fill(older.length > 0 ? ALL_FILES : FIRST_FILES))
      .then(() => worker.skipWaiting()),
  );
});
worker.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
worker.addEventListener("message", (event) => {
  if (event.source) event.waitUntil(report(event.source, event.data === "all"));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
