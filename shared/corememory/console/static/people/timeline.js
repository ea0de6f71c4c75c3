// Facts in time, each with its quotes.
import { call, given } from "../lib/api.js";
import { h, prose } from "../lib/dom.js";
import { capital, claimText, day, percent } from "../lib/format.js";
import { button } from "../ui/button.js";
import { quotes, rejectButton } from "../ui/evidence.js";
import { badge, meta } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { changed } from "../ui/refresh.js";

const STATUS = {
  current: ["Current", "good"],
  past: ["No longer so"],
  planned: ["Planned", "client"],
  rejected: ["Rejected", "warn"],
};
const SOURCES = {
  owner: "stated by you",
  client: "stated by an app",
  model: "by the model",
  rule: "by rule",
};

export const factList = (facts) => h("ol.timeline", facts.map(factRow));

export function timeline(query, nothing) {
  async function load(cursor) {
    const { facts, next_cursor } = await call("list_facts", given({ ...query, limit: 30, cursor }));
    return { items: facts.map(factRow), next: next_cursor };
  }
  return paged(load, nothing, "ol.timeline");
}

/** Where a fact's text is only its quote, several facts may share it, so this says which one is meant. */
export const statement = (fact) =>
  fact.evidence.some(({ quote }) => quote === fact.text) ? claimText(fact) : toOwner(fact.text);

const toOwner = (text) =>
  capital(
    text
      .replace(/^the user /i, "")
      .replace(/\bthe user's\b/gi, "your")
      .replace(/\bthe user\b/g, "you"),
  );

function factRow(fact) {
  const { id, status, valid_from, valid_until } = fact;
  const text = statement(fact);
  async function restore() {
    await call("restore_fact", { id });
    await changed("Restored.");
  }
  const happened = status === "current" && fact.aspect === "Event";
  const period = valid_until
    ? [day(valid_from), " to ", day(valid_until)]
    : [status === "current" && !happened && "since ", day(valid_from)];
  return h(
    `li.fact.${status}`,
    { "data-key": `fact ${id}` },
    h(
      "div.line",
      prose(text),
      status === "rejected"
        ? button("Restore", restore, { kind: "plain", about: text })
        : rejectButton(id, text),
    ),
    meta(
      happened ? badge("Event") : badge(...STATUS[status]),
      period,
      `${percent(fact.confidence)} confidence`,
      SOURCES[fact.source],
    ),
    quotes(fact.evidence),
  );
}
