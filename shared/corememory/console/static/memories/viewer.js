// One memory in a dialog, from wherever it was quoted or listed.
import { call, given } from "../lib/api.js";
import { fill, h, prose, words } from "../lib/dom.js";
import { actor, label, moment, plain } from "../lib/format.js";
import { address } from "../lib/place.js";
import { button } from "../ui/button.js";
import { dialog } from "../ui/dialog.js";
import { highlighted } from "../ui/evidence.js";
import { changed } from "../ui/refresh.js";
import { toast } from "../ui/toast.js";
import { editor } from "./editor.js";
import { explanation } from "./explanation.js";
import { askToDelete, isSensitive, markSensitive, marks, pin, SENSITIVE, unmarkedAmong } from "./marks.js";

// It is derived from the others, and cannot be changed.
const CORE = "core";

/** `quote` is marked in the text. A `readOnly` memory is shown without the means to change it. */
export async function view(id, { quote, readOnly = id === CORE } = {}) {
  const body = h("div.stack");
  let [edited, deleted, close] = [false, false, null];

  async function show(focus) {
    const [{ memory }, unmarked, learned] = await Promise.all([
      call("get_memory", { id }),
      unmarkedAmong([{ id }]),
      id !== CORE && explanation(id),
    ]);
    const buttons = actions(memory);
    fill(
      body,
      h(
        "div",
        memory.title && h("h3", { dir: "auto" }, memory.title),
        prose(highlighted(memory.content, quote)),
        marks(memory),
      ),
      unmarked.has(id) && h("p.notice.warn", `This looks sensitive. ${SENSITIVE}`),
      details(memory),
      learned,
      !readOnly && h("div.actions", Object.values(buttons)),
    );
    buttons[focus]?.focus();
  }

  async function saved(focus, message) {
    edited = true;
    await show(focus);
    if (message) toast(message);
  }

  function actions(memory) {
    const [sensitive, { pinned }] = [isSensitive(memory), memory];
    async function edit() {
      fill(
        body,
        await editor(
          id,
          () => saved("edit", "Saved."),
          () => saved("edit"),
        ),
      );
      body.querySelector("textarea, input, select").focus();
    }
    async function mark() {
      await markSensitive(memory, !sensitive);
      await saved("mark", sensitive ? "No longer marked sensitive." : "Marked sensitive.");
    }
    async function setPin() {
      await pin(memory, !pinned);
      await saved("pin", pinned ? "No longer pinned." : "Pinned. Assistants that may read it always get it.");
    }
    async function remove() {
      deleted = await askToDelete(memory);
      if (deleted) close();
    }
    return {
      edit: button("Edit", edit),
      pin: button(pinned ? "Unpin" : "Pin", setPin),
      mark: button(sensitive ? "Mark not sensitive" : "Mark sensitive", mark),
      remove: button("Delete", remove, { kind: "risky" }),
    };
  }

  await show();
  function render(closer) {
    close = closer;
    return body;
  }
  const closed = dialog("Memory", render, { wide: true });
  body.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  await closed;
  if (edited || deleted) await changed(deleted && "Memory deleted.");
}

function details(memory) {
  const { source, context } = memory;
  const conversation = context?.conversation_id;
  const pairs = [
    ...Object.entries(memory.structured_content ?? {}).map(([name, value]) => [
      label(name),
      words(plain(value)),
    ]),
    ...Object.entries(
      given({
        Interpretation: memory.ai_interpretation && words(memory.ai_interpretation),
        Place: memory.location && words(plain(memory.location)),
        Path: memory.path,
        Conversation:
          conversation && h("a", { href: address("memories", { conversation }) }, "Show all of it"),
        "Saved by": [actor(source.actor), source.origin === "import" && ", by import"],
        "Last changed": moment(memory.updated_at),
        Expires: memory.expires && moment(memory.expires),
      }),
    ),
  ];
  return h(
    "dl.details",
    pairs.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}
