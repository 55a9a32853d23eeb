// Downloads and starts Pyodide and the Python packages, reporting progress.
// bundle.js defines DOWNLOAD_SIZE, the total size in bytes of the files that are fetched here.

import { loadPyodide } from "pyodide";

const ASSET_URL = new URL(".", import.meta.url).href;

function reportProgress(text, fraction) {
  postMessage({ events: [{ kind: "progress", text, fraction }] });
}

/** Replace `fetch`, which Pyodide also calls. Return a promise that rejects if a download fails. */
function monitorDownloads() {
  const originalFetch = fetch;
  let [byteCount, reportedPercent] = [0, 0];

  async function countBytes(response) {
    const reader = response.body.getReader();
    for (let chunk; !(chunk = await reader.read()).done;) {
      const percent = Math.floor((100 * (byteCount += chunk.value.length)) / DOWNLOAD_SIZE);
      if (percent === reportedPercent) continue;
      reportedPercent = percent;
      if (percent < 100) reportProgress(`Downloading Python: ${percent}%`, percent / 100);
      else reportProgress("Starting Python");
    }
  }

  // Pyodide itself only logs a failure to load its WebAssembly, and then waits forever.
  return new Promise((_resolve, reject) => {
    self.fetch = async (url, options) => {
      if (!String(url).startsWith(ASSET_URL)) return originalFetch(url, options);
      const name = String(url).slice(ASSET_URL.length);
      const fail = (cause) => reject(new Error(`${name} could not be downloaded (${cause}).`));
      const response = await originalFetch(url, options).catch((error) => fail(error.message));
      if (!response.ok) fail(`status ${response.status}`);
      countBytes(response.clone()).catch((error) => fail(error.message));
      if (!name.endsWith(".wasm")) return response;
      // Not every host has the MIME type that streaming compilation requires.
      return new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
    };
  });
}

async function startPyodide() {
  const [pyodide, archive] = await Promise.all([
    import(`${ASSET_URL}pyodide.asm.js`).then(({ default: createPyodideModule }) =>
      loadPyodide({ indexURL: ASSET_URL, createPyodideModule }),
    ),
    fetch(`${ASSET_URL}packages.zip`).then((response) => response.arrayBuffer()),
  ]);
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  pyodide.unpackArchive(archive, "zip", { extractDir });
  return pyodide;
}

/** Return Pyodide, with the packages installed. */
export function loadPython() {
  return Promise.race([monitorDownloads(), startPyodide()]);
}
