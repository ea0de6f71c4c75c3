// A template's fields under a new note. Each follows the text until the owner types in it.
import { h, words } from "../lib/dom.js";
import { markUnsaved } from "../lib/unsaved.js";
import { field } from "../ui/fields.js";
import { focusOn } from "../ui/region.js";

export function templateForm({ template_name, fields: specs }, prefill) {
  const parts = specs.map((spec) => part(spec, prefill[spec.name]));
  const node = h(
    "fieldset.template",
    { oninput: () => markUnsaved(node) },
    h("legend", words(template_name)),
    h(
      "div.fields",
      parts.map(({ control }) => control.node),
    ),
  );
  return {
    node,
    read: () => Object.fromEntries(parts.map(({ spec, control }) => [spec.name, control.read()])),
    follow(values) {
      for (const [at, old] of parts.entries()) {
        const value = values[old.spec.name];
        if (old.touched || JSON.stringify(value) === JSON.stringify(old.value)) continue;
        const focused = old.control.node.contains(document.activeElement);
        parts[at] = part(old.spec, value);
        const { control } = parts[at];
        old.control.node.replaceWith(control.node);
        if (focused) focusOn(control.node.querySelector("input, select, textarea, button"));
      }
    },
  };
}

function part(spec, value) {
  const made = { spec, value, touched: false, control: field(spec, value ?? spec.default_value) };
  made.control.node.addEventListener("input", () => (made.touched = true));
  return made;
}
