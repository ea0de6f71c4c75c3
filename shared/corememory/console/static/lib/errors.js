// The one place that words failures for owners. The server's own messages are written for developers.
import { Refusal } from "./api.js";
import { capital, label } from "./format.js";

const BY_CODE = {
  invalid_input: "That cannot be saved as it is.",
  unauthenticated: "You have been signed out. Sign in again in another tab, and then try again here.",
  forbidden: "That is not allowed.",
  not_found: "That is no longer there. It may have been deleted in another tab or by an app.",
  conflict: "That was changed elsewhere in the meantime. Try again.",
  too_large: "That is too large.",
  rate_limited: "That was too much at once. Wait a minute, and try again.",
  unavailable: "The server is busy or away. Try again in a moment.",
  internal: "The server failed. Try again, and tell whoever runs it if this goes on.",
};

const MODEL_FAILURES = {
  rate_limited: "The model is getting too many requests.",
  timeout: "The model took too long to answer.",
  unreachable: "The model could not be reached.",
  refused: "The model's server refused the request.",
  blocked: "The model declined to answer.",
  cut_off: "The model's reply was cut off.",
  empty: "The model's reply was empty.",
  malformed: "The model's reply could not be read.",
  too_long: "The text was too long for the model.",
};

const MODEL_REFUSALS = {
  401: "The model's server did not accept this server's key.",
  403: "This server has no permission to use the model.",
  404: "The model's server does not know the model that is set.",
};

