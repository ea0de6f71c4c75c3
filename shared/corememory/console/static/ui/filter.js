import { place, setParams } from "../lib/place.js";
import { field } from "./fields.js";
import { changed } from "./refresh.js";

/** A control for one of the page's parameters. `apply(change)` puts its value to use. */
export function filter(spec, apply = redrawWith) {
  const { node, read } = field({ placeholder: "Any", ...spec }, place().params[spec.name]);
  const control = node.querySelector("[name]");
  control.dataset.key = `filter ${spec.name}`;
  control.addEventListener("change", () => apply({ [spec.name]: read() }));
  return node;
}

function redrawWith(change) {
  setParams(change);
  return changed();
}
