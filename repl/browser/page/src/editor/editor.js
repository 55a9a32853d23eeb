// The input editor: CodeMirror, with the keys of the terminal's REPL.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { getElement } from "../dom.js";
import { completeName, createCompletion, searchHistory } from "./completion.js";
import { createDraftStorage } from "./draft.js";
import { createHighlighting, createSignatureHint } from "./feedback.js";
import { createNewlineHandler } from "./newlines.js";

/** Create the editor, and return its `getText` and `submit` functions. */
export function createEditor(session, inputHistory, onStorageError) {
  const getText = () => view.state.doc.toString();

  function setText(text) {
    const changes = { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, selection: { anchor: text.length }, scrollIntoView: true });
    return true;
  }

  function submitText(text) {
    if (!text.trim()) return;
    inputHistory.add(text);
    session.evaluate(text);
  }

  /** From the first or last line, replace the text by the input `offset` later in the history. */
  function recallInput(offset) {
    const { doc, selection } = view.state;
    if (doc.lineAt(selection.main.head).number !== (offset < 0 ? 1 : doc.lines)) return false;
    const text = inputHistory.move(offset, getText());
    return text !== undefined && setText(text);
  }

  function interruptOrDiscard() {
    if (!view.state.selection.main.empty || !getSelection().isCollapsed) return false; // Copy.
    if (session.isRunning) session.stop();
    else setText("");
    return true;
  }

  const newlines = createNewlineHandler(session, submitText);
  const draft = createDraftStorage(onStorageError);
  const bindings = [
    { key: "Enter", run: newlines.submitOrContinue, shift: newlines.insertNewline },
    { key: "Alt-Enter", run: newlines.insertNewline },
    { key: "Tab", run: (view) => acceptCompletion(view) || completeName(view) },
    { key: "ArrowUp", run: () => recallInput(-1) },
    { key: "ArrowDown", run: () => recallInput(1) },
    { key: "Ctrl-r", run: searchHistory },
    { key: "Ctrl-c", run: interruptOrDiscard },
    { key: "Ctrl-d", run: () => !getText() && (session.evaluate("(quit)"), true) },
  ];
  const view = new EditorView({
    parent: getElement("editor"),
    doc: draft.text,
    extensions: [
      keymap.of([...bindings, ...defaultKeymap, ...historyKeymap]),
      history(),
      bracketMatching(),
      placeholder("Try (demo '(a c d))"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Hy input" }),
      createCompletion(session, inputHistory),
      createHighlighting(session),
      createSignatureHint(session, getElement("hint")),
      newlines.extension,
      draft.extension,
    ],
  });
  view.dispatch({ selection: { anchor: view.state.doc.length } });
  // On a touch screen, the focus would open a keyboard over the examples.
  if (!matchMedia("(pointer: coarse)").matches) view.focus();
  return { getText, submit: () => (submitText(getText()), setText(""), view.focus()) };
}
