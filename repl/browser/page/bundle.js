// Writes the finished page. Usage: node bundle.js OUTPUT_DIRECTORY
// build.py runs it in a copy of this directory that also has the two zip files and examples.json.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

// The files that the worker downloads, by their names in the page.
const RUNTIME_FILES = {
  "pyodide.asm.wasm": "node_modules/pyodide/pyodide.asm.wasm",
  "python_stdlib.zip": "python_stdlib.zip",
  "pyodide-lock.json": "node_modules/pyodide/pyodide-lock.json",
  "packages.zip": "packages.zip",
};

/** Return the name, version and license text of each npm package that is in the page. */
function collectLicenses() {
  const { packages } = JSON.parse(fs.readFileSync("package-lock.json"));
  const notices = Object.entries(packages)
    .filter(([directory, { dev }]) => directory && !dev)
    .flatMap(([directory, { version, license }]) => [
      `==== ${directory.replace("node_modules/", "")} ${version} (${license})`,
      ...fs
        .readdirSync(directory)
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name) => fs.readFileSync(join(directory, name), "utf8")),
    ]);
  return ["The licenses of the Python packages are in packages.zip.", ...notices].join("\n\n");
}

/** Return the contents of each file in the asset directory, by its name. */
async function buildAssets() {
  const readFile = ([name, path]) => [name, fs.readFileSync(path)];
  const assets = new Map(Object.entries(RUNTIME_FILES).map(readFile));
  const downloadSize = [...assets.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  const { outputFiles } = await build({
    entryPoints: { main: "src/main.js", worker: "src/worker/main.js", style: "styles/main.css" },
    define: { DOWNLOAD_SIZE: String(downloadSize) },
    external: ["node:*", "ws"], // Pyodide imports these only under Node.js.
    loader: { ".woff2": "file" },
    format: "esm",
    bundle: true,
    minify: true,
    outdir: "assets",
    write: false,
  });
  for (const file of outputFiles) assets.set(basename(file.path), file.contents);
  // Not every host has a MIME type for .mjs.
  assets.set("pyodide.asm.js", fs.readFileSync("node_modules/pyodide/pyodide.asm.mjs"));
  return assets.set("licenses.txt", collectLicenses());
}

const outputDirectory = process.argv[2];
const assets = await buildAssets();
// With a digest in the directory's name, a cache cannot mix the files of two builds.
const hash = [...assets.values()].reduce((hash, data) => hash.update(data), createHash("sha256"));
const assetDirectory = `assets-${hash.digest("hex").slice(0, 12)}`;
fs.mkdirSync(join(outputDirectory, assetDirectory), { recursive: true });
for (const [name, data] of assets) {
  fs.writeFileSync(join(outputDirectory, assetDirectory, name), data);
}
const html = fs.readFileSync("index.html", "utf8").replaceAll("ASSETS/", `${assetDirectory}/`);
fs.writeFileSync(join(outputDirectory, "index.html"), html);
