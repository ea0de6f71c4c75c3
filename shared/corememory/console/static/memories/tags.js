import { call, given } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { address } from "../lib/place.js";
import { card, empty } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { top } from "./shared.js";

export default async function tagsPage() {
  async function load(cursor) {
    const { labels, next_cursor } = await call("list_labels", given({ cursor }));
    return { items: labels.map(chip), next: next_cursor };
  }
  const nothing = empty("No tags yet", "Give a note a tag when you write or edit it, and it appears here.");
  return [
    top("tags"),
    card("Every tag", "The most used come first.", await paged(load, nothing, "ul.chips")),
  ];
}

const chip = ({ name, memories }) =>
  h(
    "li",
    h(
      "a.chip",
      { href: address("memories", { tag: name }) },
      words(name),
      " ",
      h("span.quiet", number(memories)),
    ),
  );
