// The page's connection to one Python interpreter, which runs in a Web Worker.

export class TerminatedError extends Error {}

export class Interpreter {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #pendingRequests = []; // The worker replies in order.
  #fileRevisions = new Map(); // the revision of each file that the worker has
  #interruptToken = null;
  #terminationError = null;
  #workspace;

  /** Start the worker. `onEvent` receives its events, and `workspace` has the user's files. */
  constructor(workspace, onEvent) {
    this.#workspace = workspace;
    this.#worker.onmessage = ({ data }) => {
      if (data.events) data.events.forEach(onEvent);
      else if (data.error) this.terminate(new Error(data.error));
      else this.#pendingRequests.shift().resolve(data);
    };
    this.#worker.onerror = (event) => {
      this.terminate(new Error(event.message ?? "The worker's script did not load."));
    };
    this.ready = this.#send({ name: "start" });
  }

  /** Return the result of the request `name` of runtime/requests.py, which uses no files. */
  async query(name, ...parameters) {
    return (await this.#send({ name, parameters })).result;
  }

  /** Like `query`, but the request can be interrupted, and can read and write the user's files. */
  async execute(name, ...parameters) {
    const interruptToken = (this.#interruptToken = URL.createObjectURL(new Blob()));
    try {
      const fileChanges = await this.#collectFileChanges();
      const reply = await this.#send({ name, parameters, interruptToken, fileChanges });
      for (const [path, bytes] of reply.fileChanges) {
        this.#fileRevisions.set(path, await this.#workspace.writeFile(path, bytes));
      }
      return reply.result;
    } finally {
      URL.revokeObjectURL(interruptToken);
    }
  }

  /** Raise KeyboardInterrupt in the running request: see worker/interrupts.js. */
  interrupt() {
    URL.revokeObjectURL(this.#interruptToken);
  }

  /** End the worker, and reject every pending and later request with `error`. */
  terminate(error = new TerminatedError()) {
    this.#terminationError = error;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    for (const { reject } of this.#pendingRequests.splice(0)) reject(error);
  }

  #send(request) {
    return new Promise((resolve, reject) => {
      if (this.#terminationError) return reject(this.#terminationError);
      this.#pendingRequests.push({ resolve, reject });
      this.#worker.postMessage(request);
    });
  }

  /** Return [path, bytes] for each file that the worker lacks, with no bytes for a deleted one. */
  async #collectFileChanges() {
    const files = await this.#workspace.readFiles();
    const previousRevisions = this.#fileRevisions;
    this.#fileRevisions = new Map([...files].map(([path, { revision }]) => [path, revision]));
    return [...new Set([...previousRevisions.keys(), ...files.keys()])]
      .filter((path) => previousRevisions.get(path) !== this.#fileRevisions.get(path))
      .map((path) => [path, files.get(path)?.bytes]);
  }
}
