// Stores the text of the editor at each change, synchronously, so that a reload cannot lose it.

import { EditorView } from "@codemirror/view";
import { STORAGE_PREFIX } from "../storage.js";

const DRAFT_KEY = `${STORAGE_PREFIX}draft`;

/** Return the stored `text`, and the editor `extension` that updates it. */
export function createDraftStorage(onStorageError) {
  function attempt(operation) {
    try {
      return operation();
    } catch (error) {
      onStorageError(error);
    }
  }

  // sessionStorage has this tab's own draft, and localStorage the latest of any tab.
  const readDraft = () => sessionStorage.getItem(DRAFT_KEY) ?? localStorage.getItem(DRAFT_KEY);
  const writeDraft = (text) => {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(DRAFT_KEY, text);
  };
  return {
    text: attempt(readDraft) ?? "",
    extension: EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) attempt(() => writeDraft(state.doc.toString()));
    }),
  };
}
