import { call, getPreferences, given } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { counts, label, memories, moment } from "../lib/format.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { badge, card, meta, row } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { changed } from "../ui/refresh.js";
import { tally } from "./import_report.js";
import { importer } from "./importer.js";
import { top } from "./shared.js";
import { download } from "./transfer.js";

const FORMAT_NAMES = {
  chatgpt: "ChatGPT",
  dayone: "Day One",
  keep: "Google Keep",
  mcp: "MCP memory",
  mem0: "mem0",
};

export default async function dataPage() {
  const [past, { upload }, { model }, preferences] = await Promise.all([
    imports(),
    call("get_upload"),
    call("get_status"),
    getPreferences(),
  ]);
  const modelReads = model !== "none" && preferences.core_memory.enable_profile_inference;
  return [
    top("data"),
    card(
      "Import",
      "Bring in what you already have. You see what a file holds before anything is saved.",
      importer(upload, modelReads),
    ),
    card("Earlier imports", null, past),
    card(
      "Export",
      "One zip with everything in every space, sensitive memories included. It is not encrypted. Import it anywhere to restore it.",
      h("div.actions", button("Download export", download)),
    ),
  ];
}

function imports() {
  async function load(cursor) {
    const reply = await call("list_imports", given({ limit: 10, cursor }));
    return { items: reply.imports.map(importRow), next: reply.next_cursor };
  }
  return paged(load, h("p.quiet", "None yet. Each import is listed here, and can be undone."));
}

function importRow(record) {
  const { id, name, formats, started_at, done, created, updated } = record;
  const totals = { deleted: 0, restored: 0, spared: 0 };
  async function remove() {
    for (let step; !step?.done; ) {
      step = await call("undo_import", { id });
      for (const how in totals) totals[how] += step[how];
    }
  }
  async function undo() {
    const consequence = [
      created > 0 &&
        `It created ${memories(created)}. Any that are still there are deleted, even if you have edited them.`,
      updated > 0 && "What it replaced comes back, unless you have edited it since.",
      "What a later import has too is kept.",
    ]
      .filter(Boolean)
      .join(" ");
    if (!(await confirm("Undo this import?", consequence, "Undo import", remove))) return;
    const told = counts({ deleted: totals.deleted, restored: totals.restored, kept: totals.spared });
    await changed(`Import undone.${told && ` Memories: ${told}.`}`);
  }
  const kinds = formats.map((format) => FORMAT_NAMES[format] ?? label(format)).join(", ");
  return row(
    [
      h("p", h("strong", words(name ?? kinds))),
      meta(
        !done && badge("Not finished", "warn"),
        moment(started_at),
        name && kinds,
        `${tally(record)}${done ? "" : " so far"}`,
      ),
    ],
    button("Undo", undo, { kind: "risky", about: name }),
  );
}
