// One field of the profile: its value, where that came from, and the means to change it.
import { isEmpty } from "../lib/api.js";
import { fill, h, prose, words } from "../lib/dom.js";
import { actor, day, percent } from "../lib/format.js";
import { markSaved } from "../lib/unsaved.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { quotes, rejectButton } from "../ui/evidence.js";
import { field } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { icon } from "../ui/icons.js";
import { badge, meta, row } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";
import { fillField, releaseField, setField } from "./values.js";

/** Gives the row, and for a field with nothing to show, the button that adds it. */
export function profileField(spec, value, origin) {
  const name = `${spec.namespace}${spec.path}`;
  const unset = isEmpty(value) && !origin;
  const inferred = origin?.inferred ?? [];
  const item = h("li.entry", { "data-key": name, "aria-label": spec.label });
  const opener = unset
    ? button([icon("add"), spec.label], edit, {
        kind: "chip",
        key: `edit ${name}`,
        name: `Add ${spec.label}`,
      })
    : button("Edit", edit, { kind: "plain", key: `edit ${name}`, about: spec.label });

  function show() {
    [item.hidden, opener.hidden] = [unset, false];
    if (unset) return fill(item);
    const reject = inferred.length === 1 && rejecter(spec, inferred[0]);
    const release = !inferred.length && button("Release", askToRelease, { kind: "plain", about: spec.label });
    fill(
      item,
      h("h3", spec.label, spec.sensitive && [" ", badge("Sensitive", "warn")]),
      h("div.value", shown(spec, value), spec.retired && h("p.hint", "The app no longer has this field.")),
      h("div.actions", !spec.retired && opener, reject, release),
      origin && h("div.origin", source(origin), grounds(spec, origin)),
    );
  }

  function edit() {
    const { node, read } = field({ ...spec, required: unset }, value);
    const submit = () => fillField(spec, read());
    const hint = !unset && h("p.hint", "What you save stays until you release it.");
    const more = !isEmpty(value) && button("Keep empty", keepEmpty, { kind: "plain", about: spec.label });
    fill(item, form([node, hint], { submit, cancel, more, done: () => finish(`${spec.label} saved.`) }));
    [item.hidden, opener.hidden] = [false, true];
    item.querySelector("input, select, textarea, button").focus();
  }

  function cancel() {
    // The page was drawn again around the form, so the button that opened it is another one now.
    if (unset && !opener.isConnected) return finish();
    show();
    opener.focus();
  }

  async function keepEmpty() {
    await setField(spec, null);
    markSaved(item.firstChild);
    await finish(`${spec.label} stays empty until you release it.`);
  }

  async function askToRelease() {
    const consequence =
      "The value that was set is removed. Your memories and connected apps may then fill the field again.";
    if (await confirm(`Release “${spec.label}”?`, consequence, "Release", () => releaseField(spec))) {
      await finish(`${spec.label} released.`);
    }
  }

  async function finish(message) {
    // Lends the row the key of the button that will stand in it, so that the focus goes there.
    item.firstChild.dataset.key = `edit ${name}`;
    await changed(message);
  }

  show();
  return { item, adder: unset && opener };
}

export function source({ actor: who, at, confidence }) {
  const guessed = confidence < 1;
  return meta(
    guessed ? badge("Inferred") : badge(["Set by ", actor(who)], who === "owner" ? "good" : "client"),
    guessed && `${percent(confidence)} confidence`,
    guessed && ({ rule: "by rule", model: "by the model" }[who] ?? ["from ", actor(who)]),
    day(at),
  );
}

function shown(spec, value) {
  if (isEmpty(value)) return h("p.quiet", "Kept empty");
  if (!Array.isArray(value)) return prose(spec.show(value));
  return h(
    "ul.chips",
    value.map((each) => h("li.chip", words(spec.show(each)))),
  );
}

function grounds(spec, { inferred, evidence }) {
  if (inferred.length < 2) return quotes(evidence);
  const items = inferred.map((each) =>
    row([prose(spec.show(each.value)), source(each), quotes(each.evidence)], rejecter(spec, each)),
  );
  const each = h(
    "details",
    { "data-key": `why ${spec.namespace}${spec.path}` },
    h("summary", "Review each"),
    h("ul.rows", items),
  );
  return [quotes(evidence.slice(0, 1)), each];
}

const rejecter = (spec, { fact_id, value }) =>
  fact_id && rejectButton(fact_id, `${spec.label}: ${spec.show(value)}`);
