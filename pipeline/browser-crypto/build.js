// node build.js [OUTPUT]: bundle index.js as one classic script, since modules do not load from file://.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(here(path), "utf8");

const notices = Object.entries(JSON.parse(read("package.json")).dependencies)
  .filter(([name]) => name.startsWith("@noble/"))
  .map(([name, version]) => `${name} ${version}\n\n${read(`node_modules/${name}/LICENSE`).trim()}`);

await build({
  entryPoints: [here("index.js")],
  outfile: process.argv[2] ?? here("../../theme/static/js/fightcard-crypto.js"),
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2020",
  banner: { js: "/*! fightcard, AGPL-3.0-or-later. Built from pipeline/browser-crypto. Third-party notices are at the end. */" },
  footer: { js: `/*!\n${notices.join("\n\n")}\n*/` },
});
