// What the owner asked in chat to have forgotten, or an app asked for. Nothing goes until they confirm it here.
import { call } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { card } from "../ui/layout.js";
import { toast } from "../ui/toast.js";

export async function forgetRequests(refresh) {
  const { requests } = await call("list_forget_requests");
  const items = requests.map((request) => item(request, refresh));
  return items.length > 0 && card("Forget this?", "Nothing is deleted until you say so.", h("ul.rows", items));
}

function item({ id, topic, asked_by, memories }, refresh) {
  const about = topic ?? asked_by.replace(/^client:/, "");
  const boxes = memories.map((memory) => h("input", { type: "checkbox", checked: true, value: memory.id }));
  async function forget() {
    const ids = boxes.filter((box) => box.checked).map((box) => box.value);
    const run = () => call("confirm_forget_request", { id, memory_ids: ids });
    const title = `Delete ${count(ids.length, "memory", "memories")}?`;
    if (!ids.length || !(await confirm(title, "This cannot be undone.", "Delete", run))) return;
    await refresh();
    toast("Forgotten.");
  }
  const dismiss = () => call("dismiss_forget_request", { id }).then(refresh);
  return h(
    "li",
    h("p", topic ? "You asked in a chat to forget " : "Asked by ", h("strong", words(about))),
    memories.map(({ excerpt }, at) => h("p", h("label", boxes[at], " ", words(excerpt)))),
    h(
      "div.actions.after",
      button("Delete these", forget, { about }),
      button("Keep them", dismiss, { kind: "plain", about }),
    ),
  );
}
