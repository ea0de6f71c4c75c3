import { h } from "../lib/dom.js";
import { tabbed } from "../ui/layout.js";

export const top = tabbed("Memories", null, { memories: "Browse", ask: "Ask", tags: "Tags" });

/** A line to type in, with its button. `send(text)` follows Enter. */
export function searchBox(action, attributes, send) {
  const input = h("input", {
    type: "search",
    dir: "auto",
    maxlength: 2000,
    "data-key": action,
    ...attributes,
  });
  function onsubmit(event) {
    event.preventDefault();
    send(input.value.trim());
  }
  const submit = h("button.primary", { "data-key": `${action} button` }, action);
  return { input, node: h("form.search", { role: "search", onsubmit }, input, submit) };
}
