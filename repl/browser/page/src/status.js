// The status line, the progress bar, and the Run and Stop buttons.

import { getElement } from "./dom.js";

export class Status {
  showLoading() {
    this.#setState("loading", "Loading Python");
  }

  showIdle() {
    this.#setState("idle", "");
  }

  showRunning() {
    this.#setState("running", "Running");
  }

  showStopping() {
    this.#setState("stopping", "Stopping. Force stop restarts Python, and loses the variables.");
  }

  showFailure(message) {
    this.#setState("failed", `Python did not start: ${message} Reload the page to try again.`);
  }

  /** Show `text`, with a bar at `fraction` of its length, or an indeterminate one without it. */
  showProgress({ text, fraction }) {
    if (document.body.dataset.state === "stopping") return;
    getElement("status").textContent = text;
    if (fraction === undefined) getElement("progress").removeAttribute("value");
    else getElement("progress").value = fraction;
  }

  #setState(state, text) {
    const [runButton, stopButton] = [getElement("run"), getElement("stop")];
    const hadFocus = [runButton, stopButton].includes(document.activeElement);
    const isBusy = state === "running" || state === "stopping";
    document.body.dataset.state = state;
    getElement("status").textContent = text;
    getElement("progress").removeAttribute("value");
    [runButton.hidden, stopButton.hidden] = [isBusy, !isBusy];
    stopButton.textContent = state === "stopping" ? "Force stop" : "Stop";
    if (hadFocus) (isBusy ? stopButton : runButton).focus();
  }
}
