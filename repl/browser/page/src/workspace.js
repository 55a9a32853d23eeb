// The user's files. The stored copy is the original, and each interpreter mirrors it.

import { PersistentMap, createOrderedKey } from "./storage.js";

export class Workspace {
  /** Called with the path after each change. */
  onChange = () => {};
  #files;

  constructor(onStorageError) {
    this.#files = new PersistentMap("files", onStorageError);
  }

  /** Return a Map from each relative path to its `bytes` and `revision`. */
  readFiles() {
    return this.#files.readAll();
  }

  /** Store `bytes` at `path` and return the new revision, or without `bytes` delete the file. */
  async writeFile(path, bytes) {
    const file = bytes && { bytes, revision: createOrderedKey() };
    await this.#files.write(path, file);
    this.onChange(path);
    return file?.revision;
  }
}
