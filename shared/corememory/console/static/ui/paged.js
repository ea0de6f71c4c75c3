import { h } from "../lib/dom.js";
import { button } from "./button.js";
import { focusOn } from "./region.js";

// How many pages the list at each address has grown to, so that a redraw shows as many.
const depths = new Map();
export const forgetDepths = () => depths.clear();

/**
 * A list that grows by a page at a time. `load(cursor)` gives `{ items, next }`, where items are `li` elements.
 * The server may send an empty page that has a successor, so only the last one means that there is nothing.
 */
export async function paged(load, nothing, tag = "ul.rows") {
  const [list, at] = [h(tag), location.hash];
  let [cursor, pages] = [undefined, 0];
  async function grow() {
    let items;
    do ({ items, next: cursor } = await load(cursor));
    while (cursor && !items.length);
    list.append(...items);
    pages++;
    more.hidden = !cursor;
    return items[0] ?? list.lastChild;
  }
  async function showMore() {
    focusOn(await grow());
    depths.set(at, pages);
  }
  const more = button("Show more", showMore, { kind: "more" });
  do await grow();
  while (cursor && pages < (depths.get(at) ?? 1));
  return list.children.length ? [list, more] : nothing;
}
