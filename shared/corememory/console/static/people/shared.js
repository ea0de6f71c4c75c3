import { h } from "../lib/dom.js";
import { tabbed } from "../ui/layout.js";

export const top = tabbed(
  "People and facts",
  "Who and what your memories name, and what they say over time.",
  {
    people: "People and things",
    facts: "About you",
    rejected: "Rejected",
  },
);

/** With inference off these pages are empty, whatever the memories say. */
export function inferenceNotice(preferences) {
  return (
    !preferences.core_memory.enable_profile_inference &&
    h(
      "p.notice",
      "Inference is off in ",
      h("a", { href: "#/settings" }, "Settings"),
      ", so names and facts are not taken from your memories. To find or delete what mentions someone, ",
      h("a", { href: "#/memories" }, "search your memories"),
      ".",
    )
  );
}
