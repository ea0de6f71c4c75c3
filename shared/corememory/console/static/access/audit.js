import { call, given } from "../lib/api.js";
import { known } from "../lib/choices.js";
import { h, words } from "../lib/dom.js";
import { actor, count, label, moment, number } from "../lib/format.js";
import { filter } from "../ui/filter.js";
import { badge, card, empty } from "../ui/layout.js";
import { paged } from "../ui/paged.js";

// The default space holds the trail of the whole account.
const EVERY_SPACE = "default";
// A page is read in steps, until it has this many lines or has taken this many steps.
const [LINES, STEPS] = [15, 8];
const ACTIONS = {
  ...known.operations,
  create_grant: "Sign in, or give access",
  revoke_grant: "Sign out, or end access",
  refresh_token: "Renew its access",
};
const ABOUT_AN_APP = { create_grant: "Connect ", revoke_grant: "Disconnect " };
const OUTCOMES = {
  forbidden: "Not allowed",
  invalid_input: "Refused",
  not_found: "Not found",
  conflict: "Refused",
};

/** `by` narrows it to one actor. */
export async function auditLog(by) {
  let days;
  async function load(cursor) {
    const runs = [];
    for (let step = 0; !step || (cursor && step < STEPS && runs.length < LINES); step++) {
      const reply = await call("audit_list", given({ actor: by, limit: 25, cursor, space: EVERY_SPACE }));
      [days, cursor] = [reply.retention_days, reply.next_cursor];
      for (const entry of reply.entries) {
        if (runs.length && alike(runs.at(-1)[0], entry)) runs.at(-1).push(entry);
        else runs.push([entry]);
      }
    }
    return { items: runs.map(line), next: cursor };
  }
  const [log, { clients }] = await Promise.all([
    paged(load, empty("No calls yet", "They appear here as soon as they are made.")),
    call("list_audited_clients"),
  ]);
  const options = [["owner", "You"], ...clients.map((client) => [`client:${client}`, client])];
  const who = filter({ name: "by", label: "Calls by", options, placeholder: "Anyone" });
  const about = `Every call by an app, and your own changes${days ? `, for ${count(days, "day")}` : ""}. It holds no content.`;
  return card("Audit log", about, h("div.filters.two", who), log);
}

const alike = (one, other) =>
  ["actor", "action", "about", "outcome", "space"].every((key) => one[key] === other[key]);

/** Calls of one kind that follow each other, the latest first. */
function line(run) {
  const [{ at, actor: who, action, about, space, outcome }] = run;
  const items = run.reduce((sum, entry) => sum + (entry.count ?? 0), 0);
  return h(
    "li.logged",
    h("span.quiet", moment(at)),
    h("strong", who === "owner" ? "You" : actor(who)),
    h(
      "span",
      about ? [ABOUT_AN_APP[action], words(about)] : (ACTIONS[action] ?? label(action)),
      run.length > 1 && h("span.quiet", ` · ${number(run.length)} times`),
      items > 0 && h("span.quiet", ` · ${count(items, "item")}`),
      space !== "default" && h("span.quiet", " · in ", words(space)),
      outcome !== "ok" && [" ", badge(OUTCOMES[outcome] ?? "Failed", "warn")],
    ),
  );
}
