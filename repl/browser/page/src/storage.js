// Persistent maps in IndexedDB. Each record has its own key, so that two tabs can share a map.

import * as idb from "idb-keyval";

// Pages in different directories of one host do not share their data.
export const STORAGE_PREFIX = `touretzky:${new URL(".", location).pathname}:`;

export class PersistentMap {
  // The changes that the browser refused to store, which last until the page is closed.
  #unsavedChanges = new Map();
  #store;
  #onError;

  /** `onError` is called with the exception whenever the browser's storage fails. */
  constructor(name, onError) {
    this.#store = idb.createStore(STORAGE_PREFIX + name, name);
    this.#onError = onError;
  }

  /** Return a Map of the records, in the order of their keys. */
  async readAll() {
    const storedRecords = await this.#attempt(() => idb.entries(this.#store));
    const records = new Map([...(storedRecords ?? []), ...this.#unsavedChanges]);
    return new Map([...records].filter(([, value]) => value !== undefined));
  }

  /** Store `value` under `key`, or delete `key` if `value` is undefined. */
  async write(key, value) {
    this.#unsavedChanges.set(key, value);
    await this.#attempt(async () => {
      await (value === undefined ? idb.del(key, this.#store) : idb.set(key, value, this.#store));
      if (this.#unsavedChanges.get(key) === value) this.#unsavedChanges.delete(key);
    });
  }

  async #attempt(operation) {
    try {
      return await operation();
    } catch (error) {
      this.#onError(error);
    }
  }
}

let keyCount = 0;

/** Return a unique string that sorts after those created earlier. */
export function createOrderedKey() {
  return `${Date.now()}-${String(keyCount++).padStart(8, "0")}-${Math.random()}`;
}
