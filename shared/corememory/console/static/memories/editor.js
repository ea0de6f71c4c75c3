import { call, changes, find, isEmpty, versioned } from "../lib/api.js";
import { memoryTypes } from "../lib/choices.js";
import { h } from "../lib/dom.js";
import { field, fields } from "../ui/fields.js";
import { form } from "../ui/form.js";

export const DETAILS = [
  { name: "title" },
  { name: "type", options: memoryTypes },
  { name: "tags", type: "array", commas: true },
];

/** The form that corrects a memory. If it has changed meanwhile, the owner sees that before saving over it. */
export async function editor(id, done, cancel) {
  const { memory, from_fields } = await call("get_memory", { id });
  // A memory outlives its template.
  const { template } = (memory.template_id && (await find("get_template", { id: memory.template_id }))) || {};
  // Text that was made from the fields follows them. Edited by itself, it would contradict them.
  const text =
    !(from_fields && memory.template_id) &&
    field({ name: "content", label: "Text", type: "text", rows: 7, required: true }, memory.content);
  const details = fields(DETAILS, memory);
  const stored = memory.structured_content;
  const values = (template || !text) && fields(fitted(template?.fields ?? [], [stored]), stored);
  // Compared with what the form showed, so that a field that was not touched is never sent.
  const shown = values ? values.read() : null;
  const save = versioned(memory.version, latest);

  async function submit() {
    const patch = changes(memory, { ...(text && { content: text.read() ?? "" }), ...details.read() });
    const filled = values ? changes(shown, values.read()) : {};
    if (Object.keys(filled).length) patch.structured_content = filled;
    if (!Object.keys(patch).length) return;
    await save((expected_version) => call("update_memory", { id, patch, expected_version }));
  }

  async function latest() {
    const { version, content } = (await call("get_memory", { id })).memory;
    const reads = content === memory.content ? "Its text is the same." : `It now reads:\n\n${content}\n`;
    return { version, news: `This memory was changed elsewhere while you were editing. ${reads}` };
  }

  const group =
    values && h("fieldset", h("legend", h("bdi", template?.template_name ?? "Fields")), values.node);
  return form([text?.node, group, details.node], { submit, done, cancel });
}

/** A template's fields as they suit notes that were written under an earlier version of it. */
function fitted(specs, notes) {
  const names = new Set([
    ...specs.map(({ name }) => name),
    ...notes.flatMap((note) => Object.keys(note ?? {})),
  ]);
  return [...names].map((name) => {
    const held = notes.map((note) => note?.[name]).filter((value) => !isEmpty(value));
    const spec = specs.find((each) => each.name === name);
    if (!spec) return { name, type: kindOf(held[0]), description: "The template no longer has this field." };
    if (!held.every((value) => suits(spec, value)))
      return {
        name,
        label: spec.label,
        type: kindOf(held[0]),
        description: "The template has changed here.",
      };
    return {
      ...spec,
      default_value: null,
      required: spec.required && held.length >= notes.length,
      // The server checks what is changed, and lets the rest stand.
      validation: null,
      pattern: null,
      fields: spec.fields?.length ? fitted(spec.fields, held.flat()) : spec.fields,
    };
  });
}

const kindOf = (value) =>
  ({ string: "text", number: "number", boolean: "boolean" })[typeof value] ?? "object";

function suits({ type, fields }, value) {
  if (type === "array")
    return (
      Array.isArray(value) && value.every((item) => (typeof item === "object") === Boolean(fields?.length))
    );
  if (type === "datetime") return typeof value === "string" && !Number.isNaN(Date.parse(value));
  const wanted = ["number", "boolean", "object"].includes(type) ? type : "text";
  return kindOf(value) === wanted && !Array.isArray(value);
}
