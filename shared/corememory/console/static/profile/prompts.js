// What the profile asks of its owner: to fill a gap, or to judge newer evidence.
import { session } from "../lib/api.js";
import { localZone } from "../lib/choices.js";
import { h, words } from "../lib/dom.js";
import { button } from "../ui/button.js";
import { quotes, rejectButton } from "../ui/evidence.js";
import { field } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { card, firstFew } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";
import { source } from "./field.js";
import { fieldAt } from "./schema.js";
import { fillField, setField } from "./values.js";

const GAPS = {
  name: ["/name", "What is your name?"],
  timezone: ["/timezone", "Which time zone are you in?", localZone],
  languages: ["/languages", "Which languages do you speak?"],
  communication: ["/communication/verbosity", "How long should answers be?"],
  ai_instructions: ["/ai_instructions", "What should every assistant know?"],
};

export function gaps(profile) {
  const open = Object.keys(GAPS)
    .filter((gap) => profile.gaps.includes(gap))
    .map((gap) => GAPS[gap])
    .filter(([path]) => !profile.originOf(fieldAt(path))?.held_empty);
  const prompts = open.map(([path, question, guess]) => {
    const spec = fieldAt(path);
    const { node, read } = field({ ...spec, label: question, required: true }, guess);
    const [submit, done] = [() => fillField(spec, read()), () => changed(`${spec.label} saved.`)];
    return h("li", { "data-key": `gap ${path}` }, form(node, { about: spec.label, submit, done }));
  });
  const here = session.spaces > 1 ? " in this space" : "";
  return (
    open.length > 0 &&
    card("Still unknown", `Answer once, for every assistant${here}.`, firstFew("ul.rows.gaps", prompts, 2))
  );
}

export function suggestions(profile) {
  const items = profile.host.suggestions.map((found) => {
    const isFor = ({ path }) => path === found.path;
    const spec = found.namespace === "app" ? profile.appFields.find(isFor) : fieldAt(found.path);
    const [held, adds] = [profile.valueOf(spec), spec.type === "array"];
    const claim = `${spec.label}: ${spec.show(found.value)}`;
    async function accept() {
      await setField(spec, adds ? [held ?? [], found.value].flat() : found.value);
      await changed(`${spec.label} saved.`);
    }
    return h(
      "li",
      h(
        "p",
        `${spec.label}: `,
        adds && "add ",
        h("strong", words(spec.show(found.value))),
        !adds && held != null && [" instead of ", words(spec.show(held))],
        "?",
      ),
      source(found),
      quotes(found.evidence),
      h(
        "div.actions.after",
        button("Accept", accept, { about: claim }),
        found.fact_id && rejectButton(found.fact_id, claim),
      ),
    );
  });
  return (
    items.length > 0 &&
    card("Has this changed?", "Newer memories disagree with what was set.", h("ul.rows", items))
  );
}
