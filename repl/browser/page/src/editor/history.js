// The history of inputs, from earlier visits too.

import { PersistentMap, createOrderedKey } from "../storage.js";

export class InputHistory {
  #inputs = [];
  #index = 0; // of the recalled input, or the length of `#inputs` if there is none
  #editedTexts = new Map(); // by index: what the user typed before moving to another input
  #storedInputs;

  constructor(onStorageError) {
    this.#storedInputs = new PersistentMap("history", onStorageError);
  }

  async restore() {
    this.#setInputs([...(await this.#storedInputs.readAll()).values()]);
  }

  add(text) {
    const isRepeated = text === this.#inputs.at(-1);
    if (!isRepeated) this.#storedInputs.write(createOrderedKey(), text);
    this.#setInputs(isRepeated ? this.#inputs : [...this.#inputs, text]);
  }

  /** Return the input `offset` after the recalled one, if any. `currentText` is kept. */
  move(offset, currentText) {
    if (this.#index + offset < 0 || this.#index + offset > this.#inputs.length) return undefined;
    this.#editedTexts.set(this.#index, currentText);
    this.#index += offset;
    return this.#editedTexts.get(this.#index) ?? this.#inputs[this.#index];
  }

  /** Return the distinct inputs that contain `query`, the most recent first. */
  search(query) {
    return [...new Set(this.#inputs.toReversed())].filter((text) => text.includes(query));
  }

  async clear() {
    this.#setInputs([]);
    const keys = (await this.#storedInputs.readAll()).keys();
    for (const key of keys) this.#storedInputs.write(key, undefined);
  }

  #setInputs(inputs) {
    [this.#inputs, this.#index] = [inputs, inputs.length];
    this.#editedTexts.clear();
  }
}
