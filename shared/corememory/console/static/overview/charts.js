// Charts. Sizes are percentages, so that a chart fits any width, and its labels are ordinary text.
import { h, svg, words } from "../lib/dom.js";
import { memories, number } from "../lib/format.js";
import { address } from "../lib/place.js";

const share = (part) => `${(part * 100).toFixed(2)}%`;

// The charts leave out what is sensitive, and so must the list behind each bar.
export const charted = (filter) => address("memories", { ...filter, only: "normal" });

/** A column for each `{ name, tick, value, href }`. The value `most` is `tallest` pixels high. */
export function columns(points, tallest = 100, most = Math.max(...points.map(({ value }) => value))) {
  function column({ name, tick, value, href }) {
    const height = value && Math.max((value / most) * tallest, 2);
    const mark = svg("svg.chart", { height }, svg("rect.mark", { x: "15%", width: "70%", height, rx: 2 }));
    const drawn = h("div", { "aria-hidden": "true" }, value > 0 && [number(value), mark], h("span", tick));
    return h("li", value ? h("a", { href }, drawn, h("span.unseen", `${name}: ${memories(value)}`)) : drawn);
  }
  return h(points.length > 7 ? "ul.columns.many" : "ul.columns", points.map(column));
}

export const bar = (part) =>
  svg(
    "svg.chart",
    { height: 8, "aria-hidden": "true" },
    svg("rect.track", { width: "100%", height: 8, rx: 4 }),
    svg("rect.mark", { width: share(part && Math.max(part, 0.015)), height: 8, rx: 4 }),
  );

/** A ranked list of `{ name, href, value }`. */
export function bars(items) {
  const most = Math.max(...items.map(({ value }) => value));
  return h(
    "ul.bars",
    items.map(({ name, href, value }) =>
      h("li", h("a", { href }, h("span", words(name)), bar(value / most), h("span", number(value)))),
    ),
  );
}

/** A line through values from 0 to 1, oldest first. */
export function trend(values) {
  const points = values.map((value, at) => [
    share(0.04 + (0.92 * at) / (values.length - 1)),
    36 - value * 32,
  ]);
  const [cx, cy] = points.at(-1);
  return svg(
    "svg.chart",
    { height: 40, "aria-hidden": "true" },
    points
      .slice(1)
      .map(([x2, y2], at) => svg("line.trend", { x1: points[at][0], y1: points[at][1], x2, y2 })),
    svg("circle.mark", { cx, cy, r: 3.5 }),
  );
}
