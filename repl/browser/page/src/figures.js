// Displays a figure, with controls that step or play it if it has a frame for each step of a demo.
// Python computes each frame as SVG when it is first shown.

import { createButton, createElement, downloadFile } from "./dom.js";

const FRAME_DURATION = 900; // milliseconds
const UNAVAILABLE_MESSAGE = "This picture belongs to an earlier session. Run the form to draw it.";

/** Return the element for a figure event. `loadFrame(index)` gives an `svg` or an `error`. */
export function createFigure({ frameCount }, loadFrame) {
  const frameElement = createElement("div", { className: "frame" }, createNote("Drawing…"));
  let [currentIndex, svg] = [frameCount - 1, ""];

  async function showFrame(index) {
    currentIndex = index;
    const frame = await loadFrame(index);
    if (index !== currentIndex) return;
    svg = frame?.svg;
    saveButton.disabled = !svg;
    frameElement.replaceChildren(svg ? parseSvg(svg) : createNote(frame?.error));
  }

  const saveButton = createButton("Save", () => downloadFile("figure.svg", svg), {
    ariaLabel: "Save as SVG",
    disabled: true,
  });
  const controls = frameCount > 1 ? createPlayer(frameCount, showFrame) : [];
  const toolbar = createElement("div", { className: "actions" }, ...controls, saveButton);
  const figure = createElement("figure", {}, frameElement, toolbar);
  const observer = new IntersectionObserver((changes) => {
    if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    showFrame(currentIndex);
  });
  observer.observe(figure);
  return figure;
}

/** Return the controls that call `showFrame` with an index. They start at the last frame. */
function createPlayer(frameCount, showFrame) {
  const range = { type: "range", min: 1, max: frameCount, value: frameCount, ariaLabel: "Step" };
  const slider = createElement("input", range);
  const counter = createElement("output", {}, `${frameCount} of ${frameCount}`);
  let playback = null; // identifies the loop that is playing

  function showStep(step) {
    slider.value = step; // The slider clamps it.
    counter.value = `${slider.value} of ${frameCount}`;
    return showFrame(slider.valueAsNumber - 1);
  }

  function setPlayback(value) {
    playback = value;
    playButton.textContent = playback ? "Pause" : "Play";
  }

  async function togglePlayback() {
    if (playback) return setPlayback(null);
    const thisPlayback = Symbol();
    setPlayback(thisPlayback);
    for (let step = (slider.valueAsNumber % frameCount) + 1; playback === thisPlayback; step++) {
      if (step === frameCount) setPlayback(null);
      const delay = new Promise((resolve) => setTimeout(resolve, FRAME_DURATION));
      await Promise.all([showStep(step), delay]);
    }
  }

  const moveBy = (offset) => () => (setPlayback(null), showStep(slider.valueAsNumber + offset));
  const playButton = createButton("Play", togglePlayback, { className: "play" });
  slider.oninput = moveBy(0);
  return [
    playButton,
    createButton("‹", moveBy(-1), { ariaLabel: "Previous step" }),
    createButton("›", moveBy(1), { ariaLabel: "Next step" }),
    slider,
    counter,
  ];
}

function createNote(text = UNAVAILABLE_MESSAGE) {
  return createElement("p", { className: "note" }, text);
}

function parseSvg(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const [width, height] = ["width", "height"].map((name) => Number(svg.getAttribute(name)));
  svg.style.width = `min(${width}px, var(--frame-height) * ${width / height})`;
  svg.style.minWidth = `calc(var(--min-scale) * ${width}px)`;
  return svg;
}
