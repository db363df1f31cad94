import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { pageTest } from "./page.js";

/** The files that load late do so once a person uses the page. */
async function installed(page) {
  await page.keyboard.press("Shift");
  await page.locator("footer p").getByText("Ready to work offline").waitFor();
}

pageTest("after one visit it reloads and plays with the server gone", async (you) => {
  await you.open();
  await you.play("a1");
  await installed(you.page);
  you.site.close();
  await you.reload();
  await you.play("b1");
  assert.equal(await you.board(), "XXO/.O./...");
  assert.equal(await you.page.getByRole("alert").count(), 0);
  await you.open("index.html?from=chat#v=1&moves=c3,b2");
  assert.equal(await you.board(), ".../.O./..X");
  await you.paste("(;GM[4]SZ[15]RU[renju];B[hh])");
  assert.equal(await you.rules(), "Renju, 15×15");
});

/** The site built again, with another page and another script: its files by name. */
async function buildNextVersion() {
  const mark = { name: "next", transformIndexHtml: (html) => html.replace("<body>", '<body id="next">') };
  const { output } = await build({
    root: fileURLToPath(new URL("..", import.meta.url)),
    logLevel: "error",
    build: { write: false, minify: false },
    plugins: [mark],
  });
  return new Map(output.map((file) => [file.fileName, file.code ?? file.source]));
}

const NEXT = await buildNextVersion();
const next = (name, content) => NEXT.get(name) ?? (/^assets\/|^sw-/.test(name) ? undefined : content);
const cacheNames = (you) => you.page.evaluate(() => caches.keys());
const lookForUpdate = (you) => you.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

async function worksOffline(you, path) {
  await installed(you.page);
  you.site.close();
  await you.open(path);
  await you.play("c3");
  assert.match(await you.board(), /O/);
}

pageTest("it takes up a new version by itself, and keeps the game", async (you) => {
  await you.open();
  await you.play("a1");
  await installed(you.page);
  const [old] = await cacheNames(you);
  you.site.edit = next;
  await lookForUpdate(you);
  await you.page.locator("#next").getByRole("grid").waitFor();
  await installed(you.page);
  assert.equal(await you.board(), "X../.O./...");
  assert.equal((await cacheNames(you)).length, 1);
  assert.notEqual((await cacheNames(you))[0], old);
});

const HALF_UPDATES = {
  "a page that is cut off": (name, content) =>
    name === "index.html" ? next(name).split("<body")[0] : next(name, content),
  "the old page": (name, content) => (name === "index.html" ? content : next(name, content)),
  "the page in place of a missing script": (name, content) =>
    next(/index-.*js$/.test(name) ? "index.html" : name, content),
};

for (const [fault, halfway] of Object.entries(HALF_UPDATES)) {
  pageTest(`a new version with ${fault} is refused, and taken once it is whole`, async (you) => {
    await you.open();
    await installed(you.page);
    const before = await cacheNames(you);
    you.site.edit = halfway;
    const fate = await you.page.evaluate(async () => {
      const { installing } = await navigator.serviceWorker.register("sw.js");
      while (installing.state === "installing") await new Promise((resolve) => (installing.onstatechange = resolve));
      return installing.state;
    });
    assert.equal(fate, "redundant");
    await you.open();
    assert.deepEqual(await cacheNames(you), before);
    you.site.edit = next;
    await lookForUpdate(you);
    await you.page.locator("#next").getByRole("grid").waitFor();
  });
}

const CUT_WORKERS = { "sw.js": /^sw\.js$/, "the worker in use": /^sw-/ };

for (const [name, isCut] of Object.entries(CUT_WORKERS)) {
  pageTest(`an empty download of ${name} leaves the last good page`, async (you) => {
    await you.open();
    await installed(you.page);
    you.site.edit = (name, content) => (isCut.test(name) ? "" : content);
    // The browser's own check, which no page can prevent, and then the page's.
    await you.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await you.open();
    await you.page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      while (registration.installing || registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
    });
    await worksOffline(you);
  });
}

pageTest("a worker that the browser fetched empty is replaced before the page is left", async (you) => {
  await you.open();
  await installed(you.page);
  let isCut = true;
  you.site.edit = (name, content) => (name.startsWith("sw-") && isCut ? "" : content);
  await you.page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    window.mended = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await registration.update();
  });
  isCut = false;
  await you.page.evaluate(async () => void (await window.mended));
  await worksOffline(you);
});

pageTest("a failed install is tried again, and the page is not called ready before it is", async (you) => {
  let asked = 0;
  you.site.edit = (name, content) => (name === "icon-512.png" && ++asked ? undefined : content);
  await you.open();
  while (asked < 2) await you.settle();
  assert.equal(await you.page.locator("footer p").textContent(), "");
  you.site.edit = (_name, content) => content;
  await worksOffline(you);
});

const EMPTYINGS = {
  emptied: async () => caches.delete((await caches.keys())[0]),
  "half emptied": async () => {
    const cache = await caches.open((await caches.keys())[0]);
    await cache.delete((await cache.keys()).find(({ url }) => /engine-.*xz$/.test(url)));
  },
};

for (const [state, empty] of Object.entries(EMPTYINGS)) {
  pageTest(`a cache that was ${state} is filled again`, async (you) => {
    await you.open();
    await installed(you.page);
    await you.page.evaluate(empty);
    await you.open();
    await worksOffline(you);
  });
}

pageTest("it works on a host that serves index.html but not the folder", async (you) => {
  you.site.folder = "nothing";
  await you.open("index.html");
  await worksOffline(you, "");
});

pageTest("Chromium finds nothing against installing it", async (you) => {
  await you.open();
  const devtools = await you.page.context().newCDPSession(you.page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  assert.equal(manifest.startUrl, you.site.url);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  const objections = installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito");
  assert.deepEqual(objections, []);
});
