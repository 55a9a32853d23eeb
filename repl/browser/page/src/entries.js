// Displays each kind of event that runtime/session.py sends, within one entry of the log.

import { createElement } from "./dom.js";
import { createFigure } from "./figures.js";

/** The kinds of event that start an entry. */
export const ENTRY_KINDS = ["input", "comment", "diff"];
const DIFF_CLASSES = { "-": "removed", "+": "added", "@": "range" };

const createBlock = (className, ...children) => createElement("pre", { className }, ...children);

const RENDERERS = {
  input: ({ fragments }) => createBlock("input", ...fragments.map(highlightFragment)),
  comment: ({ text }) => createBlock("comment", text),
  diff: ({ text }) => createBlock("diff", text),
  error: ({ text }) => createBlock("error", text),
  notice: ({ text }) => createElement("p", { className: "notice" }, text),
  figure: createFigure,
  // common/tables.py has escaped the cells.
  table: ({ html }) => createElement("div", { className: "table", innerHTML: html }),
};

/** Display `event` at the end of the entry `element`. `loadFrame` is as in `createFigure`. */
export function appendEvent(element, event, loadFrame) {
  if (event.kind === "output") appendOutput(element, event.text);
  else if (event.kind in RENDERERS) element.append(RENDERERS[event.kind](event, loadFrame));
}

function appendOutput(element, text) {
  if (element.lastElementChild?.className !== "output") element.append(createBlock("output"));
  const block = element.lastElementChild;
  if (element.firstElementChild.className === "diff") {
    block.replaceChildren(...(block.textContent + text).split(/^/m).map(highlightDiffLine));
  } else {
    block.append(text);
  }
}

function highlightFragment([kind, text]) {
  return kind ? createElement("span", { className: `token-${kind}` }, text) : text;
}

function highlightDiffLine(line) {
  return createElement("span", { className: DIFF_CLASSES[line[0]] ?? "" }, line);
}
