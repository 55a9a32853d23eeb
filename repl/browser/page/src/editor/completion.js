// The menu of completions from Python, and the menu that searches the history.

import { autocompletion, startCompletion } from "@codemirror/autocomplete";
import { createElement } from "../dom.js";

const MAX_HISTORY_MATCHES = 50;
let isSearchingHistory = false;

export function createCompletion(session, inputHistory) {
  async function listNames({ state, pos, view }) {
    const [prefix, names] = (await session.query("find_completions", state.sliceDoc(0, pos))) ?? [];
    if (!names?.length) return null;
    const from = pos - prefix.length;
    if (names.length === 1 && view.state.doc === state.doc && names[0] !== prefix) {
      const selection = { anchor: from + names[0].length };
      view.dispatch({ changes: { from, to: pos, insert: names[0] }, selection });
      return null;
    }
    const options = names.map((label, index) => ({ label, boost: -index / names.length, info }));
    return { from, options, validFor: (text) => text.startsWith(prefix) && !/[\s()]/.test(text) };
  }

  async function info({ label }) {
    const summary = await session.query("summarize_name", label);
    return summary ? createElement("span", {}, summary) : null;
  }

  function listInputs({ state }) {
    const inputs = inputHistory.search(state.doc.toString()).slice(0, MAX_HISTORY_MATCHES);
    const options = inputs.map((text) => ({ label: text.replace(/\s+/g, " "), apply: text }));
    const update = (_result, _from, _to, context) => listInputs(context);
    return { from: 0, to: state.doc.length, options, filter: false, update };
  }

  const listOptions = (context) => (isSearchingHistory ? listInputs : listNames)(context);
  const options = { activateOnTyping: false, icons: false, aboveCursor: true, interactionDelay: 0 };
  return autocompletion({ override: [listOptions], ...options });
}

/** Complete the name before the cursor. With no name there, Tab moves the focus as usual. */
export function completeName(view) {
  const { head } = view.state.selection.main;
  isSearchingHistory = false;
  return /[^\s)]/.test(view.state.sliceDoc(head - 1, head)) && startCompletion(view);
}

export function searchHistory(view) {
  isSearchingHistory = true;
  return startCompletion(view);
}
