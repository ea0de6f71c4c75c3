// The two controls for a list: of words, and of rows that have several fields.
import { given, Refusal } from "../lib/api.js";
import { fill, h, words as isolated, newId } from "../lib/dom.js";
import { plain } from "../lib/format.js";
import { button } from "./button.js";
import { icon } from "./icons.js";

const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

function words(spec, value, shared) {
  const items = [value ?? []].flat();
  const offered = spec.examples ?? spec.options ?? [];
  const list = h(
    "datalist",
    { id: newId() },
    offered.map((text) => h("option", { value: text })),
  );
  const placeholder = spec.placeholder ?? "Add…";
  const input = h("input", {
    ...shared,
    required: false,
    placeholder,
    list: list.id,
    dir: "auto",
    autocomplete: "off",
    onkeydown,
  });
  const chips = h("span.contents");

  const typed = () =>
    (spec.commas ? input.value.split(",") : [input.value]).map((text) => text.trim()).filter(Boolean);
  const all = () => [...items, ...new Set(typed().filter(isNew))];
  const isNew = (text) => !items.some((item) => plain(item).toLowerCase() === text.toLowerCase());

  function set(next) {
    items.splice(0, items.length, ...next);
    fill(
      chips,
      items.map((item, at) => h("span.chip", isolated(plain(item)), remover(item, at))),
    );
  }

  function remover(item, at) {
    function remove() {
      input.focus();
      set(items.filter((_, other) => other !== at));
      changed(input);
    }
    return button(icon("close"), remove, { kind: "plain square", name: `Remove ${plain(item)}` });
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !typed().length) return;
    event.preventDefault();
    set(all());
    input.value = "";
  }

  set([...items]);
  return { node: h("div.words", chips, input, list), read: () => (all().length ? all() : null) };
}

/** `parts(item, path)` makes one row's fields. What an item holds beyond them is kept. */
function rows(spec, value, path, parts) {
  const noun = spec.item ?? "item";
  const readers = new Map();
  const list = h("div.stack");
  const adder = button(
    [icon("add"), `Add ${noun}`],
    () => add().querySelector("input, select, textarea").focus(),
    { kind: "plain" },
  );

  function add(item = {}) {
    const { node, read } = parts(item, `${path}.${readers.size}`);
    const row = h(
      "div.part",
      node,
      button(icon("close"), remove, { kind: "plain square", name: `Remove this ${noun}` }),
    );
    function remove() {
      adder.focus();
      readers.delete(row);
      row.remove();
      changed(list);
    }
    readers.set(row, () => read() && given({ ...item, ...read() }));
    return list.appendChild(row);
  }

  for (const item of value ?? []) add(item instanceof Object ? item : { [spec.fields[0].name]: item });
  if (!readers.size && spec.required) add();
  function read() {
    const items = [...readers.values()].map((each) => each()).filter(Boolean);
    const keys = spec.unique ? items.map((item) => item[spec.unique]) : [];
    const again = items.find((item, at) => spec.unique && keys.indexOf(item[spec.unique]) < at);
    if (again)
      throw new Refusal({ message: `${spec.show({ [spec.unique]: again[spec.unique] })} is listed twice.` });
    return items.length ? items : null;
  }
  return { node: [list, adder], read };
}

export const lists = { words, rows };
