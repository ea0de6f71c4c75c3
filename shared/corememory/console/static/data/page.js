import { call, given } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { memories, moment, number } from "../lib/format.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { badge, card, meta, row } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { region } from "../ui/region.js";
import { toast } from "../ui/toast.js";
import { importer } from "./importer.js";
import { top } from "./shared.js";
import { download } from "./transfer.js";

export default async function dataPage() {
  const past = region(imports);
  const [{ upload }] = await Promise.all([call("get_upload"), past.ready]);
  return [
    top("data"),
    card(
      "Import",
      "Bring in what you already have. You see what a file holds before anything is saved.",
      importer(upload, past.refresh),
    ),
    card("Earlier imports", null, past),
    card(
      "Export",
      "One zip with everything in every space, sensitive memories included. It is not encrypted. Import it anywhere to restore it.",
      h("div.actions", button("Download export", download)),
    ),
  ];
}

function imports(refresh) {
  async function load(cursor) {
    const reply = await call("list_imports", given({ limit: 10, cursor }));
    return { items: reply.imports.map((each) => importRow(each, refresh)), next: reply.next_cursor };
  }
  return paged(load, h("p.quiet", "None yet. Each import is listed here, and can be undone."));
}

function importRow({ id, formats, started_at, done, created, updated, skipped, refused }, refresh) {
  const totals = { deleted: 0, restored: 0, spared: 0 };
  async function remove() {
    for (let step; !step?.done; ) {
      step = await call("undo_import", { id });
      for (const name in totals) totals[name] += step[name];
    }
  }
  async function undo() {
    const consequence = [
      created > 0 && `This deletes the ${memories(created)} that it created, even those that you have edited since.`,
      updated > 0 && "What it replaced comes back, unless you have edited it since.",
      "What a later import has too is kept.",
    ]
      .filter(Boolean)
      .join(" ");
    if (!(await confirm("Undo this import?", consequence, "Undo import", remove))) return;
    await refresh();
    const done = { deleted: totals.deleted, restored: totals.restored, kept: totals.spared };
    const told = Object.entries(done).flatMap(([how, n]) => (n ? `${number(n)} ${how}` : []));
    toast(`Import undone.${told.length ? ` Memories: ${told.join(", ")}.` : ""}`);
  }
  const counts = Object.entries({ new: created, updated, skipped, refused }).map(
    ([name, n]) => n > 0 && `${number(n)} ${name}`,
  );
  return row(
    [h("p", moment(started_at)), meta(!done && badge("Not finished", "warn"), ...formats, ...counts)],
    button("Undo", undo, { kind: "risky" }),
  );
}
