// The Web Worker: starts Python, and passes each request to runtime/requests.py.

import { flushEvents, flushEventsIfDue, sendEvent } from "./events.js";
import { FileMirror } from "./files.js";
import { createInterruptBuffer } from "./interrupts.js";
import { loadPython } from "./loading.js";

let pyodide, handleRequest, files;

async function start() {
  pyodide = await loadPython();
  pyodide.setStdin({ stdin: () => null });
  const requests = pyodide.pyimport("touretzky.repl.browser.runtime.requests");
  handleRequest = requests.start_session((json) => sendEvent(JSON.parse(json)));
  files = new FileMirror(pyodide.FS);
  return {};
}

function callPython({ name, parameters }) {
  return JSON.parse(handleRequest(name, JSON.stringify(parameters)));
}

function query(request) {
  try {
    return { result: callPython(request) };
  } catch (error) {
    // Completion inspects the user's objects, whose exceptions must not end the session.
    if (error instanceof pyodide.ffi.PythonError) return { result: null };
    throw error;
  }
}

function execute(request) {
  files.applyChanges(request.fileChanges);
  pyodide.setInterruptBuffer(createInterruptBuffer(request.interruptToken, flushEventsIfDue));
  const result = callPython(request);
  pyodide.setInterruptBuffer(undefined);
  return { result, fileChanges: files.collectChanges() };
}

async function reply(request) {
  const handler = request.name === "start" ? start : request.interruptToken ? execute : query;
  const message = await Promise.resolve(request)
    .then(handler)
    .catch((error) => ({ error: String(error?.message ?? error) }));
  flushEvents();
  postMessage(message);
}

let queue = Promise.resolve(); // Requests wait for Python to start.
onmessage = ({ data }) => (queue = queue.then(() => reply(data)));
