// The way from a claim back to the words that it rests on.
import { call } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { address } from "../lib/place.js";
import { button, complain } from "./button.js";
import { confirm } from "./dialog.js";
import { changed } from "./refresh.js";

/** Opens a memory over the page, with `quote` marked in it. */
export const openMemory = (id, options) =>
  import("../memories/viewer.js").then(({ view }) => view(id, options)).catch(complain);

export function memoryLink(id, content, options = {}) {
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openMemory(id, options);
  }
  const key = `memory ${id} ${options.quote ?? ""}`;
  return h("a", { href: address("memories", { id }), onclick, "data-key": key }, content);
}

export const quotation = ({ memory_id, quote }) =>
  h("blockquote", { dir: "auto" }, memoryLink(memory_id, quote, { quote }));

export function quotes(evidence) {
  const [first, ...rest] = evidence.map(quotation);
  return [first, rest.length > 0 && h("details", h("summary", count(rest.length, "more quote")), rest)];
}

/** Text with the first occurrence of `part` marked. */
export function highlighted(text, part) {
  const at = part ? text.indexOf(part) : -1;
  return at < 0 ? text : [text.slice(0, at), h("mark", part), text.slice(at + part.length)];
}

export function rejectButton(id, claim) {
  async function reject() {
    const consequence = [
      h("p", h("strong", words(claim))),
      h(
        "p",
        "It will not be inferred again, even from new memories. The memories themselves stay, and you can restore it under People and facts.",
      ),
    ];
    if (await confirm("Reject this as wrong?", consequence, "Reject", () => call("reject_fact", { id })))
      await changed("Rejected.");
  }
  return button("Reject", reject, { kind: "plain", about: claim });
}
