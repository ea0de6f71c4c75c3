import { call, getPreferences } from "../lib/api.js";
import { h, prose, words } from "../lib/dom.js";
import { count, label } from "../lib/format.js";
import { button } from "../ui/button.js";
import { confirm, dialog } from "../ui/dialog.js";
import { badge, card, meta, row } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";
import { top } from "./shared.js";
import { preferenceSwitch, setPreference } from "./switches.js";
import { editTemplate, isOwn } from "./template_editor.js";

export default async function templatesPage() {
  const [{ templates }, preferences] = await Promise.all([call("list_templates"), getPreferences()]);
  const { mode, auto_suggest, remember_choice } = preferences.templates;
  const list = (keep) => templates.filter(keep).map((each) => templateRow(each, preferences.templates));
  const [own, ofApp] = [list(isOwn), list((each) => each.from_app)];
  const suggest = (on) =>
    setPreference("templates", { auto_suggest: true, mode: on ? "automatic" : "manual" });
  return [
    top("templates"),
    card(
      "Suggestions",
      "A template gives a kind of note its fields, and fills them in from your text.",
      h(
        "ul.rows",
        preferenceSwitch(
          "Suggest templates as I write",
          "When off, you can still pick one, and an app can still ask.",
          auto_suggest && mode === "automatic",
          suggest,
        ),
        preferenceSwitch(
          "Learn from my choices",
          "Templates that you take are offered sooner for similar notes.",
          remember_choice,
          (on) => setPreference("templates", { remember_choice: on }),
        ),
      ),
    ),
    card(
      "Your templates",
      !own.length && "None yet. Make one, or copy a built-in one and change it.",
      h("ul.rows", own),
      h(
        "div.actions.after",
        button("New template", () => edit(null), { key: "new" }),
      ),
    ),
    ofApp.length > 0 && card("From this app", null, h("ul.rows", ofApp)),
    card(
      "Built in",
      null,
      h(
        "ul.rows",
        list((each) => each.builtin),
      ),
    ),
  ];
}

async function edit(template) {
  if (await editTemplate(template)) await changed("Template saved.");
}

function templateRow({ id, template_name: name, template_description, category, usage_count }, preferences) {
  const muted = preferences.suppressed_templates.includes(id);
  const silenced = muted || preferences.suppressed_categories.includes(category);
  return row(
    [
      h("p", h("strong", words(name))),
      template_description && h("p.quiet", words(template_description)),
      meta(
        silenced && badge("Not suggested"),
        words(label(category)),
        usage_count > 0 && `used ${count(usage_count, "time")}`,
      ),
    ],
    button("Open", () => open(id, muted), { kind: "plain", about: name, key: `open ${id}` }),
  );
}

async function open(id, muted) {
  const { template, preview } = await call("get_template", { id });
  let altered = false;

  async function suggest(on) {
    const others = (await getPreferences()).templates.suppressed_templates.filter((other) => other !== id);
    altered = true;
    return setPreference("templates", { suppressed_templates: on ? others : [...others, id] });
  }

  const chosen = await dialog(words(template.template_name), (close) => {
    async function remove() {
      if (
        !(await confirm(
          "Delete this template?",
          "The memories made with it stay as they are.",
          "Delete",
          () => call("delete_template", { id }),
        ))
      )
        return;
      altered = true;
      close();
    }
    return [
      h(
        "ul.chips",
        { "aria-label": "Fields" },
        template.fields.map(({ name, required }) =>
          h("li.chip", words(label(name)), required && " (required)"),
        ),
      ),
      preview && h("div", h("h3", "Example"), h("div.notice", prose(preview))),
      h("ul.rows", preferenceSwitch("Suggest this template", null, !muted, suggest)),
      h(
        "div.actions",
        button(isOwn(template) ? "Edit" : "Copy and change", () => close("edit")),
        isOwn(template) && button("Delete", remove, { kind: "risky" }),
      ),
    ];
  });
  if (altered) await changed();
  if (chosen) await edit(template);
}
