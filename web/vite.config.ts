import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, transformWithOxc, type Plugin } from "vite";

const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; base-uri 'none'; form-action 'none'";

const here = (path: string): URL => new URL(path, import.meta.url);

/** Writes sw.js with the list of the site's files and a hash of them, so that any change is a new version. */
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
      const hash = createHash("sha256");
      for (const content of files.values()) hash.update(content);
      const site = { version: hash.digest("hex").slice(0, 16), files: [...files.keys()] };
      const { code } = await transformWithOxc(readFileSync(here("src/offline/sw.ts"), "utf8"), "sw.ts");
      this.emitFile({ type: "asset", fileName: "sw.js", source: `const SITE = ${JSON.stringify(site)};\n${code}` });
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
