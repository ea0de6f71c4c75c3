// How close the owner is to people. The server answers only in companion mode.
import { call } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { count, label, percent } from "../lib/format.js";
import { address } from "../lib/place.js";
import { bar } from "../overview/charts.js";
import { card, figures } from "../ui/layout.js";

const ABOUT = "Judged from how often you mention someone, and how much those memories matter.";

export async function bonds() {
  const { relationships } = await call("list_relationships");
  const rows = relationships.map(({ entity_id, name, bond_strength, relationship_type, relation, feeling }) =>
    h(
      "li",
      h(
        "a",
        { href: address("entity", { id: entity_id }) },
        h("span", words(name)),
        bar(bond_strength),
        h("span", words([label(relation ?? relationship_type), feeling].filter(Boolean).join(", "))),
      ),
    ),
  );
  return rows.length > 0 && card("Bonds", ABOUT, h("ul.bars.worded", rows));
}

export async function bond(entity_id) {
  const { relationship } = await call("get_relationship", { entity_id });
  const { relationship_type, bond_strength, days_since_last, confidence, relation, feeling } = relationship;
  return card(
    "Bond",
    ABOUT,
    figures([
      ...(relation ? [["Relation", label(relation)]] : []),
      ...(feeling ? [["Feeling", label(feeling)]] : []),
      ["Kind", label(relationship_type)],
      ["Strength", percent(bond_strength)],
      ["Last mentioned", days_since_last > 0 ? `${count(days_since_last, "day")} ago` : "Today"],
      ["Confidence", percent(confidence)],
    ]),
  );
}
