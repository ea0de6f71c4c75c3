// Controls made from a description, in the shape of a template's field. Each is `{ node, read }`.
// `read()` gives null for a control that was left empty.
import { given, isEmpty, Refusal } from "../lib/api.js";
import { h, newId } from "../lib/dom.js";
import { label } from "../lib/format.js";
import { lists } from "./lists.js";

export function field(spec, value, path = spec.name) {
  const title = spec.label ?? label(spec.name);
  if (spec.type === "switch") return toggle(title, spec.description, value);
  if (spec.fields?.length) {
    const parts = (item, at) => fields(spec.fields, item, at);
    const inner = spec.type === "array" ? lists.rows(spec, value, path, parts) : parts(value, path);
    return { node: h("fieldset.long", h("legend", title), inner.node), read: inner.read };
  }
  const [id, hint] = [newId(), spec.description && newId()];
  const shared = {
    id,
    name: path,
    "aria-describedby": hint,
    required: spec.required,
    placeholder: spec.placeholder,
  };
  const { node, read } = control(spec)(spec, value, shared);
  const long = ["text", "array", "object"].includes(spec.type) && !spec.short;
  return {
    node: h(
      long ? "div.field.long" : "div.field",
      h(spec.required ? "label.required" : "label", { for: id }, title),
      node,
      hint && h("p.hint", { id: hint }, spec.description),
    ),
    read,
  };
}

/** Several fields as one object. */
export function fields(specs, values, under) {
  const controls = specs.map((spec) =>
    field(spec, values?.[spec.name] ?? spec.default_value, under ? `${under}.${spec.name}` : spec.name),
  );
  function read() {
    const all = Object.fromEntries(specs.map(({ name }, at) => [name, controls[at].read()]));
    return under && !Object.keys(given(all)).length ? null : all;
  }
  return {
    node: h(
      "div.fields",
      controls.map(({ node }) => node),
    ),
    read,
  };
}

export function toggle(title, description, checked, onchange) {
  const [name, hint] = [newId(), description && newId()];
  const input = h("input.switch", {
    type: "checkbox",
    role: "switch",
    checked,
    onchange,
    "aria-labelledby": name,
    "aria-describedby": hint,
  });
  const text = h(
    "span.grow",
    h("span", { id: name }, title),
    hint && h("span.hint", { id: hint }, description),
  );
  return { node: h("label.toggle.long", text, input), input, read: () => input.checked };
}

function control({ type, options }) {
  if (type === "array") return lists.words;
  if (options?.length || options instanceof Function) return select;
  return { text, number, boolean, datetime, object }[type] ?? line;
}

function line(spec, value, shared) {
  const list =
    spec.examples &&
    h(
      "datalist",
      { id: newId() },
      spec.examples.map((text) => h("option", { value: text })),
    );
  const input = h("input", {
    ...shared,
    value,
    dir: "auto",
    autocomplete: "off",
    list: list?.id,
    pattern: spec.pattern,
  });
  return { node: [input, list], read: () => input.value.trim() || null };
}

function text(spec, value, shared) {
  const node = h("textarea", { ...shared, value, dir: "auto", rows: spec.rows ?? 3 });
  // A textarea changes line endings, which must not count as an edit.
  const shown = node.value;
  return { node, read: () => (node.value === shown ? (value ?? null) : node.value.trim() || null) };
}

function number({ validation }, value, shared) {
  const node = h("input", {
    ...shared,
    value,
    type: "number",
    step: "any",
    min: validation?.min,
    max: validation?.max,
  });
  return { node, read: () => (node.value === "" ? null : node.valueAsNumber) };
}

function select(spec, value, shared) {
  const listed = spec.options instanceof Function ? spec.options() : spec.options;
  const options = listed.map((option) => (Array.isArray(option) ? option : [option, label(option)]));
  if (!isEmpty(value) && !options.some(([each]) => each === value))
    options.unshift([value, (spec.show ?? String)(value)]);
  if (!spec.required || isEmpty(value)) options.unshift([null, spec.placeholder ?? "Choose…"]);
  const node = h(
    "select",
    { ...shared, placeholder: null },
    options.map(([each, text]) => h("option", { value: String(each ?? ""), selected: each === value }, text)),
  );
  return { node, read: () => options[node.selectedIndex][0] };
}

const boolean = (spec, value, shared) =>
  select(
    {
      ...spec,
      options: [
        [true, "Yes"],
        [false, "No"],
      ],
    },
    value,
    shared,
  );

function datetime(_spec, value, shared) {
  const at = new Date(value);
  const timed = value?.length > 10 && !Number.isNaN(at.getTime());
  const local = timed ? new Date(at - at.getTimezoneOffset() * 60000).toISOString().slice(0, 16) : value;
  const node = h("input", {
    ...shared,
    value: local,
    type: timed ? "datetime-local" : "date",
    max: timed ? null : "9999-12-31",
  });
  const shown = node.value;
  function read() {
    if (node.value === shown) return value ?? null;
    return node.value ? (timed ? new Date(node.value).toISOString() : node.value) : null;
  }
  return { node, read };
}

function object(spec, value, shared) {
  const json = text(spec, value && JSON.stringify(value, null, 2), shared);
  function read() {
    try {
      return JSON.parse(json.read());
    } catch {
      throw new Refusal({
        violations: [{ path: shared.name, message: 'must be JSON, such as {"size": 2}' }],
      });
    }
  }
  return { node: json.node, read };
}
