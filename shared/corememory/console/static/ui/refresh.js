// The one way to show a change: the whole page is drawn again, so that no part of it can go stale.
import { place } from "../lib/place.js";
import { forgetDepths } from "./paged.js";
import { region } from "./region.js";
import { toast } from "./toast.js";

let page;

/** The region for a page that has just been opened. `draw(params)` gives its content. */
export function openPage(draw) {
  forgetDepths();
  page = region(() => draw(place().params));
  return page;
}

/** Call it after any change. The focus, long lists and unsaved forms stay as they were. */
export async function changed(message) {
  await page.refresh();
  if (message) toast(message);
}

/** Draws the page again after a while, if `element` is still on it. */
export function poll(element, seconds = 2) {
  function due() {
    if (!element.isConnected) return;
    if (document.querySelector("dialog[open]")) poll(element, seconds);
    else changed();
  }
  setTimeout(due, seconds * 1000);
  return element;
}
