// Enter, which submits a complete form and otherwise starts an indented line.
// Only Python knows which, and it may be busy. So Enter inserts a newline at once, and the reply
// then indents that line or takes the form, leaving whatever has been typed since.

import { EditorView } from "@codemirror/view";

export function createNewlineHandler(session, submitText) {
  // Each has the `position` of its newline, the `end` of the text at that time, and `canSubmit`.
  const pendingNewlines = [];

  function insertNewline(view, canSubmit) {
    const position = view.state.selection.main.from;
    view.dispatch(view.state.replaceSelection("\n"), { scrollIntoView: true });
    pendingNewlines.push({ position, end: view.state.doc.length, canSubmit });
    if (pendingNewlines.length === 1) resolveNewlines(view);
    return true;
  }

  async function resolveNewlines(view) {
    while (pendingNewlines.length) {
      const newline = pendingNewlines[0];
      const splitText = () => [
        view.state.sliceDoc(0, newline.position),
        view.state.sliceDoc(newline.position + 1, newline.end),
      ];
      const parts = splitText();
      const analysis = await session.query("analyze_input", ...parts);
      if (splitText().some((part, index) => part !== parts[index])) continue;
      pendingNewlines.shift();
      const lineStart = newline.position + 1;
      if (!analysis || view.state.sliceDoc(newline.position, lineStart) !== "\n") continue;
      if (newline.canSubmit && !analysis.isIncomplete) {
        view.dispatch({ changes: { from: 0, to: newline.end } });
        submitText(parts.join(""));
      } else {
        const changes = view.state.changes({
          from: lineStart,
          insert: " ".repeat(analysis.indentation),
        });
        view.dispatch({ changes, selection: view.state.selection.map(changes, 1) });
      }
    }
  }

  return {
    submitOrContinue: (view) => insertNewline(view, true),
    insertNewline: (view) => insertNewline(view, false),
    extension: EditorView.updateListener.of(({ changes }) => {
      for (const newline of pendingNewlines) {
        newline.position = changes.mapPos(newline.position, 1);
        newline.end = changes.mapPos(newline.end, -1);
      }
    }),
  };
}
