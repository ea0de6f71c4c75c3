import { h } from "../lib/dom.js";
import { empty } from "../ui/layout.js";
import { top } from "./shared.js";
import { timeline } from "./timeline.js";

export default async function rejectedPage() {
  const nothing = empty(
    "Nothing is rejected",
    "When a fact is wrong, reject it. It is then kept here, where you can restore it.",
  );
  return [
    top("rejected"),
    h("div.card", { "data-key": "facts" }, await timeline({ rejected: true }, nothing)),
  ];
}
