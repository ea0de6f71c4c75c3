import { call } from "../lib/api.js";
import { h, prose, words } from "../lib/dom.js";
import { capital, day, label, number } from "../lib/format.js";
import { address } from "../lib/place.js";
import { card, empty, figures, firstSteps, heading } from "../ui/layout.js";
import { bars, charted, columns } from "./charts.js";
import { monthChart } from "./months.js";
import { bigFive } from "./traits.js";

const SHOWN = 8;

export default async function overviewPage() {
  const [profile, { history }, { entities }] = await Promise.all([
    call("get_profile"),
    call("get_user_analysis"),
    call("list_entities", { type: "Person", limit: SHOWN + 1 }),
  ]);
  const { statistics, discovery, insights, host } = profile;
  const top = heading("Overview", "The shape of what you have saved.");
  if (!statistics.total_memories) {
    const advice = host.sensitive_memories
      ? "Sensitive memories are left out of charts."
      : "Charts appear with your first memory.";
    return [top, h("div.card", empty("Nothing to chart yet", advice, firstSteps())), bigFive(history)];
  }
  const types = Object.entries(statistics.memory_by_type)
    .sort(([, a], [, b]) => b - a)
    .map(([type, value]) => ({ name: label(type), value, href: charted({ type }) }));
  const topics = statistics.common_tags.map(({ tag, count }) => ({
    name: tag,
    value: count,
    href: charted({ tag }),
  }));
  const people = entities.map(({ id, name, mentions }) => ({
    name,
    value: mentions,
    href: address("entity", { id }),
  }));
  const weekdays = Object.entries(statistics.activity.by_weekday).map(([weekday, value]) => ({
    name: capital(weekday),
    tick: capital(weekday.slice(0, 3)),
    value,
    href: charted({ weekday }),
  }));
  const sensitiveToo =
    host.sensitive_memories > 0 && "Sensitive memories count here, as on each person's page.";
  const notes = [...insights.patterns, ...discovery.nudges];
  return [
    top,
    h(
      "div.card",
      figures([
        [host.sensitive_memories ? "Memories charted" : "Memories", number(statistics.total_memories)],
        ["Sensitive, not charted", number(host.sensitive_memories)],
        ["First", day(statistics.date_range.oldest)],
        ["Latest", day(statistics.date_range.newest)],
      ]),
    ),
    discovery.sample_queries.length > 0 &&
      card(
        "Try asking",
        null,
        h(
          "div.chips",
          discovery.sample_queries.map((q) => h("a.chip", { href: address("memories", { q }) }, words(q))),
        ),
      ),
    card("Memories over time", null, monthChart(statistics)),
    h(
      "div.pairs",
      ranking("By type", types),
      ranking("By topic", topics, "Tag your notes, and their topics appear here."),
      ranking("People you mention", people, "Name someone in a note, and they appear here.", sensitiveToo),
      card("By weekday", null, columns(weekdays)),
    ),
    bigFive(history),
    notes.length > 0 &&
      card(
        "Worth noticing",
        null,
        h(
          "ul.rows",
          notes.map((note) => h("li", prose(note))),
        ),
      ),
  ];
}

const ranking = (title, items, advice, about) =>
  card(
    items.length > SHOWN ? `${title}: the top ${SHOWN}` : title,
    items.length > 0 && about,
    items.length ? bars(items.slice(0, SHOWN)) : h("p.quiet", advice),
  );
