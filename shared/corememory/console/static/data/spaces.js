import { call, given, session } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { memories } from "../lib/format.js";
import { addressIn } from "../lib/place.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { badge, card, meta, row } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { changed } from "../ui/refresh.js";
import { top } from "./shared.js";

const ABOUT =
  "A space keeps what one app or assistant learns apart from the rest. Each has its own memories, profile " +
  "and settings. You choose an app's space when you connect it.";

export default async function spacesPage() {
  async function load(cursor) {
    const reply = await call("list_spaces", given({ limit: 20, cursor }));
    return { items: reply.spaces.map(spaceRow), next: reply.next_cursor };
  }
  return [top("spaces"), card("Spaces", ABOUT, await paged(load))];
}

function spaceRow({ name, memories: held }) {
  const here = name === session.space;
  async function remove() {
    const consequence =
      `This deletes its ${memories(held)}, its profile and its settings, for good. ` +
      "An app that uses it stays connected, and starts again with nothing.";
    const run = () => call("delete_space", { space: name });
    if (!(await confirm(["Delete the space ", words(name), "?"], consequence, "Delete space", run))) return;
    if (here) return location.assign(addressIn("default", "spaces"));
    await changed("Space deleted.");
  }
  return row(
    [h("p", h("strong", words(name)), here && [" ", badge("You are here", "good")]), meta(memories(held))],
    !here && h("a.button.plain", { href: addressIn(name, "profile"), "aria-label": `Open ${name}` }, "Open"),
    name !== "default" && button("Delete", remove, { kind: "risky", about: name }),
  );
}
