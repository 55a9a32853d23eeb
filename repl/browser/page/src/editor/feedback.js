// Syntax highlighting and the signature hint, which Python computes as the text changes.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const setDecorations = StateEffect.define();
const decorationField = StateField.define({
  create: () => Decoration.none,
  update: (decorations, { effects, changes }) =>
    effects.find((effect) => effect.is(setDecorations))?.value ?? decorations.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function createHighlighting(session) {
  const listener = watchText(
    (state) => state.doc.toString(),
    (text) => session.query("analyze_input", text, ""),
    ({ fragments }, view) => view.dispatch({ effects: setDecorations.of(decorate(fragments)) }),
  );
  return [decorationField, listener];
}

/** Show the signature of the call at the cursor in `element`. */
export function createSignatureHint(session, element) {
  // With no-break spaces, the hint wraps only between parameters.
  const formatParts = (parts) => parts.map((part) => part.replaceAll(" ", "\u00a0")).join(" ");
  return watchText(
    (state) => state.sliceDoc(0, state.selection.main.head),
    (text) => session.query("find_signature", text),
    (parts) => (element.textContent = parts.length ? `(${formatParts(parts)})` : ""),
  );
}

/** Return an extension that passes `query(getText(state))` to `apply`, one query at a time. */
function watchText(getText, query, apply) {
  let [queriedText, isWaiting] = ["", false];
  return EditorView.updateListener.of(async ({ view }) => {
    if (isWaiting) return;
    isWaiting = true;
    while (getText(view.state) !== queriedText) {
      const result = await query((queriedText = getText(view.state)));
      if (result && getText(view.state) === queriedText) apply(result, view);
    }
    isWaiting = false;
  });
}

function decorate(fragments) {
  let offset = 0;
  const ranges = fragments.flatMap(([kind, text]) => {
    offset += text.length;
    if (!kind) return [];
    return [Decoration.mark({ class: `token-${kind}` }).range(offset - text.length, offset)];
  });
  return Decoration.set(ranges);
}
