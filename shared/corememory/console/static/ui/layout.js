// The pieces that every page is made of.
import { h, newId } from "../lib/dom.js";

export const heading = (title, about, ...actions) =>
  h(
    "div.heading",
    h("div", h("h1", { tabindex: -1 }, title), about && h("p.quiet", about)),
    actions.some(Boolean) && h("div.actions", actions),
  );

export function card(title, about, ...content) {
  const id = newId();
  return h(
    "section.card",
    { "aria-labelledby": id, "data-key": `card ${title}` },
    h("h2", { id }, title),
    about && h("p.about", about),
    content,
  );
}

export const empty = (title, advice, ...actions) =>
  h("div.empty", h("strong", title), h("p", advice), actions.length > 0 && h("div.actions", actions));

export const firstSteps = () => [
  h("a.button.primary", { href: "#/write" }, "Write a note"),
  h("a.button", { href: "#/data" }, "Import a file"),
];

const tabs = (pages, current) =>
  h(
    "nav.tabs",
    { "aria-label": "Section" },
    Object.entries(pages).map(([page, text]) =>
      h("a", { href: `#/${page}`, "aria-current": page === current && "page" }, text),
    ),
  );

/** The start of a page that is one of several tabs. */
export const tabbed = (title, about, pages) => (current) => [heading(title, about), tabs(pages, current)];

export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** Small facts on one line. */
export const meta = (...parts) =>
  h(
    "p.meta",
    parts.filter(Boolean).map((part) => h("span", part)),
  );

/** One line of a list: what it is, and what can be done with it. */
export const row = (content, ...actions) =>
  h("li.row", h("div.grow", content), actions.some(Boolean) && h("div.actions", actions));

/** A list whose later items are folded away. */
export function firstFew(tag, items, shown) {
  const rest = items.slice(shown);
  const more = h("details", { "data-key": `more ${tag}` }, h("summary", `${rest.length} more`), h(tag, rest));
  return [h(tag, items.slice(0, shown)), rest.length > 0 && more];
}

export const figures = (pairs) =>
  h(
    "dl.figures",
    pairs.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );

export const table = (name, columns, rows) =>
  h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": name },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          columns.map((column) => h("th", { scope: "col" }, column)),
        ),
      ),
      h(
        "tbody",
        rows.map((cells) =>
          h(
            "tr",
            cells.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );
