// The memories that a question and filters select.
import { call, given } from "../lib/api.js";
import { localZone } from "../lib/choices.js";
import { h, prose, words } from "../lib/dom.js";
import { plainly } from "../lib/errors.js";
import { day, memories, midnight, shorten } from "../lib/format.js";
import { address } from "../lib/place.js";
import { factList } from "../people/timeline.js";
import { button } from "../ui/button.js";
import { memoryLink } from "../ui/evidence.js";
import { card, empty, firstSteps } from "../ui/layout.js";
import { paged } from "../ui/paged.js";
import { changed } from "../ui/refresh.js";
import { markSensitive, marks, unmarkedAmong } from "./marks.js";

const PAGE = 25;
const FACTS = 3;

export async function listing(params) {
  if (params.since > params.until)
    return h("p.notice.warn", "“To” is before “From”. Change one of the dates.");
  let answer, previous;
  async function load(cursor) {
    const reply = await select(params, cursor);
    answer ??= reply;
    const found = reply.results ?? reply.memories;
    const unmarked = await unmarkedAmong(found);
    const items = found.flatMap((memory) => {
      const divider = memory.weak && !previous?.weak && endOfMatches(previous);
      previous = memory;
      return [divider, memoryRow(memory, unmarked.has(memory.id))].filter(Boolean);
    });
    return { items, next: reply.next_cursor };
  }
  const list = await paged(load, nothing(params));
  return [
    answer.window && h("p.quiet", period(answer.window)),
    notices(answer.notices),
    answer.facets?.memories > 0 && facets(answer.facets, params),
    answer.facts?.length > 0 && card("What is known", null, factList(answer.facts.slice(0, FACTS))),
    h("section.card", { "aria-label": "Results", "data-key": "results" }, list),
  ];
}

export const notices = (texts = []) =>
  texts
    .map(plainly)
    .filter(Boolean)
    .map((text) => h("p.notice", words(text)));

function select({ q, type, tag, entity, conversation, since, until, month, weekday, only }, cursor) {
  const page = { limit: PAGE, cursor };
  if (only === "unmarked") return call("list_sensitive_memories", given({ marked: false, ...page }));
  const filters = {
    type,
    tags: tag && [tag],
    entity,
    conversation_id: conversation,
    since: since && midnight(since),
    until: until && midnight(until, 1),
    ...(only === "pinned" ? { pinned: true } : { sensitivity: only }),
    ...page,
  };
  return q
    ? call("memory_search", given({ query: q, timezone: localZone, ...filters }))
    : call("list_memories", given({ month, weekday, ...filters }));
}

/** The time that the query's words were taken to mean. Its `end` lies just outside it. */
function period({ start, end }) {
  const [first, last] = [start, end && new Date(new Date(end) - 1).toJSON()].map((at) => at && day(at));
  if (first?.textContent === last?.textContent) return ["Looked at ", first, "."];
  return ["Looked at the time", first && [" from ", first], last ? [" up to ", last, "."] : " on."];
}

const endOfMatches = (anyMatch) =>
  h(
    "li.divider",
    h("strong", anyMatch ? "No more matches." : "Nothing matches."),
    " What follows is only the nearest that there is.",
  );

function nothing(params) {
  const everything = h("a.button", { href: "#/memories" }, "Show all memories");
  const none = {
    unmarked: ["Nothing to review", "No unmarked note looks sensitive."],
    pinned: [
      "Nothing is pinned",
      "Open a memory and pin it, and every assistant that may read it is told it.",
    ],
  };
  const asked = Object.keys(params).length;
  if (asked === 1 && none[params.only]) return empty(...none[params.only], everything);
  if (asked) return empty("Nothing matches", "Try other words, or fewer filters.", everything);
  return empty(
    "No memories yet",
    "Write a note, import what you already have, or connect an assistant under Access.",
    firstSteps(),
  );
}

function facets({ memories: total, complete, topics }, params) {
  const chips = topics.map(({ name, count }) =>
    h("a.chip", { href: address("memories", { ...params, tag: name }) }, words(name), ` ${count}`),
  );
  return card(`${complete ? "" : "At least "}${memories(total)} in that time`, null, h("div.chips", chips));
}

function memoryRow(memory, looksSensitive) {
  const text = shorten(memory.snippet ?? memory.content, 280);
  const mark = () => markSensitive(memory, true).then(() => changed("Marked sensitive."));
  return h(
    "li.row.memory",
    { "data-key": `row ${memory.id}` },
    h(
      "div.grow",
      memoryLink(memory.id, [memory.title && h("strong", { dir: "auto" }, memory.title), prose(text)]),
      marks(memory, looksSensitive),
    ),
    looksSensitive && h("div.actions", button("Mark sensitive", mark)),
  );
}
