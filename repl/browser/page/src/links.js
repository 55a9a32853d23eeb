// Links that carry forms in their fragment, which the browser does not send to the host.

import { getElement } from "./dom.js";

const FORMS_PARAMETER = "forms";

/** Show the forms of the page's URL, now and when it changes. They run only on a button press. */
export function initializeSharedForms(evaluate) {
  const section = getElement("shared");
  const readForms = () => new URLSearchParams(location.hash.slice(1)).get(FORMS_PARAMETER) ?? "";

  function showForms() {
    section.hidden = !readForms().trim();
    // An invisible or directional character could make the forms look like different ones.
    const escape = (character) => `<U+${character.codePointAt(0).toString(16).toUpperCase()}>`;
    section.querySelector("pre").textContent = readForms().replace(/[^\P{C}\n\t]/gu, escape);
    if (!section.hidden) section.scrollIntoView();
  }

  function dismissForms() {
    history.replaceState(null, "", location.pathname + location.search);
    showForms();
  }

  getElement("run-shared").onclick = () => (evaluate(readForms()), dismissForms());
  getElement("dismiss-shared").onclick = dismissForms;
  addEventListener("hashchange", showForms);
  showForms();
}

/** Set up the dialog that makes a link. `getForms` returns the text that it first offers. */
export function initializeShareDialog(getForms) {
  const [forms, link, note] = ["share-forms", "share-link", "share-note"].map(getElement);

  function updateLink() {
    const fragment = new URLSearchParams({ [FORMS_PARAMETER]: forms.value });
    link.value = new URL(`#${fragment}`, location);
    note.textContent = "It shows the forms, and runs them only on request. It has no files.";
  }

  forms.oninput = updateLink;
  getElement("share").onclick = () => {
    forms.value = getForms();
    updateLink();
    getElement("share-dialog").showModal();
  };
  getElement("copy-link").onclick = async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      note.textContent = "Copied.";
    } catch {
      note.textContent = "The browser denied access to the clipboard. Copy the selected link.";
    }
  };
}
