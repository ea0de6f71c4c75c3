// The templates that suit the note being written, and the form of the one that is chosen.
import { call, given } from "../lib/api.js";
import { fill, h, words } from "../lib/dom.js";
import { label, plain } from "../lib/format.js";
import { button, complain } from "../ui/button.js";
import { field } from "../ui/fields.js";
import { mayDrop } from "../ui/guard.js";
import { row } from "../ui/layout.js";
import { keepingPlace } from "../ui/region.js";
import { templateForm } from "./template_form.js";

/** `suggest(more)` asks the server about the note as it now is, with `more` arguments. */
export function templatePicker(templates, suggest) {
  const [offers, slot] = [h("div", { "aria-live": "polite" }), h("div")];
  const options = templates
    .map(({ id, template_name }) => [id, template_name])
    .sort(([, a], [, b]) => a.localeCompare(b));
  const picker = field({
    name: "template_id",
    label: "Template",
    options,
    placeholder: "None: a plain note",
  });
  const select = picker.node.querySelector("select");
  let found = { suggestions: [] };
  let chosen = null;

  const prefillOf = async (template_id) => (await suggest({ template_id })).suggestions[0]?.prefill ?? {};

  async function choose(wanted) {
    const id = (await mayDrop(slot)) ? wanted : chosen.id;
    select.value = id ?? "";
    if (id === chosen?.id) return;
    const [reply, prefill] = id ? await Promise.all([call("get_template", { id }), prefillOf(id)]) : [];
    if (picker.read() !== id) return;
    chosen = reply && { id, ...templateForm(reply.template, prefill) };
    fill(slot, chosen?.node);
    showOffers();
  }

  function offer({ template_id, template_name, template_description, prefill }) {
    const filled = Object.entries(prefill).map(([name, value]) => `${label(name)}: ${plain(value)}`);
    async function use() {
      await choose(template_id);
      (
        slot.querySelector(":invalid:not(fieldset)") ??
        slot.querySelector("input, select, textarea") ??
        select
      ).focus();
    }
    return row(
      [
        h("strong", words(template_name)),
        h("p.quiet.clamped", words(filled.join(" · ") || template_description)),
      ],
      button("Use", use, { about: template_name, key: `use ${template_id}` }),
    );
  }

  function showOffers() {
    const open = chosen ? [] : found.suggestions;
    keepingPlace(offers, () =>
      fill(
        offers,
        open.length > 0 && h("div.offers", h("h2", "A template may fit"), h("ul.rows", open.map(offer))),
      ),
    );
  }

  select.addEventListener("change", () => choose(picker.read()).catch(complain));
  return {
    offers,
    node: [picker.node, slot],
    /** Brings the offers and the chosen template's fields up to date, if `isCurrent()` when the server answers. */
    async follow(offering, isCurrent) {
      const form = chosen;
      const [suggested, prefill] = await Promise.all([
        offering ? suggest() : found,
        form && prefillOf(form.id),
      ]);
      if (!isCurrent()) return;
      found = suggested;
      form?.follow(prefill);
      showOffers();
    },
    read: () => chosen && { template_id: chosen.id, structured_content: given(chosen.read()) },
    /** Teaches the next suggestions. The note is saved by now, so a failure here is not worth an error. */
    async record(memory_id) {
      if (!found.suggestion_id || !(chosen || found.suggestions.length)) return;
      const choice = { suggestion_id: found.suggestion_id, template_id: chosen?.id ?? null, memory_id };
      await call("record_template_choice", choice).catch(console.warn);
    },
  };
}
