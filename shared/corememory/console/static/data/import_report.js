// What an import did, or would do.
import { h, words } from "../lib/dom.js";
import { refusalCause } from "../lib/errors.js";
import { counts, number } from "../lib/format.js";
import { figures } from "../ui/layout.js";
import { inOurWords } from "./import_options.js";

export const tally = ({ created, updated, skipped, refused }) =>
  counts({ new: created, updated, skipped, refused });

export function outcome({ created, updated, skipped, refused, undated, skips, refusals, notices, restored }) {
  const remarks = [
    ...(restored.length ? [`From the export: your ${restored.join(", ")}.`] : []),
    ...notices.map(inOurWords),
    ...(undated ? [`${number(undated)} without a date: the time of the file or the import stands in.`] : []),
    ...skips.map(({ reason, count }) => `${number(count)} skipped: ${inOurWords(reason)}`),
  ];
  const faults = refusals.map(({ place, cause }) =>
    h("li", h("strong", words(place)), h("p", words(refusalCause(inOurWords(cause))))),
  );
  return [
    figures(
      Object.entries({ New: created, Updated: updated, Skipped: skipped, Refused: refused }).map(
        ([name, n]) => [name, number(n)],
      ),
    ),
    remarks.length > 0 &&
      h(
        "div.notice",
        h(
          "ul",
          remarks.map((remark) => h("li", words(remark))),
        ),
      ),
    faults.length > 0 && h("ul.rows.preview", { tabindex: 0, "aria-label": "Refused records" }, faults),
  ];
}
