// The address after its `#` holds the page and all that is chosen on it, so a redraw or a reload loses nothing.
import { session } from "./api.js";

export function address(page, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value)).toString();
  return `#/${page}${query && `?${query}`}`;
}

/** A page of another space. Following it loads the console afresh. */
export const addressIn = (space, page) =>
  `${session.base}/${space === "default" ? "" : `?space=${encodeURIComponent(space)}`}${address(page)}`;

export function place() {
  const [, page, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  return { page, params: Object.fromEntries(new URLSearchParams(query)) };
}

/** Changes some of the page's parameters, with no new step in the history. An empty one is removed. */
export function setParams(change) {
  const { page, params } = place();
  history.replaceState(history.state, "", address(page, { ...params, ...change }));
}
