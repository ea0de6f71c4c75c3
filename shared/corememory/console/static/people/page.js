import { call, getPreferences, given } from "../lib/api.js";
import { known } from "../lib/choices.js";
import { h, words } from "../lib/dom.js";
import { memories } from "../lib/format.js";
import { address } from "../lib/place.js";
import { field } from "../ui/fields.js";
import { filter } from "../ui/filter.js";
import { card, empty, firstSteps, meta } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { bonds } from "./bonds.js";
import { mergeHints } from "./merging.js";
import { inferenceNotice, top } from "./shared.js";

export default async function peoplePage({ type }) {
  const name = field({
    name: "name",
    label: "Go to a name",
    required: true,
    placeholder: "Name, then Enter",
  });
  const kind = filter({ name: "type", label: "Kind", options: known.entityTypes });
  function onsubmit(event) {
    event.preventDefault();
    location.hash = address("entity", { id: name.read() });
  }
  const preferences = getPreferences();
  const [notice, hints, closeness, list] = await Promise.all([
    preferences.then(inferenceNotice),
    mergeHints(),
    preferences.then(({ companion }) => companion.enabled && bonds()),
    entities(type),
  ]);
  return [
    top("people"),
    notice,
    closeness,
    hints,
    card("Most mentioned", null, h("form.filters.two", { onsubmit }, name.node, kind), list),
  ];
}

function entities(type) {
  async function load(cursor) {
    const reply = await call("list_entities", given({ type, limit: 30, cursor }));
    return { items: reply.entities.map(tile), next: reply.next_cursor };
  }
  const nothing = type
    ? empty("None of that kind", "Choose another kind.")
    : empty(
        "No one yet",
        "People, places and projects appear here when your memories name them.",
        firstSteps(),
      );
  return paged(load, nothing, "ul.tiles");
}

const tile = ({ id, name, type, mentions }) =>
  h(
    "li",
    h(
      "a",
      { href: address("entity", { id }) },
      h("span.initial", { "aria-hidden": "true" }, [...name][0].toUpperCase()),
      h("div.grow", h("strong", words(name)), meta(type, memories(mentions))),
    ),
  );
