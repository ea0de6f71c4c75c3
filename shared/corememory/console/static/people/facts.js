import { getPreferences } from "../lib/api.js";
import { known } from "../lib/choices.js";
import { h } from "../lib/dom.js";
import { filter } from "../ui/filter.js";
import { empty, firstSteps } from "../ui/layout.js";
import { inferenceNotice, top } from "./shared.js";
import { timeline } from "./timeline.js";

const options = known.aspects.map((aspect) => [aspect, aspect === "Directive" ? "Instruction" : aspect]);

export default async function factsPage({ aspect }) {
  const nothing = aspect
    ? empty("None of that kind", "Choose another kind.")
    : empty(
        "No facts about you yet",
        "They come from your own words, such as “I live in Ghent”.",
        firstSteps(),
      );
  const [notice, facts] = await Promise.all([
    getPreferences().then(inferenceNotice),
    timeline({ subject: "user", aspect, include_superseded: true }, nothing),
  ]);
  const kinds = h("div.filters.two", filter({ name: "aspect", label: "Kind", options }));
  return [top("facts"), notice, h("div.card", { "data-key": "facts" }, kinds, facts)];
}
