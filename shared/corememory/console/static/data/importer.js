// An import, step by step: choose a file, send it, see what it holds, and only then write.
import { call } from "../lib/api.js";
import { fill, h, words } from "../lib/dom.js";
import { count, memories, number } from "../lib/format.js";
import { button, explain } from "../ui/button.js";
import { icon } from "../ui/icons.js";
import { figures } from "../ui/layout.js";
import { focusOn } from "../ui/region.js";
import { importOptions, inOurWords } from "./import_options.js";
import { runImport, send } from "./transfer.js";

const FORMATS =
  "Exports of ChatGPT, Claude, Google Keep, Logseq, Notion, Day One, Daylio or Simplenote; " +
  "Markdown, text, PDF, CSV, JSON, mail, calendars, or a zip of these. Up to 30 MB.";

/** `left` is an upload from before, if there is one. `imported` follows an import. */
export function importer(left, imported) {
  const stage = h("div.stack");
  const options = importOptions(left?.options);
  const folded = h("details", { open: left?.options?.sensitive }, h("summary", "Options"), options.node);

  function step(...content) {
    const focused = stage.contains(document.activeElement) || document.activeElement === document.body;
    fill(stage, content);
    if (focused && stage.isConnected) focusOn(stage);
  }

  async function work(what, name, task, recover) {
    const bar = h("progress", { "aria-label": what });
    const guard = (event) => event.preventDefault();
    step(h("p", `${what} `, h("strong", words(name)), "…"), bar);
    addEventListener("beforeunload", guard);
    try {
      return await task((share) => (share == null ? bar.removeAttribute("value") : (bar.value = share)));
    } catch (error) {
      recover(h("p.notice.warn", { role: "alert" }, words(explain(error))));
    } finally {
      removeEventListener("beforeunload", guard);
    }
  }

  function choose(notice) {
    const input = h("input.unseen", {
      type: "file",
      onchange: () => input.files[0] && begin(input.files[0]),
    });
    const ondrop = ({ dataTransfer }) => dataTransfer.files[0] && begin(dataTransfer.files[0]);
    step(
      notice,
      h(
        "label.drop",
        { ondrop },
        input,
        icon("upload"),
        h("strong", "Choose a file, or drop one here"),
        h("span.hint", FORMATS),
      ),
    );
  }

  async function begin(file) {
    const upload = await work("Sending", file.name, (progress) => send(file, progress), choose);
    if (upload) await run(upload, true);
  }

  async function run(upload, dry_run) {
    const args = { id: upload.id, dry_run, options: options.read() };
    const retry = (notice) =>
      step(
        notice,
        h(
          "div.actions",
          button("Try again", () => run(upload, dry_run), { kind: "primary" }),
          discarder(upload),
        ),
      );
    const report = await work(
      dry_run ? "Reading" : "Importing",
      upload.name,
      (progress) => runImport(args, progress),
      retry,
    );
    if (!report) return;
    if (dry_run) return preview(upload, report, args.options);
    const next = [
      h("a.button.primary", { href: "#/memories" }, "See memories"),
      button("Import another", () => choose()),
    ];
    step(h("p", h("strong", words(upload.name)), " is imported."), outcome(report), h("div.actions", next));
    await imported();
  }

  function preview(upload, report, checked) {
    const total = report.created + report.updated;
    const nothing = report.refused ? " cannot be imported as it is." : " holds nothing new.";
    const ready = total > 0 || report.restored.length > 0;
    const verdict = ready ? " is ready. Nothing is saved until you import it." : nothing;
    // What is imported must be what was shown, so changed options are checked first.
    const proceed = () => run(upload, JSON.stringify(options.read()) !== JSON.stringify(checked));
    step(
      h("p", h("strong", words(upload.name)), verdict),
      outcome(report),
      report.model_calls > 0 &&
        h("p.hint", `Reading these will take about ${count(report.model_calls, "model call")}.`),
      h(
        "div.actions",
        ready && button(total ? `Import ${memories(total)}` : "Restore", proceed, { kind: "primary" }),
        button("Check again", () => run(upload, true)),
        discarder(upload),
      ),
    );
    if (report.refused) folded.open = true;
  }

  const discarder = ({ id }) =>
    button("Discard", () =>
      call("discard_upload", { id })
        .catch(console.warn)
        .then(() => choose()),
    );

  if (left && left.received === left.size) {
    step(
      h("p", h("strong", words(left.name)), " was sent earlier, and is not fully imported."),
      h(
        "div.actions",
        button("Continue", () => run(left, true), { kind: "primary" }),
        discarder(left),
      ),
    );
  } else {
    choose(left && h("p.notice", "Sending ", words(left.name), " was interrupted. Choose it again."));
  }
  return [stage, folded];
}

function outcome({ created, updated, skipped, refused, undated, skips, refusals, notices, restored }) {
  const remarks = [
    ...(restored.length ? [`From the export: your ${restored.join(", ")}.`] : []),
    ...notices.map(inOurWords),
    ...(undated ? [`${number(undated)} without a date: the time of the file or the import stands in.`] : []),
    ...skips.map(({ reason, count }) => `${number(count)} skipped: ${inOurWords(reason)}`),
  ];
  const faults = refusals.map(({ place, cause }) =>
    h("li", h("strong", words(place)), h("p", words(inOurWords(cause)))),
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
