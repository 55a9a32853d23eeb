// The list of the user's files, and opening, creating and deleting them.

import { createButton, createElement, downloadFile, getElement } from "./dom.js";
import { showFile } from "./file_dialog.js";

const MAX_FILE_MEGABYTES = 50;
const STATE_DIRECTORY = ".local/"; // The program's own records are there.

export function initializeFileList(workspace, session) {
  const readBytes = async (path) => (await workspace.readFiles()).get(path)?.bytes;

  async function openFile(file) {
    if (file.size > MAX_FILE_MEGABYTES * 1e6) {
      return alert(`${file.name} is not opened: the limit is ${MAX_FILE_MEGABYTES} MB.`);
    }
    const buffer = await file.arrayBuffer().catch(() => null);
    if (!buffer) return alert(`${file.name} is not opened: it is a directory, or is unreadable.`);
    if ((await readBytes(file.name)) && !confirm(`Replace the page's copy of ${file.name}?`))
      return;
    await workspace.writeFile(file.name, new Uint8Array(buffer));
  }

  async function openFiles(files) {
    for (const file of [...files]) await openFile(file);
  }

  async function createFile() {
    const name = prompt("The name of the new file:", "rules.txt")?.trim();
    if (!name) return;
    if (/^\.|[/\\]/.test(name))
      return alert("A file name cannot start with a dot or have a slash.");
    if (!(await readBytes(name))) await workspace.writeFile(name, new Uint8Array());
    await showFile(workspace, name);
  }

  async function deleteFile(path) {
    if (!confirm(`Delete the page's copy of ${path}?`)) return;
    await workspace.writeFile(path, undefined);
    getElement("open-files").focus();
  }

  function createItem(path) {
    const actions = {
      Load: /\.hy$/i.test(path) && (() => session.evaluate(`(load ${JSON.stringify(path)})`)),
      Diff: /\.txt$/i.test(path) && (() => session.diff(path)),
      Download: async () => downloadFile(path.split("/").at(-1), await readBytes(path)),
      Delete: () => deleteFile(path),
    };
    const buttons = Object.entries(actions)
      .filter(([, action]) => action)
      .map(([label, action]) => createButton(label, action, { ariaLabel: `${label} ${path}` }));
    const name = createButton(path, () => showFile(workspace, path), { className: "file-name" });
    return createElement("li", {}, name, ...buttons);
  }

  let items = new Map(); // Reused, so that a button keeps the focus.
  async function updateList() {
    const allPaths = [...(await workspace.readFiles()).keys()];
    const paths = allPaths.filter((path) => !path.startsWith(STATE_DIRECTORY)).sort();
    if (paths.length === items.size && paths.every((path) => items.has(path))) return;
    items = new Map(paths.map((path) => [path, items.get(path) ?? createItem(path)]));
    getElement("file-list").replaceChildren(...items.values());
  }

  const fileInput = getElement("file-input");
  fileInput.onchange = () => openFiles(fileInput.files).then(() => (fileInput.value = ""));
  getElement("open-files").onclick = () => fileInput.click();
  getElement("create-file").onclick = createFile;
  const handleDrag = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // The editor would insert the file's text.
    if (event.type === "drop") openFiles(event.dataTransfer.files);
  };
  for (const type of ["dragover", "drop"]) addEventListener(type, handleDrag, { capture: true });
  addEventListener("focus", updateList); // Another tab may have changed the files.
  workspace.onChange = updateList;
  updateList();
}
