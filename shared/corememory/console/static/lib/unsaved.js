// Which parts of the page hold work that is not saved. `ui/guard.js` asks before any of it is dropped.

const TYPED = "What you entered here is not saved yet.";

export const unsavedIn = (root) =>
  root.matches("[data-unsaved]") ? [root] : [...root.querySelectorAll("[data-unsaved]")];
export const hasUnsaved = () => document.querySelector("[data-unsaved]") !== null;

/** `loss` tells the owner what leaving would cost. */
export const markUnsaved = (element, loss = TYPED) => (element.dataset.unsaved = loss);
export const markSaved = (element) => delete element.dataset.unsaved;
