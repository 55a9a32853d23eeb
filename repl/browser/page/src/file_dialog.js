// The dialog that edits a text file, or shows a picture.

import { createElement, getElement } from "./dom.js";

const IMAGE_TYPES = { svg: "image/svg+xml", png: "image/png" };

export async function showFile(workspace, path) {
  const file = (await workspace.readFiles()).get(path);
  if (!file) return alert(`${path} has been deleted.`);
  const imageType = IMAGE_TYPES[path.split(".").at(-1).toLowerCase()];
  const text = imageType ? null : decodeText(file.bytes);
  let [contents, note] = ["", "This file is not UTF-8 text, so it cannot be edited here."];
  if (imageType) {
    // A data URL, because a blob URL opened in a tab would run the picture's scripts as this page.
    const source = await readDataUrl(new Blob([file.bytes], { type: imageType }));
    [contents, note] = [createElement("img", { src: source, alt: path }), ""];
  } else if (text !== null) {
    const properties = { value: text, rows: 18, wrap: "off", spellcheck: false, ariaLabel: path };
    contents = createElement("textarea", properties);
    contents.oninput = () => workspace.writeFile(path, new TextEncoder().encode(contents.value));
    note = "Changes are saved as you type.";
  }
  getElement("file-name").textContent = path;
  getElement("file-note").textContent = note;
  getElement("file-contents").replaceChildren(contents);
  getElement("file-dialog").showModal();
}

/** Return `bytes` as a string, or null if they are not UTF-8. */
function decodeText(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

function readDataUrl(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsDataURL(blob);
  });
}
