// What is said about a memory wherever it is shown, and the changes that need no form.
import { call } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { actor, day, label, memories, shorten } from "../lib/format.js";
import { address } from "../lib/place.js";
import { confirm } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { badge, meta } from "../ui/layout.js";

const LISTED = 10;
export const SENSITIVE =
  "Sensitive memories stay out of your profile, and only apps that you allow can read them.";
export const isSensitive = (memory) => memory.sensitivity === "sensitive";
export const sensitivity = (sensitive) => (sensitive ? "sensitive" : "normal");

export async function unmarkedAmong(shown) {
  return new Set((await call("check_sensitivity", { memory_ids: shown.map(({ id }) => id) })).memory_ids);
}

export function marks(memory, looksSensitive) {
  const { context, source, tags } = memory;
  return meta(
    isSensitive(memory) && badge([icon("lock"), "Sensitive"], "good"),
    memory.pinned && badge("Pinned", "client"),
    looksSensitive && badge("Looks sensitive", "warn"),
    memory.superseded && badge("Outdated"),
    day(memory.created_at),
    label(memory.type),
    context?.role &&
      context.role !== "user" && [
        "said by ",
        words(context.speaker ?? (context.role === "other" ? "someone else" : "an assistant")),
      ],
    source && source.actor !== "owner" && ["saved by ", actor(source.actor)],
    ...tags.map((tag) => h("a.tag", { href: address("memories", { tag }) }, "#", words(tag))),
  );
}

export const markSensitive = ({ id }, sensitive) =>
  call("update_memory", { id, patch: { sensitivity: sensitivity(sensitive) } });

export const pin = ({ id }, pinned) => call("update_memory", { id, patch: { pinned } });

export async function askToDelete({ id, content }) {
  const { also_deleted } = await call("delete_memory", { id, dry_run: true });
  const followers = await Promise.all(also_deleted.slice(0, LISTED).map((id) => call("get_memory", { id })));
  const consequence = [
    h("blockquote", { dir: "auto" }, shorten(content, 200)),
    h("p", "It goes for good, with the facts and profile values that rest on it alone."),
    followers.length > 0 && [
      h("p", `What was made from it goes too: ${memories(also_deleted.length)}.`),
      h(
        "ul.rows.preview",
        { tabindex: 0, "aria-label": "Made from it" },
        followers.map(({ memory }) => h("li", words(shorten(memory.content, 100)))),
      ),
    ],
  ];
  return confirm("Delete this memory?", consequence, "Delete", () => call("delete_memory", { id }));
}
