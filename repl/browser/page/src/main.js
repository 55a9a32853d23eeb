// Connects the parts of the page.

import { downloadFile, getElement } from "./dom.js";
import { createEditor } from "./editor/editor.js";
import { InputHistory } from "./editor/history.js";
import { initializeExamples } from "./examples.js";
import { initializeFileList } from "./file_list.js";
import { initializeShareDialog, initializeSharedForms } from "./links.js";
import { Log } from "./log.js";
import { Session } from "./session.js";
import { Status } from "./status.js";
import { Workspace } from "./workspace.js";

function reportStorageError(error) {
  const warning = getElement("storage-warning");
  warning.hidden = false;
  warning.textContent =
    `This browser is not storing your work (${error?.name}). ` +
    "Download the session and your files before you close the page.";
}

/** On a narrow screen the sidebar replaces the log, until a button in it starts a job. */
function initializeSidebar() {
  const button = getElement("toggle-sidebar");
  button.onclick = () => (button.ariaExpanded = button.ariaExpanded !== "true");
  const closeIfRunning = () => {
    if (document.body.dataset.state === "running") button.ariaExpanded = false;
  };
  new MutationObserver(closeIfRunning).observe(document.body, { attributeFilter: ["data-state"] });
}

const log = new Log(reportStorageError);
const inputHistory = new InputHistory(reportStorageError);
await Promise.all([log.restore(), inputHistory.restore()]);
const workspace = new Workspace(reportStorageError);
const session = new Session(workspace, log, new Status());
const editor = createEditor(session, inputHistory, reportStorageError);

initializeSidebar();
initializeExamples(session, log);
initializeFileList(workspace, session);
initializeShareDialog(() => editor.getText().trim() || log.listSources().join("\n"));
initializeSharedForms((text) => (inputHistory.add(text), session.evaluate(text)));

getElement("run").onclick = editor.submit;
getElement("stop").onclick = () => session.stop();
getElement("download-session").onclick = () => downloadFile("session.txt", log.formatTranscript());
getElement("clear-session").onclick = () => {
  if (session.isRunning) return alert("Stop the running form first.");
  if (!confirm("Clear the log and the history, and start a new session? Files are kept.")) return;
  log.clear();
  inputHistory.clear();
  session.restart();
};
