// The service worker. It stores one whole version of the site, and serves only from that.

/** Put before this script by vite.config.ts. */
declare const SITE: { version: string; files: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
// Caches belong to the origin, where other copies of the site may live under other paths.
const PREFIX = `noughts ${worker.registration.scope} `;
const CACHE = PREFIX + SITE.version;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  // Some hosts redirect index.html to its folder, and a redirected response can't answer a navigation.
  const paths = SITE.files.map((file) => (file === "index.html" ? "./" : file));
  await cache.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const path = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  const stored = await caches.match(path, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);
  return stored ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  event.waitUntil(install());
});
worker.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
