import { call } from "../lib/api.js";
import { memoryTypes } from "../lib/choices.js";
import { fill, h, words } from "../lib/dom.js";
import { capital, monthName } from "../lib/format.js";
import { place, setParams } from "../lib/place.js";
import { button } from "../ui/button.js";
import { openMemory } from "../ui/evidence.js";
import { filter } from "../ui/filter.js";
import { icon } from "../ui/icons.js";
import { keepingPlace, region } from "../ui/region.js";
import { listing } from "./listing.js";
import { SENSITIVE } from "./marks.js";
import { searchBox, top } from "./shared.js";

const ONLY = [
  ["pinned", "Pinned"],
  ["normal", "Not sensitive"],
  ["sensitive", "Marked sensitive"],
  ["unmarked", "Looks sensitive"],
];
// The filters that come from a link, and have no control of their own.
const LINKED = {
  entity: (id, { called }) => ["Naming ", words(called ?? id)],
  conversation: () => "One conversation",
  month: (month) => monthName(month),
  weekday: (day) => `${capital(day)}s`,
};

export default async function memoriesPage({ id, q }) {
  setParams({ id: null });
  const results = region(() => listing(place().params));
  const [{ labels }, unmarked] = await Promise.all([
    call("list_labels"),
    call("list_sensitive_memories", { marked: false, limit: 1 }),
    results.ready,
  ]);
  const search = searchBox(
    "Search",
    { value: q, "aria-label": "Search", placeholder: "A few words, or a time" },
    () => narrow({}),
  );
  search.input.addEventListener("input", () => !search.input.value && place().params.q && narrow({}));
  const filters = h("div.stack");

  function narrow(change) {
    setParams(compatible(place().params, { q: search.input.value.trim(), ...change }));
    search.input.value = place().params.q ?? "";
    keepingPlace(filters, showFilters);
    return results.refresh();
  }

  // Drawing the filters again would interrupt the typing of a date.
  function setDate(change) {
    if (place().params.only === "unmarked") return narrow(change);
    setParams(change);
    results.refresh();
  }

  function showFilters() {
    const { params } = place();
    const lifters = Object.entries(LINKED)
      .filter(([name]) => params[name])
      .map(([name, text]) =>
        button([text(params[name], params), icon("close")], () => narrow({ [name]: null }), {
          kind: "chip",
          about: "(remove this filter)",
        }),
      );
    fill(
      filters,
      h(
        "div.filters",
        filter({ name: "type", options: memoryTypes }, narrow),
        filter({ name: "tag", options: () => labels.map(({ name }) => [name, name]) }, narrow),
        filter({ name: "only", label: "Show", options: ONLY, placeholder: "All" }, narrow),
        filter({ name: "since", label: "From", type: "datetime" }, setDate),
        filter({ name: "until", label: "To", type: "datetime" }, setDate),
      ),
      lifters.length > 0 && h("div.chips", lifters),
      ["sensitive", "unmarked"].includes(params.only) && h("p.notice", SENSITIVE),
      unmarked.memories.length > 0 &&
        !Object.keys(params).length &&
        h(
          "div.notice.warn",
          h("p.grow", "Some notes look sensitive, and any app that may read your memories can read them."),
          button("Review", () => narrow({ only: "unmarked" }), { key: "filter only" }),
        ),
    );
  }

  if (id) openMemory(id);
  showFilters();
  return [top("memories"), search.node, filters, results];
}

/** The change, with the removal of the filters that cannot go with it. */
function compatible(params, change) {
  if (change.only === "unmarked") {
    return { ...Object.fromEntries(Object.keys(params).map((name) => [name, null])), only: change.only };
  }
  const lifted = params.only === "unmarked" && { only: null };
  // A search takes a period, and no month or weekday.
  const searching = change.q && { month: null, weekday: null, ...(params.month && daysOf(params.month)) };
  return { ...lifted, ...searching, ...(change.entity === null && { called: null }), ...change };
}

function daysOf(month) {
  const last = new Date(month.slice(0, 4), month.slice(5), 0).getDate();
  return { since: `${month}-01`, until: `${month}-${last}` };
}
