// Moving files to the server and back.
import { call, Refusal, request } from "../lib/api.js";
import { h } from "../lib/dom.js";

const ATTEMPTS = 4;

/** Sends a file in parts. `progress(share)` follows each. */
export async function send(file, progress) {
  if (!file.size) throw new Refusal({ message: "That file is empty. Choose another." });
  let { upload } = await call("start_upload", { name: file.name, size: file.size });
  while (upload.received < upload.size) {
    const { id, received: offset, part_bytes } = upload;
    const data = await base64(file.slice(offset, offset + part_bytes));
    ({ upload } = await patiently("upload_part", { id, offset, data }));
    progress(upload.received / upload.size);
  }
  return upload;
}

/** Imports, or with `dry_run` only counts, until the report is done. `progress(share, report)` follows each step. */
export async function runImport(args, progress) {
  for (;;) {
    const { report } = await patiently("import_upload", args);
    if (report.done) return report;
    progress(report.total ? report.processed / report.total : null, report);
  }
}

export async function download() {
  const reply = await request("export");
  const name = reply.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  const href = URL.createObjectURL(await reply.blob());
  h("a", { href, download: name ?? "corememory.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Both of its operations are safe to repeat, so a dropped connection does not end a long import. */
async function patiently(operation, args) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call(operation, args);
    } catch (error) {
      if (attempt === ATTEMPTS || !["unavailable", "rate_limited"].includes(error.code)) throw error;
      await new Promise((resolve) => setTimeout(resolve, attempt * 1000));
    }
  }
}

const base64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.onerror = () => reject(new Refusal({ message: "The file could not be read. Choose it again." }));
    reader.readAsDataURL(blob);
  });
