import { call, given } from "../lib/api.js";
import { known } from "../lib/choices.js";
import { h, words } from "../lib/dom.js";
import { actor, count, label, moment } from "../lib/format.js";
import { field } from "../ui/fields.js";
import { badge, card, empty } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { region } from "../ui/region.js";

// The default space holds the trail of the whole account.
const EVERY_SPACE = "default";
const ACTIONS = { ...known.operations, create_grant: "Sign in, or connect an app" };

export async function auditLog(clients) {
  const options = [["owner", "You"], ...clients.map((client) => [`client:${client}`, client])];
  const who = field({ name: "actor", label: "Calls by", options, placeholder: "Anyone" });
  let days;
  async function load(cursor) {
    const reply = await call("audit_list", given({ actor: who.read(), limit: 20, cursor, space: EVERY_SPACE }));
    days = reply.retention_days;
    return { items: reply.entries.map(line), next: reply.next_cursor };
  }
  const log = region(() => paged(load, empty("No calls yet", "They appear here as soon as they are made.")));
  who.node.addEventListener("change", log.refresh);
  await log.ready;
  const about = `Every call by an app, and your own changes${days ? `, for ${count(days, "day")}` : ""}. It holds no content.`;
  return card("Audit log", about, h("div.filters.two", who.node), log);
}

const line = (entry) =>
  h(
    "li.logged",
    h("span.quiet", moment(entry.at)),
    h("strong", entry.actor === "owner" ? "You" : actor(entry.actor)),
    h(
      "span",
      ACTIONS[entry.action] ?? label(entry.action),
      entry.count != null && h("span.quiet", ` · ${count(entry.count, "item")}`),
      entry.space !== "default" && h("span.quiet", " · in ", words(entry.space)),
      entry.outcome !== "ok" && [" ", badge(label(entry.outcome), "warn")],
    ),
  );
