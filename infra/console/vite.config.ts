import { defineConfig } from "vite";

const node = process.env.JOBLEDGER_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  // Relative addresses let a proxy serve the console under any path.
  base: "./",
  build: {
    target: ["chrome123", "firefox124", "safari17.5"],
    // The Content-Security-Policy allows no data: addresses.
    assetsInlineLimit: 0,
    // The explorer, with its editor, is loaded on demand.
    chunkSizeWarningLimit: 700,
    modulePreload: { polyfill: false },
    license: { fileName: "assets/licenses.txt" },
  },
  server: { proxy: { "/graphql": node, "^/api/": node } },
});
