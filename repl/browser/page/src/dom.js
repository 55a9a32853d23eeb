// Helpers for building elements. A string child is always a text node, never markup.

export const getElement = (id) => document.getElementById(id);

/** Return a new `tag` element with `properties` and `children`. */
export function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function createButton(label, onclick, properties = {}) {
  return createElement("button", { type: "button", onclick, ...properties }, label);
}

/** Download `contents`, a string or bytes, as a file called `name`. */
export function downloadFile(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  createElement("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
