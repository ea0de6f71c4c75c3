import { call } from "../lib/api.js";
import { h, prose, words } from "../lib/dom.js";
import { count, label, memories, number, plain } from "../lib/format.js";
import { fieldLabel } from "../profile/schema.js";
import { confirm } from "../ui/dialog.js";
import { highlighted, memoryLink } from "../ui/evidence.js";
import { toast } from "../ui/toast.js";
import { statement } from "./timeline.js";

const PLACES = {
  analysis: "A personality analysis",
  earlier_text: "A text that an import replaced",
  import: "The file name of an import",
  link: "A link between memories",
  template: "A template",
};

/** Shows all that would go, from a dry run, before anything does. */
export async function askToForget({ id: entity_id, name }) {
  const plan = await call("forget_entity", { entity_id, dry_run: true });
  const total = plan.memory_ids.length;
  const preview = [
    h(
      "p",
      "Every memory that names ",
      h("strong", words(name)),
      " is deleted whole and for good, with whatever else it says.",
    ),
    part(memories(total), plan.memories.map(matching), total, true),
    part(count(plan.facts.length, "fact"), plan.facts.map(statement)),
    part(count(plan.labels.length, "label"), plan.labels),
    part(`The name, in ${count(plan.edits.length, "other place")}`, plan.edits.map(edit), undefined, true),
    plan.upload && h("p", "The file ", words(plan.upload), ", which waits to be imported, is discarded."),
    plan.link_ids.length > 0 &&
      h("p", `${count(plan.link_ids.length, "link")} between memories will go too.`),
    part(
      `Kept, since they may mean something else: ${memories(plan.kept_count)}`,
      plan.kept.map(matching),
      plan.kept_count,
    ),
    part(
      `Kept for you to check: ${count(plan.kept_elsewhere.length, "other place")}`,
      plan.kept_elsewhere.map(({ place, excerpt }) => `${placeName(place)}: ${excerpt}`),
    ),
  ];
  let done;
  const forget = async () => (done = await call("forget_entity", { entity_id, preview: plan.preview }));
  if (!(await confirm(["Forget ", words(name), "?"], preview, `Delete ${memories(total)}`, forget))) return;
  location.replace("#/people");
  const newer = done.kept_count - plan.kept_count;
  toast(newer > 0 ? `Forgotten, except ${memories(newer)} that came after the preview.` : "Forgotten.");
}

const matching = ({ id, excerpt, matched }) => [
  memoryLink(id, highlighted(excerpt, matched), { quote: matched, readOnly: true }),
  matched &&
    !excerpt.includes(matched) &&
    h("span.hint", "“", words(matched), "” is in its title, tags or fields."),
];

const edit = ({ place, before, after }) =>
  after == null
    ? `${placeName(place)}: “${plain(before)}” is removed.`
    : `${placeName(place)} becomes “${plain(after)}”.`;

function placeName(place) {
  const [kind, name] = place.split(/:(.*)/s);
  if (name.startsWith("/")) return fieldLabel(place);
  return PLACES[kind] ?? `${label(kind)} ${name}`;
}

const part = (title, texts, total = texts.length, open = false) =>
  total > 0 &&
  h(
    "details",
    { open },
    h("summary", title),
    h(
      "ul.rows.preview",
      { tabindex: 0, "aria-label": title },
      texts.map((text) => h("li", prose(text))),
      total > texts.length && h("li.quiet", `and ${number(total - texts.length)} more`),
    ),
  );