// A whole message that matches is replaced. An empty replacement leaves it unsaid.
const MESSAGES = [
  [/^No entity has the id or name `(.*)`\. Say which you mean: (.*)/s, "Several names fit “$1”: $2"],
  [/^No entity has the id or name `(.*)`\..*/s, "No memory names “$1”. Check the spelling."],
  [/^Two entities are called `(.*)`\..*/s, "Two different things are called “$1”. Pick one from the list."],
  [/^No (memory|fact|link|import|open request) has th.*|^There is no (such|template).*/s, BY_CODE.not_found],
  [/^No upload has.*|^The upload has been.*/s, "The file is no longer on the server. Choose it again."],
  [/^size: an upload holds at most (\d+ MB).*/s, "A file can have at most $1. Zip it, or split it up."],
  [/^It takes too long to read.*/s, "It takes too long to read. Split it into smaller files."],
  [/^A request may be at most.*/s, BY_CODE.too_large],
  [/^The namespace .*/s, "The profile is full. Shorten or remove something first."],
  [/^This account was erased.*/s, "This account was erased."],
  [/^The erasure is not finished.*|^Work from before the erasure.*/s, "The erasure is not finished yet."],
  [
    /^This memory was made from a sensitive one.*/s,
    "This was made from a sensitive memory. Unmark that one first.",
  ],
  [
    /^Change or delete the templates that are composed.*/s,
    "Other templates build on this one. Delete them first.",
  ],
  [
    /^The model gave no usable reply \((.*)/s,
    (_, cause) => `${modelFailure(cause)} Search works without it.`,
  ],
  [/^The model failed on it.*/s, "The model failed on it, and will try again if you edit it."],
  [/^No embedder is set.*|^The reranker did not answer.*/s, ""],
  [/^The embedder did not answer.*/s, "Search by meaning is down, so only your exact words were looked for."],
  [
    /^Nothing from the time that the query names.*/s,
    "Nothing from that time fits, so other times were searched too.",
  ],
  [/^Inference is off.*/s, "You have turned inference off, so only facts that an app sent with it count."],
  [/^An assistant's words.*/s, "An assistant wrote it, and only your own words say something about you."],
  [/^No model is set, so only the rules.*/s, "No model is set, so only the built-in rules have read it."],
  [/^.*daily model budget.*/s, "tomorrow, because today's allowance for the model is used up"],
  [/^a pause in the writes$/, "a pause in new memories"],
  [/^its next attempt$/, "another try"],
  [/^its next shift$|^a fresh reading.*/s, "its next turn"],
];

// What is wrong with one value, to follow the name of its field.
const FAULTS = [
  [/^\w+ should have at most (\d+) (character|item).*/, "can have at most $1 $2s"],
  [/^\w+ should have at least.*|^Field required$|^must not be empty$|^is required.*/, "cannot be empty"],
  [/^String should match pattern.*/, "must start with a letter, and have only letters, digits and spaces"],
  [/^Input should be less than or equal to/, "must be at most"],
  [/^Input should be greater than or equal to/, "must be at least"],
  [
    /^Input should be a valid (?:string|list|dictionary).*|^must be an (?:object|array)$/,
    "is not of the right kind",
  ],
  [/^Input should be/, "must be"],
  [/^an enum needs options$/, "list at least one, since this field holds one choice"],
  [/^only an enum, a string or an array has options$/, "only a line, a choice or a list can have these"],
  [/^needs a field, or.*/, "add at least one"],
  [/^must be later than `since`$/, "must not be before the start"],
  [/^must be a date or an RFC.*|^must be an RFC.*/, "must be a date"],
  [/^must be an? (?:IANA|BCP|ISO).*/, "is not one of the choices"],
  [/^does not fit$/, "does not fit, because the profile is full. Shorten or remove something first"],
];

const FIELD_NAMES = {
  content: "Text",
  created_at: "Date",
  since: "From",
  until: "To",
  query: "Search",
  entity_ids: "Name",
};
// An operation's or argument's name, an address, a setting or a version.
const FOR_DEVELOPERS = /\b[a-z]+_[a-z_]+\b|\b[A-Z]+_[A-Z_]+\b|\/v1\/|openapi|\bversion \d/;

function reworded(text, table) {
  const [pattern, replacement] = table.find(([each]) => each.test(text)) ?? [];
  return pattern ? text.replace(pattern, replacement) : null;
}

const quoted = (text) => text.replace(/`([^`]*)`/g, "“$1”");

/** A message or notice of the server's. Sentences that only a developer could use are left out. */
export function plainly(text) {
  const sentences = text.split(/(?<=\.) /).filter((sentence) => !FOR_DEVELOPERS.test(sentence));
  return reworded(text, MESSAGES) ?? quoted(sentences.join(" "));
}

/** One violation. `name` is what the form calls its field. */
export function fault({ path, message }, name) {
  const step = path.split(".").findLast((each) => !/^\d*$/.test(each));
  const text = reworded(message, FAULTS) ?? quoted(message);
  const field = name ?? FIELD_NAMES[step] ?? (step && label(step));
  return field ? `${field}: ${text}` : capital(text);
}

/** Why a record was refused. Names in it are those of the file's own columns, so they stay. */
export function refusalCause(text) {
  const [, path, message] = text.match(/^([\w.]+): (.*)/s) ?? [];
  if (!path) return reworded(text, MESSAGES) ?? quoted(text);
  const [first, rest] = message.split(/; (?=[\w.]+: )(.*)/s);
  return fault({ path, message: first }) + (rest ? `; ${refusalCause(rest)}` : "");
}

/** The cause of a job's failure begins with a code, if the model is at fault. */
export function modelFailure(error) {
  const status = error.match(/^refused: the server answered (\d+)/)?.[1];
  return MODEL_REFUSALS[status] ?? MODEL_FAILURES[error.split(":")[0]] ?? "The work was interrupted.";
}

export function explain(error) {
  if (!(error instanceof Refusal)) {
    console.error(error);
    return "The console could not do that. Check your connection, and reload the page.";
  }
  if (error.violations.length) return error.violations.map((each) => fault(each)).join("; ");
  if (!error.fromServer) return error.message;
  const own = ["unauthenticated", "internal", "rate_limited"].includes(error.code);
  return (!own && plainly(error.message)) || BY_CODE[error.code] || BY_CODE.internal;
}
