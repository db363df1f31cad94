import assert from "node:assert/strict";
import { pageTest } from "./page.js";

const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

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
});

pageTest("it takes up a new version by itself, and keeps the game", async (you) => {
  await you.open();
  await you.play("a1");
  await installed(you.page);
  you.site.edit = (name, content) => {
    if (name === "sw.js") return String(content).replace(/"version":"\w+"/, '"version":"next"');
    return name === "index.html" ? String(content).replace("<body>", '<body id="next">') : content;
  };
  await you.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await you.page.locator("#next").getByRole("grid").waitFor();
  assert.equal(await you.board(), "X../.O./...");
  assert.deepEqual(await you.page.evaluate(() => caches.keys()), [`noughts ${you.site.url} next`]);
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
