// Saying that two names are one, and taking that back.
import { call, Refusal } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { address } from "../lib/place.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { field } from "../ui/fields.js";
import { card, firstFew, row } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";

const REASONS = {
  spelling: "Spelled alike",
  initials: "Same initials",
  short_name: "A short form",
  meaning: "Close in meaning",
};
const SPELLINGS = "Spellings that differ only in accents, capitals or punctuation always count as one name.";

const consequence = (other, kept) =>
  h("p", other, " becomes another name for ", words(kept), ". No memory changes, and you can undo it.");

async function confirmMerge(title, content, merge) {
  if (await confirm(title, content, "Merge", merge, { danger: false })) await changed("Merged.");
}

export async function mergeHints() {
  const { suggestions } = await call("suggest_merges");
  return (
    suggestions.length > 0 && card("Are these the same?", null, firstFew("ul.rows", suggestions.map(hint), 3))
  );
}

function hint({ entity_ids, names, reason }) {
  const [kept, other] = names;
  const about = `${kept} and ${other}`;
  const merge = () =>
    confirmMerge("Merge these two?", consequence(words(other), kept), () =>
      call("merge_entities", { entity_ids }),
    );
  const dismiss = () =>
    call("dismiss_merge", { entity_ids }).then(() => changed("These will not be suggested again."));
  const [first, second] = names.map((name, at) =>
    h("a", { href: address("entity", { id: entity_ids[at] }) }, words(name)),
  );
  return row(
    [h("p", first, " and ", second), h("p.hint", REASONS[reason])],
    button("Merge", merge, { about }),
    button("Not the same", dismiss, { about }),
  );
}

export async function askToMerge({ id, name, type }) {
  const { entities } = await call("list_entities", { limit: 100 });
  const examples = entities.filter((each) => each.id !== id).map((each) => each.name);
  const other = field({ name: "entity_id", label: "The other name", required: true, examples });
  let warnedOf;
  async function merge() {
    const { entity } = await call("get_entity", { entity_id: other.read() ?? "" });
    if (entity.id === id) throw new Refusal({ message: `That is already a name for ${name}. Give another.` });
    if (type && entity.type && type !== entity.type && warnedOf !== entity.id) {
      warnedOf = entity.id;
      const kinds = `${name} (${type}) and ${entity.name} (${entity.type})`;
      throw new Refusal({
        message: `${kinds} seem to be different kinds. Press Merge again if they are one.`,
      });
    }
    await call("merge_entities", { entity_ids: [id, entity.id] });
  }
  await confirmMerge("Merge with another", [consequence("The other", name), other.node], merge);
}

/** `names` holds the spellings of each name. Only a whole name can be set apart. */
export function otherNames(entity, names) {
  const rows = names.map((spellings) => {
    const [name] = spellings;
    const others = spellings.filter((spelling) => spelling !== entity.name);
    const split = () =>
      call("split_entity", { entity_id: entity.id, name }).then(() => changed("Set apart."));
    return (
      others.length > 0 &&
      row(
        [h("p", words(others.join(", "))), spellings.length > 1 && h("p.hint", SPELLINGS)],
        !spellings.includes(entity.name) &&
          button("Not the same", split, { kind: "plain", about: `as ${name}` }),
      )
    );
  });
  return rows.some(Boolean) && card("Also called", null, h("ul.rows", rows));
}
