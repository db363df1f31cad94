import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, minify, transformWithOxc, type Plugin } from "vite";

const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'; form-action 'none'";

/** The files that the page starts without. */
const LATE = /\.book$/;

const here = (path: string): URL => new URL(path, import.meta.url);

const digest = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("base64");

/** Writes the service worker with a hash of each of the site's files, so that any change is a new version, which the page names. */
function offline(): Plugin {
  return {
    name: "offline",
    enforce: "post",
    async generateBundle(_options, bundle) {
      const files = new Map<string, string | Uint8Array>();
      for (const name of readdirSync(here("public"))) files.set(name, readFileSync(here(`public/${name}`)));
      for (const file of Object.values(bundle)) {
        files.set(file.fileName, file.type === "chunk" ? file.code : file.source);
      }
      const hashes = [...files].map(([name, content]) => [name, `sha256-${digest(content)}`] as const);
      const version = createHash("sha256").update(hashes.join()).digest("hex").slice(0, 16);
      const late = [...files.keys()].filter((name) => LATE.test(name));
      const site = { version, files: Object.fromEntries(hashes.filter(([name]) => name !== "index.html")), late };
      const page = bundle["index.html"];
      if (page?.type !== "asset") throw new Error("the bundle has no index.html");
      page.source = String(page.source)
        .replace("<html", `<html data-version="${version}"`)
        .replace("</body>", `<div id="end-${version}"></div></body>`);
      const { code } = await transformWithOxc(readFileSync(here("src/offline/sw.ts"), "utf8"), "sw.ts");
      const script = await minify("sw.js", `const SITE = ${JSON.stringify(site)};\n${code}`);
      for (const fileName of ["sw.js", `sw-${version}.js`]) {
        this.emitFile({ type: "asset", fileName, source: `${script.code}\n// end-${version}\n` });
      }
    },
  };
}

/** Has the browser itself refuse any outside request. Vite's development server needs more, so it goes without. */
function contentPolicy(): Plugin {
  return {
    name: "content-policy",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
  };
}

export default defineConfig({
  base: "./",
  build: {
    modulePreload: false,
    assetsInlineLimit: 0,
    // Has Chrome compile the script as it loads, and not during the first move.
    rolldownOptions: { output: { postBanner: "//# allFunctionsCalledOnLoad" } },
  },
  plugins: [contentPolicy(), offline()],
});
