// The log of inputs and their output: displayed, stored across reloads, and saved as a transcript.

import { createElement, getElement } from "./dom.js";
import { ENTRY_KINDS, appendEvent } from "./entries.js";
import { LogScroller } from "./scrolling.js";
import { PersistentMap, createOrderedKey } from "./storage.js";

// As in repl/core/transcript.py: a replay starts a new session at this line.
const NEW_SESSION_MARKER = "; A new session starts here.\n";
const MAX_DISPLAYED_CHARACTERS = 50_000; // of each entry's output
const TRUNCATION_NOTICE = "The rest of this output is too long to display.";

export class Log {
  /** Returns a promise of a frame of the current session: see runtime/requests.py. */
  renderFrame;
  // Each has a `key`, a `sessionKey`, its `events`, their `characterCount`, and a `transcript`.
  #entries = [];
  #element = getElement("log");
  #scroller = new LogScroller(getElement("scroller"), this.#element);
  #sessionKey;
  #storedEntries;

  constructor(onStorageError) {
    this.#storedEntries = new PersistentMap("log", onStorageError);
  }

  /** Display the entries of earlier visits. */
  async restore() {
    for (const entry of (await this.#storedEntries.readAll()).values()) this.#addEntry(entry);
  }

  /** Begin a session, and if the log has entries say that their definitions are gone. */
  startSession() {
    this.#sessionKey = createOrderedKey();
    if (this.#entries.length) this.#addDivider();
  }

  /** Display `event`, from runtime/session.py. */
  handleEvent(event) {
    if (ENTRY_KINDS.includes(event.kind) || this.#entries.at(-1)?.sessionKey !== this.#sessionKey) {
      this.saveEntry();
      const [sessionKey, key] = [this.#sessionKey, `${this.#sessionKey} ${createOrderedKey()}`];
      this.#addEntry({ key, sessionKey, events: [], characterCount: 0, transcript: "" });
    }
    const { transcript, ...displayedEvent } = event;
    const entry = this.#entries.at(-1);
    for (const part of truncateOutput(displayedEvent, entry)) {
      entry.events.push(part);
      this.#displayEvent(entry, part);
    }
    if (transcript === undefined) return;
    entry.transcript = transcript;
    this.saveEntry();
  }

  addNotice(text) {
    this.handleEvent({ kind: "notice", text });
  }

  /** Append `element` to the last entry, until the page is reloaded. */
  addControl(element) {
    this.#element.lastElementChild.append(element);
  }

  saveEntry() {
    const entry = this.#entries.at(-1);
    if (entry?.sessionKey === this.#sessionKey) this.#storedEntries.write(entry.key, entry);
  }

  /** Scroll new output into view. If `keepsStart`, only until its first line is at the top. */
  followOutput(keepsStart = false) {
    this.#scroller.follow(keepsStart ? this.#element.childElementCount : undefined);
  }

  /** Return the log as a transcript, which touretzky diff can replay. */
  formatTranscript() {
    const entries = this.#entries.filter(({ transcript }) => transcript);
    return [...Map.groupBy(entries, ({ sessionKey }) => sessionKey).values()]
      .map((session) => session.map(({ transcript }) => transcript).join("\n"))
      .join(`\n${NEW_SESSION_MARKER}\n`);
  }

  /** Return the source of each input of the current session. */
  listSources() {
    return this.#entries
      .filter(({ sessionKey, events }) => sessionKey === this.#sessionKey && events[0].fragments)
      .map(({ events }) => events[0].fragments.map(([, text]) => text).join(""));
  }

  clear() {
    for (const { key } of this.#entries.splice(0)) this.#storedEntries.write(key, undefined);
    this.#element.replaceChildren();
  }

  #addEntry(entry) {
    const previous = this.#entries.at(-1);
    if (previous && previous.sessionKey !== entry.sessionKey) this.#addDivider();
    this.#entries.push(entry);
    this.#element.append(createElement("div", { className: "entry" }));
    for (const event of entry.events) this.#displayEvent(entry, event);
  }

  #displayEvent(entry, event) {
    const loadFrame = (frameIndex) => this.#loadFrame(entry, event, frameIndex);
    appendEvent(this.#element.lastElementChild, event, loadFrame);
  }

  /** Return a frame of `figure`, an event of `entry`, which stores each frame that is viewed. */
  async #loadFrame(entry, figure, frameIndex) {
    figure.frames ??= {};
    if (!figure.frames[frameIndex] && entry.sessionKey === this.#sessionKey) {
      figure.frames[frameIndex] = await this.renderFrame(figure.figureIndex, frameIndex);
      if (this.#entries.includes(entry)) this.#storedEntries.write(entry.key, entry);
    }
    return figure.frames[frameIndex];
  }

  #addDivider() {
    if (this.#element.lastElementChild.className === "divider") return;
    const text = "A new session starts here, without the definitions above";
    this.#element.append(createElement("p", { className: "divider" }, text));
  }
}

/** Return the events to display for `event`, and add its output to the count of `entry`. */
function truncateOutput(event, entry) {
  if (event.kind !== "output") return [event];
  const remainingCount = MAX_DISPLAYED_CHARACTERS - entry.characterCount;
  entry.characterCount += event.text.length;
  if (event.text.length <= remainingCount) return [event];
  if (remainingCount < 0) return [];
  const text = event.text.slice(0, remainingCount);
  return [
    { kind: "output", text },
    { kind: "notice", text: TRUNCATION_NOTICE },
  ];
}
