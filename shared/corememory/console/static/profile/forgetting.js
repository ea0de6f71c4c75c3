// What the owner asked in chat to have forgotten, or an app asked for. Nothing goes until they confirm it here.
import { call, Refusal, session } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { day, memories } from "../lib/format.js";
import { addressIn } from "../lib/place.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { memoryLink } from "../ui/evidence.js";
import { card, meta } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";

const SPACES_ASKED = 20;

export async function forgetRequests() {
  const [{ requests }, elsewhere] = await Promise.all([call("list_forget_requests"), inOtherSpaces()]);
  const items = [...requests.map(item), ...elsewhere];
  return (
    items.length > 0 && card("Forget this?", "Nothing is deleted until you say so.", h("ul.rows", items))
  );
}

/** An app asks in its own space, which the owner may seldom open. */
async function inOtherSpaces() {
  const { spaces } = await call("list_spaces", { limit: SPACES_ASKED });
  const others = spaces.map(({ name }) => name).filter((name) => name !== session.space);
  const replies = await Promise.all(others.map((space) => call("list_forget_requests", { space })));
  return others
    .filter((_, at) => replies[at].requests.length)
    .map((name) =>
      h("li", h("a", { href: addressIn(name, "profile") }, "A request waits in the space ", words(name))),
    );
}

function item({ id, topic, asked_by, asked_at, memories: named }) {
  const about = topic ?? asked_by.replace(/^client:/, "");
  const boxes = named.map((memory) => h("input", { type: "checkbox", checked: true, value: memory.id }));
  async function forget() {
    const ids = boxes.filter((box) => box.checked).map((box) => box.value);
    if (!ids.length) throw new Refusal({ message: "Tick at least one memory, or keep them all." });
    const run = () => call("confirm_forget_request", { id, memory_ids: ids });
    if (await confirm(`Delete ${memories(ids.length)}?`, "This cannot be undone.", "Delete", run))
      await changed("Forgotten.");
  }
  const dismiss = () => call("dismiss_forget_request", { id }).then(() => changed("Kept."));
  const element = h(
    "li",
    { "data-key": `request ${id} ${named.length}`, onchange: () => (element.dataset.keep = "") },
    h("p", topic ? "You asked in a chat to forget " : "Asked by ", h("strong", words(about))),
    meta(day(asked_at)),
    named.map((memory, at) =>
      h(
        "p.ticked",
        h("label", boxes[at], words(memory.excerpt)),
        memoryLink(memory.id, "Open", { readOnly: true }),
      ),
    ),
    h(
      "div.actions.after",
      button("Delete these", forget, { about }),
      button("Keep them", dismiss, { kind: "plain", about }),
    ),
  );
  return element;
}
