// The buttons that run the bundled transcripts.

import EXAMPLE_NAMES from "../examples.json";
import { createButton, createElement, getElement } from "./dom.js";

const TOUR_NAMES = EXAMPLE_NAMES.filter((name) => name.startsWith("tour/"));

/** Return the label of the example `name`: "own rules" for "tour/own-rules". */
const formatLabel = (name) => name.split("/").at(-1).replaceAll("-", " ");

export function initializeExamples(session, log) {
  async function runTour(index) {
    const isComplete = await session.runExample(TOUR_NAMES[index]);
    if (!isComplete) return;
    const nextName = TOUR_NAMES[index + 1];
    if (!nextName) return log.addNotice("That is the end of the tour.");
    const label = `Next: ${formatLabel(nextName)} (${index + 2} of ${TOUR_NAMES.length})`;
    const button = createButton(label, () => (button.remove(), runTour(index + 1)));
    log.addControl(button);
    if (!document.activeElement.closest("#editor, dialog")) button.focus({ preventScroll: true });
  }

  const createItem = (name) => {
    const button = createButton(formatLabel(name), () => session.runExample(name));
    return createElement("li", {}, button);
  };
  getElement("example-list").append(...EXAMPLE_NAMES.map(createItem));
  for (const button of document.querySelectorAll("[data-example]")) {
    button.onclick = () => session.runExample(button.dataset.example);
  }
  for (const button of document.querySelectorAll("[data-input]")) {
    button.onclick = () => session.evaluate(button.dataset.input);
  }
  getElement("start-tour").onclick = () => runTour(0);
  getElement("diff-examples").onclick = () => session.diff();
}
