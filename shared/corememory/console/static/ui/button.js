import { h } from "../lib/dom.js";
import { explain } from "../lib/errors.js";
import { toast } from "./toast.js";

/**
 * A button that does one thing at a time, and says so if it fails.
 * `key` finds it again after a refresh; `about` tells a screen reader which of many it is.
 */
export function button(text, act, { kind = "", key, about, name } = {}) {
  const element = h("button", { type: "button", class: kind, "data-key": key, "aria-label": name }, text);
  if (about) element.ariaLabel = `${element.textContent} ${about}`;
  element.addEventListener("click", () => whileBusy(element, act).catch(complain));
  return element;
}

/** Not `disabled`, which would drop the keyboard's focus. */
export async function whileBusy(element, act) {
  if (element.ariaDisabled) return;
  element.ariaDisabled = "true";
  try {
    await act();
  } finally {
    element.ariaDisabled = null;
  }
}

export const complain = (error) => toast(explain(error), { failed: true });
