import { call, changes, given, versioned } from "../lib/api.js";
import { memoryTypes } from "../lib/choices.js";
import { dialog } from "../ui/dialog.js";
import { fields } from "../ui/fields.js";
import { form } from "../ui/form.js";

const KINDS = {
  string: "A line",
  text: "Long text",
  number: "Number",
  boolean: "Yes or no",
  datetime: "Date",
  enum: "One choice",
  array: "List",
  object: "Group",
};
const PARTS = [
  { name: "name", label: "Field name", required: true },
  { name: "type", label: "Holds", options: Object.entries(KINDS), required: true, default_value: "string" },
  { name: "required", type: "boolean", required: true, default_value: false },
  { name: "options", label: "Choices", type: "array", short: true, commas: true, placeholder: "Any value" },
];
const TEMPLATE = [
  { name: "template_name", label: "Name", required: true },
  {
    name: "memory_type",
    label: "Type of its memories",
    options: memoryTypes,
    required: true,
    default_value: "note",
  },
  { name: "template_description", label: "Description", type: "text", rows: 2 },
  { name: "fields", type: "array", item: "field", fields: PARTS, required: true },
  { name: "trigger_keywords", label: "Suggest it for these words", type: "array", commas: true },
];

export const isOwn = (template) => !template.builtin && !template.from_app;

/** Edits the user's own template, a copy of any other, or with no `template` a new one. */
export function editTemplate(template) {
  const copies = template && !isOwn(template);
  const start = copies ? { ...template, template_name: `My ${template.template_name}` } : template;
  const { node, read } = fields(TEMPLATE, start);
  const before = read();
  const save = versioned(template?.template_version, async () => ({
    version: (await call("get_template", { id: template.id })).template.template_version,
    news: "This template was changed elsewhere while you were editing.",
  }));

  // Only what was changed is sent, so triggers, examples and inherited fields stay as they are.
  function submit() {
    const values = read();
    for (const field of values.fields ?? []) field.name &&= field.name.replace(/\s+/g, "_");
    if (!template) return call("save_template", given(values));
    const cleared = { template_description: "", trigger_keywords: [], fields: [] };
    const edits = Object.entries(changes(before, values)).map(([name, value]) => [
      name,
      value ?? cleared[name],
    ]);
    const send = (target) => call("save_template", { ...target, ...Object.fromEntries(edits) });
    return copies
      ? send({ copy_from: template.id, template_name: values.template_name })
      : save((expected_version) => send({ id: template.id, expected_version }));
  }
  const title = template ? (copies ? "Copy a template" : "Edit a template") : "New template";
  return dialog(title, (close) => form(node, { submit, done: close, cancel: close }), { wide: true });
}
