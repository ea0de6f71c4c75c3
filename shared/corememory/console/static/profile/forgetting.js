// What the owner asked in chat to have forgotten. Nothing goes until they confirm it here.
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
  return items.length > 0 && card("Forget this?", "You asked for it in a chat.", h("ul.rows", items));
}

function item({ fact_id, topic, memories }, refresh) {
  const boxes = memories.map(({ id }) => h("input", { type: "checkbox", checked: true, value: id }));
  async function forget() {
    const ids = boxes.filter((box) => box.checked).map((box) => box.value);
    const run = async () => {
      for (const id of ids) await call("delete_memory", { id });
    };
    const title = `Delete ${count(ids.length, "memory", "memories")}?`;
    if (!ids.length || !(await confirm(title, "This cannot be undone.", "Delete", run))) return;
    await refresh();
    toast("Forgotten.");
  }
  const dismiss = () => call("reject_fact", { id: fact_id }).then(refresh);
  return h(
    "li",
    h("p", h("strong", words(topic))),
    memories.map(({ excerpt }, at) => h("p", h("label", boxes[at], " ", words(excerpt)))),
    h(
      "div.actions.after",
      button("Delete these", forget, { about: topic }),
      button("Keep them", dismiss, { kind: "plain", about: topic }),
    ),
  );
}
