// The service worker. It stores one whole version of the site or none, and never serves a mixture.

/** Put before this script by vite.config.ts. `files` has the integrity hash of every file but the page. */
declare const SITE: { version: string; files: Record<string, string> };

const worker = self as unknown as ServiceWorkerGlobalScope;
const { scope } = worker.registration;
// Caches belong to the origin, where other copies of the site may live under other paths.
const PREFIX = `noughts ${scope} `;
const CACHE = PREFIX + SITE.version;
const PAGE = "index.html";
/** Some hosts serve only one of these. */
const PAGE_PATHS = [PAGE, "./"];

async function download(path: string, integrity?: string): Promise<Response> {
  const response = await fetch(path, { cache: "no-cache", integrity });
  if (!response.ok) throw new Error(`${path} is missing`);
  // A copy, since a response that was redirected can't answer a navigation.
  return new Response(await response.blob(), {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
}

/** Hosts may add to a page on its way out, so it is known by the version that it names, and not by a hash. */
async function downloadPage(path: string): Promise<Response> {
  const page = await download(path);
  if (!(await page.clone().text()).includes(SITE.version)) throw new Error(`${path} is of another version`);
  return page;
}

async function isWhole(): Promise<boolean> {
  const stored = [PAGE, ...Object.keys(SITE.files)].map((path) => caches.match(path, { cacheName: CACHE }));
  return (await Promise.all(stored)).every(Boolean);
}

/** Stores nothing until every file has arrived, and is of this version. */
async function fill(): Promise<void> {
  const files = await Promise.all([
    Promise.any(PAGE_PATHS.map(downloadPage)).then((page) => [PAGE, page] as const),
    ...Object.entries(SITE.files).map(async ([path, hash]) => [path, await download(path, hash)] as const),
  ]);
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([path, response]) => cache.put(path, response)));
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Refills a cache that has been emptied, and tells the page whether it will work offline. */
async function report(page: Pick<Client, "postMessage">): Promise<void> {
  if (!(await isWhole())) await fill().catch(() => undefined);
  page.postMessage({ whole: await isWhole() });
}

async function storedCopy(path: string): Promise<Response | undefined> {
  // The stored page names the stored files, which the host may no longer have.
  if (path === PAGE && !(await isWhole())) return undefined;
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
  event.waitUntil(fill().then(() => worker.skipWaiting()));
});
worker.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
worker.addEventListener("message", (event) => {
  if (event.source) event.waitUntil(report(event.source));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
