import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { complain, whileBusy } from "../ui/button.js";
import { toggle } from "../ui/fields.js";
import { toast } from "../ui/toast.js";

export const setPreference = (group, values) => call("set_preferences", { patch: { [group]: values } });

/** A switch that saves at once. It springs back unless `save(on)` resolves with something. */
export function preferenceSwitch(title, description, checked, save) {
  const { node, input } = toggle(title, description, checked, () => whileBusy(input, change));
  input.addEventListener("click", (event) => input.ariaDisabled && event.preventDefault());
  async function change() {
    const saved = await save(input.checked).catch(complain);
    if (saved) toast("Saved.");
    else input.checked = !input.checked;
  }
  return h("li", node);
}
