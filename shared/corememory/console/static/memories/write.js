import { call, getPreferences, given, Refusal } from "../lib/api.js";
import { localZone } from "../lib/choices.js";
import { fill, h, words } from "../lib/dom.js";
import { memories, plain } from "../lib/format.js";
import { button } from "../ui/button.js";
import { dialog } from "../ui/dialog.js";
import { field, fields, toggle } from "../ui/fields.js";
import { form } from "../ui/form.js";
import { badge, heading, row } from "../ui/layout.js";
import { focusOn } from "../ui/region.js";
import { toast } from "../ui/toast.js";
import { DETAILS } from "./editor.js";
import { SENSITIVE, sensitivity } from "./marks.js";
import { templatePicker } from "./template_picker.js";

const PAUSE = 450;
const CHECKED = 4000;

export default async function writePage() {
  const [{ templates }, preferences] = await Promise.all([call("list_templates"), getPreferences()]);
  const suggesting = preferences.templates.auto_suggest && preferences.templates.mode === "automatic";
  const note = field({
    name: "content",
    label: "Note",
    type: "text",
    rows: 6,
    placeholder: "Something worth remembering…",
  });
  const textarea = note.node.querySelector("textarea");
  const picker = templatePicker(templates, suggest);
  const details = fields(
    DETAILS.map((spec) => (spec.options ? { ...spec, placeholder: "Automatic" } : spec)),
  );
  const sensitive = toggle("Sensitive", SENSITIVE, false);
  const hint = h("div", { "aria-live": "polite" });
  // With it, sending again after a lost reply does not save the note twice.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  let timer, considering;

  const checked = () => textarea.value.trim().slice(0, CHECKED).toWellFormed();

  async function suggest(more) {
    const [content, context] = [checked(), given({ timezone: localZone })];
    const args = { content, context, sensitivity: sensitivity(sensitive.read()), ...more };
    return content ? call("suggest_templates", args) : { suggestions: [] };
  }

  async function consider() {
    const content = checked();
    const isCurrent = () => content === checked();
    const [check] = await Promise.all([
      content && call("check_sensitivity", { content }),
      picker.follow(suggesting, isCurrent),
    ]);
    if (!isCurrent()) return;
    fill(
      hint,
      check.looks_sensitive &&
        h(
          "p.notice.warn.unless-sensitive",
          "This looks sensitive. Turn on “Sensitive” to keep it from apps that do not need it.",
        ),
    );
  }

  function typed() {
    clearTimeout(timer);
    timer = setTimeout(catchUp, PAUSE);
  }

  function catchUp() {
    clearTimeout(timer);
    timer = null;
    // Hints are extras: if the server is away, saving will say so.
    considering = consider().catch(console.warn);
    return considering;
  }

  async function submit() {
    // Or the fields would be those of the text before the last few keys.
    if (picker.read()) await (timer ? catchUp() : considering);
    const template = picker.read();
    if (!note.read() && !template)
      throw new Refusal({ violations: [{ path: "content", message: "write something first" }] });
    const shared = given({
      sensitivity: sensitivity(sensitive.read()),
      timezone: localZone,
      auto_suggest_template: false,
    });
    const body = note.read()
      ? { content: note.read(), ...template }
      : { content: template.structured_content, template_id: template.template_id };
    const create = () => call("create_memory", { ...given(details.read()), ...body, ...shared, id });
    const { memory, chained } = await create().catch(async (error) => {
      if (error.code !== "conflict") throw error;
      // An earlier try was saved after all, and the form has changed since.
      await call("delete_memory", { id });
      return create();
    });
    await picker.record(memory.id);
    return { chained, shared };
  }

  async function done({ chained, shared }) {
    clearTimeout(timer);
    const offers = chained?.suggestions.filter(({ missing_fields }) => !missing_fields.length);
    if (offers?.length) await offerMore(offers, shared);
    if (textarea.isConnected) location.hash = "#/memories";
    toast(
      chained?.memory_ids.length
        ? `Saved, with ${memories(chained.memory_ids.length)} that follow from it.`
        : "Saved.",
    );
  }

  textarea.autofocus = true;
  textarea.addEventListener("input", typed);
  const more = h("details", h("summary", "Title, type and tags"), details.node);
  return [
    heading("New note", "Write it as you would say it. Your profile and facts follow from your own words."),
    h(
      "div.card.writing",
      { "data-key": "note" },
      form([note.node, picker.offers, picker.node, more, hint, sensitive.node], {
        action: "Save note",
        submit,
        done,
      }),
    ),
  ];
}

function offerMore(offers, shared) {
  const rows = offers.map(({ template_id, content, reason, made_from }) => {
    const add = button("Save too", save, { about: plain(content) });
    async function save() {
      await call("create_memory", { template_id, content, made_from, ...shared });
      const saved = badge("Saved", "good");
      add.replaceWith(saved);
      focusOn(saved);
    }
    return row([h("strong", words(plain(content))), h("p.quiet", words(reason))], add);
  });
  return dialog("Saved. Keep these as well?", (close) => [
    h("ul.rows", rows),
    h("div.actions", button("Done", close, { kind: "primary" })),
  ]);
}
