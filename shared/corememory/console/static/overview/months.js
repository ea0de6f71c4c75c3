// The chart of memories by month.
import { h } from "../lib/dom.js";
import { memories, monthName } from "../lib/format.js";
import { charted, columns } from "./charts.js";

// Months are counted from the year 0.
const indexOf = (month) => month.slice(0, 4) * 12 + (month.slice(5) - 1);
const monthAt = (index) => `${Math.floor(index / 12)}-${String((index % 12) + 1).padStart(2, "0")}`;

/** One row if all fits in a year, and otherwise a row for each year that has a memory, the latest first. */
export function monthChart({ activity: { by_month }, total_memories }) {
  const counts = new Map(by_month.map(({ month, count }) => [month, count]));
  const most = Math.max(...counts.values());
  const [first, last] = [by_month[0].month, by_month.at(-1).month];
  const span = Math.max(indexOf(last) - indexOf(first) + 1, 6);
  function row(title, start, length) {
    const points = Array.from({ length }, (_, at) => monthAt(start + at)).map((month) => ({
      name: monthName(month),
      tick: monthName(month, { month: "short" }),
      value: counts.get(month) ?? 0,
      href: charted({ month }),
    }));
    return h("div", h("h3.quiet", title), columns(points, span <= 12 ? 120 : 48, most));
  }
  const start = indexOf(last) - span + 1;
  const years = (...months) => [...new Set(months.map((month) => month.slice(0, 4)))];
  const rows =
    span <= 12
      ? row(years(monthAt(start), last).join(" to "), start, span)
      : years(...counts.keys())
          .reverse()
          .map((year) => row(year, year * 12, 12));
  const earlier = total_memories - by_month.reduce((sum, { count }) => sum + count, 0);
  return h("div.stack", rows, earlier > 0 && cut(earlier, first));
}

function cut(earlier, first) {
  const until = new Date(new Date(`${first}-01`) - 1).toJSON().slice(0, 10);
  const link = h("a", { href: charted({ until }) }, memories(earlier));
  return h("p.hint", `The chart starts in ${monthName(first)}, and leaves out `, link, " from before then.");
}
