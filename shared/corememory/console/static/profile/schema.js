// How each of the profile's fields is shown and edited.
import { countries, countryName, languageName, languages, locales, zoneName, zones } from "../lib/choices.js";
import { calendarDate, label, plain } from "../lib/format.js";
import { FIELDS } from "./fields.js";

const within =
  (namespace) =>
  (path, title, spec = {}) => ({
    namespace,
    path,
    name: path.split("/").at(-1),
    label: title,
    show: plain,
    ...spec,
  });
const health = within("pcp.health");

const text = { type: "text" };
const list = { type: "array" };
const rows = (item, fields, show = plain) => ({ type: "array", item, fields, show });
const aside = (main, note) => (note ? `${main} (${note})` : main);
const needed = (name, spec) => ({ name, required: true, ...spec });

const LANGUAGES = rows(
  "language",
  [
    needed("code", { label: "Language", options: languages, show: languageName }),
    { name: "proficiency", label: "Level", options: ["native", "fluent", "conversational", "basic"] },
  ],
  ({ code, proficiency }) => aside(languageName(code), proficiency),
);
const PEOPLE = rows("person", [needed("name"), { name: "relationship" }], ({ name, relationship }) =>
  aside(name, relationship),
);
const DATES = rows(
  "date",
  [
    needed("description", { label: "What" }),
    needed("date", { description: "Year, month and day: 1990-03-14. With no year, write --03-14." }),
    { name: "type", options: ["birthday", "anniversary", "event"] },
  ],
  ({ date, description }) => `${description}: ${calendarDate(date)}`,
);

// A field that is not here is a line of text, or a list of them.
const CONTROLS = {
  "/pronouns": { examples: ["she/her", "he/him", "they/them"] },
  "/location/country": { options: countries, show: countryName },
  "/timezone": { options: zones, show: zoneName },
  "/languages": { ...LANGUAGES, unique: "code" },
  "/locale": { options: locales, show: languageName },
  "/work/context": text,
  "/communication/verbosity": { options: ["minimal", "concise", "balanced", "detailed"], show: label },
  "/communication/tone": { examples: ["direct", "warm", "formal", "casual"] },
  "/communication/formatting": { examples: ["plain prose", "bullet points", "tables"] },
  "/ai_instructions": text,
  "/key_people": PEOPLE,
  "/important_dates": DATES,
  "/personality/communication_style": text,
  "/personality/working_style": text,
  "/personality/tone_preferences": text,
};
const listed = {};
for (const [section, namespace, path, title, isList] of FIELDS) {
  listed[section] ??= [];
  listed[section].push(within(namespace)(path, title, CONTROLS[path] ?? (isList ? list : {})));
}

export const SECTIONS = {
  ...listed,
  Health: [
    health("/blood_type", "Blood type"),
    health(
      "/allergies",
      "Allergies",
      rows("allergy", [
        needed("substance"),
        { name: "severity", options: ["mild", "moderate", "severe", "anaphylactic"] },
        { name: "notes" },
      ]),
    ),
    health(
      "/conditions",
      "Conditions",
      rows("condition", [
        needed("name"),
        { name: "status", options: ["active", "managed", "resolved"] },
        { name: "diagnosed" },
        { name: "notes" },
      ]),
    ),
    health(
      "/medications",
      "Medications",
      rows("medication", [needed("name"), { name: "dose" }, { name: "schedule" }, { name: "prescriber" }]),
    ),
    health(
      "/providers",
      "Care providers",
      rows("provider", [needed("name"), { name: "specialty" }, { name: "contact" }]),
    ),
    health("/insurance/provider", "Insurer"),
    health("/insurance/plan", "Insurance plan"),
    health("/insurance/member_reference", "Member reference"),
    health("/emergency_notes", "Emergency notes", text),
  ],
};

export const fieldAt = (path) =>
  Object.values(SECTIONS)
    .flat()
    .find((spec) => spec.path === path);

/** The label of the field that the server calls `namespace:pointer`. */
export function fieldLabel(place) {
  const [namespace, path] = place.split(/:(.*)/s);
  const spec = fieldAt(path);
  return spec?.namespace === namespace ? spec.label : label(path.split("/").at(-1));
}

const APP_TYPES = {
  list,
  number: { type: "number" },
  boolean: { type: "boolean" },
  date: { type: "datetime", show: (value) => calendarDate(plain(value)) },
};

/** The app's own fields, and then the values that were set for fields which it no longer has. */
export function appFields(fields, origins) {
  const app = (name, spec) => within("app")(`/${name}`, label(name), spec);
  const defined = fields.map(({ name, type, description, choices, sensitive }) =>
    app(name, { description, options: choices, sensitive, ...APP_TYPES[type] }),
  );
  const retired = Object.keys(origins).filter((path) => !defined.some((spec) => spec.path === path));
  return [...defined, ...retired.map((path) => app(path.slice(1), { retired: true }))];
}
