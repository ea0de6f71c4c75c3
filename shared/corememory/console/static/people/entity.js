import { find, getPreferences } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { memories } from "../lib/format.js";
import { address } from "../lib/place.js";
import { button } from "../ui/button.js";
import { card, empty, heading } from "../ui/layout.js";
import { bond } from "./bonds.js";
import { askToForget } from "./forgetting.js";
import { askToMerge, otherNames } from "./merging.js";
import { inferenceNotice } from "./shared.js";
import { timeline } from "./timeline.js";

export default async function entityPage({ id }) {
  const back = h("a.back", { href: "#/people" }, "← People and facts");
  const [found, preferences] = await Promise.all([
    id && find("get_entity", { entity_id: id }),
    getPreferences(),
  ]);
  if (!found) {
    return [
      back,
      heading("Not found"),
      inferenceNotice(preferences),
      h(
        "div.card",
        empty(
          "This name is not known, or several names fit",
          "Check the spelling, or give the full name. It may also have been forgotten.",
          h("a.button", { href: address("memories", { q: id }) }, "Search your memories for it"),
        ),
      ),
    ];
  }
  const { entity, names } = found;
  const href = address("memories", { entity: entity.id, called: entity.name });
  const named = h("a", { href }, memories(entity.mentions));
  const nothing = empty(
    "No facts yet",
    "The memories that name it state nothing that could be read as a fact. Open them from the link above.",
  );
  const [facts, closeness] = await Promise.all([
    timeline({ entity: entity.id, include_superseded: true }, nothing),
    preferences.companion.enabled && (entity.type ?? "Person") === "Person" && bond(entity.id),
  ]);
  return [
    back,
    heading(
      words(entity.name),
      [entity.type ? `${entity.type}, named in ` : "Named in ", named],
      button("Merge…", () => askToMerge(entity), { key: "merge" }),
      button("Forget…", () => askToForget(entity), { kind: "risky" }),
    ),
    closeness,
    card("Timeline", null, facts),
    otherNames(entity, names),
  ];
}
