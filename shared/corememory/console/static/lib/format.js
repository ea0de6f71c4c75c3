// Numbers, dates and names, as a person reads them.
import { h, words } from "./dom.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const number = (value) => value.toLocaleString();
export const percent = (share) => `${Math.round(share * 100)}%`;
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;
export const memories = (n) => count(n, "memory", "memories");
/** `{ new: 2, skipped: 0 }` reads "2 new". */
export const counts = (named) =>
  Object.entries(named)
    .flatMap(([name, n]) => (n ? `${number(n)} ${name}` : []))
    .join(", ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const label = (name) =>
  capital(
    name.replaceAll("_", " ").replace(/\b(ai|id|isbn|pdf|url|csv|json)\b/g, (word) => word.toUpperCase()),
  );
export const shorten = (text, length) =>
  text.length > length
    ? `${text
        .slice(0, length)
        .replace(/[\ud800-\udbff]$/, "")
        .trimEnd()}…`
    : text;

/** Exactly midnight in UTC is how a date without a time is stored, and that is the same day everywhere. */
export const day = (at) =>
  /T00:00:00(\.0+)?Z$/.test(at)
    ? h("time", { datetime: at }, DATE.format(new Date(at)))
    : h("time", { datetime: at, title: MOMENT.format(new Date(at)) }, DAY.format(new Date(at)));
export const moment = (at) => h("time", { datetime: at }, MOMENT.format(new Date(at)));

/** A date with no time of day: `2025-03-14`, `2025-03`, or `--03-14` with no year. */
export function calendarDate(text) {
  const [, year, month, date] = text.match(/^(\d{4}|-)-(\d\d)(?:-(\d\d))?$/) ?? [];
  if (!month) return text;
  const parts = { year: year === "-" ? undefined : "numeric", month: "long", day: date && "numeric" };
  return new Date(+year || 2000, month - 1, date ?? 1).toLocaleDateString(undefined, parts);
}

/** The midnight that begins a date of this browser's calendar, or one `later` days on. */
export function midnight(date, later = 0) {
  const start = new Date(`${date}T00:00`);
  start.setDate(start.getDate() + later);
  return start.toJSON();
}

export function actor(name) {
  if (name.startsWith("client:")) return words(name.slice("client:".length));
  return name === "owner" ? "you" : words(name);
}

/** Any JSON value on one line. */
export function plain(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (Array.isArray(value))
    return value.map(plain).join(value.some((item) => item instanceof Object) ? "; " : ", ");
  return value instanceof Object
    ? Object.values(value).map(plain).filter(Boolean).join(" · ")
    : String(value ?? "");
}

/** `2025-03` as this browser names it, with the `parts` of `Intl.DateTimeFormat`. */
export const monthName = (month, parts = { month: "long", year: "numeric" }) =>
  new Date(`${month}-01T00:00`).toLocaleDateString(undefined, parts);

/** What a claim says, where it has no sentence of its own. */
export function claimText({ subject, predicate, object }) {
  return `${subject === "user" ? label(predicate) : `${subject} ${predicate.replaceAll("_", " ")}`}: ${object}`;
}
