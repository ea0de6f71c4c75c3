import { given } from "../lib/api.js";
import { zoneName, zones } from "../lib/choices.js";
import { fields } from "../ui/fields.js";

const OPTIONS = [
  { name: "sensitive", label: "Mark everything sensitive", type: "switch" },
  {
    name: "me",
    label: "Your mail addresses or names",
    type: "array",
    commas: true,
    description: "Only mail, events and rows from these count as your own words.",
  },
  {
    name: "role",
    label: "Whose words",
    options: [
      ["user", "Mine"],
      ["other", "Someone else's"],
    ],
    placeholder: "Go by the format",
  },
  {
    name: "dates",
    label: "Date order",
    options: [
      ["day-first", "Day first: 31/12"],
      ["month-first", "Month first: 12/31"],
    ],
    placeholder: "Detect",
  },
  {
    name: "timezone",
    label: "Time zone",
    options: zones,
    show: zoneName,
    placeholder: "UTC, unless the file says",
  },
  {
    name: "encoding",
    label: "Encoding",
    examples: ["cp1252", "cp1251", "shift_jis", "gb18030"],
    placeholder: "Detect",
  },
  { name: "field", label: "Column with the text", placeholder: "Detect" },
  { name: "source_user", label: "User in a mem0 file" },
  { name: "keep_extra", label: "Keep unknown fields", type: "switch" },
  {
    name: "update",
    label: "Replace the earlier file",
    type: "switch",
    description: "This is a newer version of a file of the same name that you have imported.",
  },
  {
    name: "force",
    label: "Overwrite my edits",
    type: "switch",
    description: "Takes the file's version even of what you have since edited or deleted.",
  },
];

/** `kept` are those of an upload from before. */
export function importOptions(kept) {
  const { node, read } = fields(OPTIONS, { ...kept, field: kept?.fields?.content });
  return {
    node,
    read() {
      const { field, ...rest } = given(read());
      return field ? { ...rest, fields: { content: field } } : rest;
    },
  };
}

/** The server's advice names an option as the command line does. Here it has a label. */
export const inOurWords = (advice) =>
  advice.replace(
    /--([a-z-]+)(?: (?:(?:day|month)-first(?: or --dates month-first)?|user|content=NAME))?(?! FIELD)/g,
    (whole, flag) => {
      const option = OPTIONS.find(({ name }) => name === flag.replaceAll("-", "_"));
      return option ? `the option “${option.label}”` : whole;
    },
  );
