// The one guard for unsaved work. Every way to leave a form, a dialog or a page passes through it.
import { h } from "../lib/dom.js";
import { hasUnsaved, markSaved, unsavedIn } from "../lib/unsaved.js";
import { button } from "./button.js";
import { dialog } from "./dialog.js";

/** Resolves with true if `root` holds nothing unsaved, or the owner lets it go. */
export async function mayDrop(root) {
  const unsaved = unsavedIn(root);
  if (!unsaved.length) return true;
  if (document.querySelector("dialog[open] .leaving")) return false;
  const drop = await dialog("Leave this unfinished?", (close) => {
    const stay = button("Stay", () => close(false), { kind: "primary" });
    stay.autofocus = true;
    const leave = button("Leave", () => close(true), { kind: "risky" });
    return [h("p.leaving", unsaved[0].dataset.unsaved), h("div.actions", stay, leave)];
  });
  if (drop) unsaved.forEach(markSaved);
  return Boolean(drop);
}

/** Calls `go` for each change of address that drops nothing. The browser's own question covers the rest. */
export function guardAddress(go) {
  addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
  addEventListener("hashchange", async (event) => {
    if (!hasUnsaved()) return go();
    // The change cannot be refused, so it is undone, and made again if the owner agrees.
    history.pushState(null, "", event.oldURL);
    if (await mayDrop(document.body)) history.back();
  });
}
