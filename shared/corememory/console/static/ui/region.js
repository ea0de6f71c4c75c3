// A part of the page that loads by itself, and can be drawn again without losing the reader's place.
import { Refusal } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { explain } from "../lib/errors.js";
import { unsavedIn } from "../lib/unsaved.js";
import { button } from "./button.js";
import { toast } from "./toast.js";

/** `render()` gives the content. The element has `refresh()`, and the promise `ready`. */
export function region(render) {
  const element = h("div.region", h("div.loading", { role: "status" }, h("span.unseen", "Loading…")));
  let latest = 0;
  element.refresh = async () => {
    const turn = ++latest;
    element.ariaBusy = "true";
    const [{ value, reason }] = await Promise.allSettled([render()]);
    if (turn !== latest) return;
    if (reason && unsavedIn(element).length) toast(explain(reason), { failed: true });
    else keepingPlace(element, () => fill(element, reason ? failure(reason, element.refresh) : value));
    element.ariaBusy = null;
  };
  element.ready = element.refresh();
  return element;
}

/**
 * Runs `change`, then puts back the focus, the forms that were being filled in and what has `data-keep`.
 * All go by `data-key`. If the focused control has gone, the nearest thing to it takes the focus.
 */
export function keepingPlace(root, change) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const keys = [];
  for (let at = focused; root.contains(at); at = at.parentElement) {
    const beside = at.matches("li") ? [at.nextElementSibling, at.previousElementSibling] : [];
    keys.push(...[at, ...beside].map((each) => each?.dataset.key).filter(Boolean));
  }
  const kept = [...unsavedIn(root), ...root.querySelectorAll("[data-keep]")];
  const opened = [...root.querySelectorAll("details[open][data-key]")];
  change();
  const all = (key) => [...root.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)];
  const shown = (key) => all(key).find((each) => !each.closest("[hidden]"));
  for (const old of opened) shown(old.dataset.key)?.setAttribute("open", "");
  for (const old of kept.map((each) => each.closest("[data-key]")).filter(Boolean)) {
    all(old.dataset.key)[0]?.replaceWith(old);
  }
  if (focused) focusOn(focused.isConnected ? focused : (keys.map(shown).find(Boolean) ?? root));
}

export function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function failure(error, refresh) {
  // A browser remembers that a module failed to load, until the page is reloaded.
  const retry = error instanceof Refusal ? refresh : () => location.reload();
  return h(
    "div.empty",
    { role: "alert" },
    h("strong", "This could not be loaded"),
    h("p", explain(error)),
    button("Try again", retry),
  );
}
