// An import, step by step: choose a file, send it, see what it holds, and only then write.
import { find, Refusal } from "../lib/api.js";
import { fill, h, words } from "../lib/dom.js";
import { explain } from "../lib/errors.js";
import { count, memories, number } from "../lib/format.js";
import { markSaved, markUnsaved } from "../lib/unsaved.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icons.js";
import { changed } from "../ui/refresh.js";
import { focusOn } from "../ui/region.js";
import { importOptions } from "./import_options.js";
import { outcome, tally } from "./import_report.js";
import { runImport, send } from "./transfer.js";

const FORMATS =
  "Exports of ChatGPT, Claude, Google Keep, Logseq, Notion, Day One, Daylio or Simplenote; " +
  "Markdown, text, PDF, CSV, JSON, mail, calendars, or a zip of these. Up to 30 MB.";

const CHECKED_AGAIN = "You changed the options, so the file was checked again. Nothing is imported yet.";
const IN_UTC = "Times that name no time zone are read as UTC. You can choose your own under Options.";

/** `left` is an upload from before, if there is one. `modelReads` says whether a model will read what is imported. */
export function importer(left, modelReads) {
  const stage = h("div.stack");
  const options = importOptions(left?.options);
  const folded = h("details", { open: left?.options?.sensitive }, h("summary", "Options"), options.node);
  const root = h("div", { "data-key": "importer", oninput: keep }, stage, folded);

  function keep() {
    root.dataset.keep = "";
  }

  /** The next file gets an importer of its own, so that nothing chosen for this one applies to it. */
  function startOver() {
    delete root.dataset.keep;
    return changed();
  }

  function step(...content) {
    const focused = stage.contains(document.activeElement) || document.activeElement === document.body;
    fill(stage, content);
    if (focused && stage.isConnected) focusOn(stage);
  }

  async function work(what, name, task, recover) {
    const [bar, counts] = [h("progress", { "aria-label": what }), h("p.hint", { role: "status" })];
    function progress(share, report) {
      if (!root.isConnected) throw new Refusal({ message: "It was stopped." });
      if (share != null) bar.value = share;
      if (report?.total)
        fill(counts, `${number(report.processed)} of ${number(report.total)}: ${tally(report)}`);
    }
    keep();
    markUnsaved(root, `${what} stops within seconds if you leave. You can come back here to go on with it.`);
    folded.hidden = true;
    step(h("p", `${what} `, h("strong", words(name)), "…"), bar, counts);
    try {
      return await task(progress);
    } catch (error) {
      recover(h("p.notice.warn", { role: "alert" }, words(explain(error))));
    } finally {
      markSaved(root);
      folded.hidden = false;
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

  async function run(upload, dry_run, remark) {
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
    if (dry_run) return preview(upload, report, args.options, remark);
    const next = [
      h("a.button.primary", { href: "#/memories" }, "See memories"),
      button("Import another", startOver),
    ];
    step(h("p", h("strong", words(upload.name)), " is imported."), outcome(report), h("div.actions", next));
    folded.hidden = true;
    await changed();
    // After a later change, such as its undoing, the report would no longer be true.
    delete root.dataset.keep;
  }

  function preview(upload, report, checked, remark) {
    const total = report.created + report.updated;
    const nothing = report.refused ? " cannot be imported as it is." : " holds nothing new.";
    const ready = total > 0 || report.restored.length > 0;
    const verdict = ready ? " is ready. Nothing is saved until you import it." : nothing;
    // What is imported must be what was shown, so changed options are checked first.
    const proceed = () =>
      JSON.stringify(options.read()) === JSON.stringify(checked)
        ? run(upload, false)
        : run(upload, true, CHECKED_AGAIN);
    step(
      h("p", h("strong", words(upload.name)), verdict),
      remark && h("p.notice.warn", { role: "alert" }, remark),
      outcome(report),
      ready && !checked.timezone && new Date().getTimezoneOffset() !== 0 && h("p.hint", IN_UTC),
      modelReads &&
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

  const discarder = ({ id }) => button("Discard", () => find("discard_upload", { id }).then(startOver));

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
  return root;
}
