// The table of operations. The session's cookie is the credential, and no script can read it.
import { hasUnsaved } from "./unsaved.js";

export const session = document.body.dataset;

const OFFLINE = "The server did not answer. Check your connection and that it is running, then try again.";

export class Refusal extends Error {
  /** Unless it is `fromServer`, the message is already worded for the owner. */
  constructor({ code, message, violations = [], fromServer = false }) {
    super(message);
    Object.assign(this, { code, violations, fromServer });
  }
}

/** In the space that this tab shows, unless `args` names one. */
export async function call(operation, args = {}) {
  const headers = { "Content-Type": "application/json" };
  const place = session.wholeAccount.split(" ").includes(operation) ? {} : { space: session.space };
  const body = JSON.stringify({ ...place, ...args });
  return (await request(operation, { method: "POST", headers, body })).json();
}

/** All tabs share the cookie, so each request names the user that this tab shows. */
export async function request(name, options = {}) {
  const headers = { ...options.headers, "X-Corememory-User": encodeURIComponent(session.uid) };
  const reply = await fetch(`${session.base}/v1/${name}`, { ...options, headers }).catch(() => {
    throw new Refusal({ code: "unavailable", message: OFFLINE });
  });
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({}));
  if (reply.status === 401 && !hasUnsaved()) location.assign(`${session.base}/sign-in`);
  if (reply.status === 403 && name !== "get_erasure" && (await call("get_erasure")).erasure) {
    location.replace("#/erased");
  }
  throw new Refusal(error ? { ...error, fromServer: true } : { code: "unavailable", message: OFFLINE });
}

/** Like `call`, but gives null for something that is not there. */
export const find = (operation, args) =>
  call(operation, args).catch((error) => (error.code === "not_found" ? null : Promise.reject(error)));

export const getPreferences = async () => (await call("get_preferences")).preferences;

/** The arguments that have a value. */
export const given = (values) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => !isEmpty(value)));

/** What differs in `after`, so that an edit leaves the rest alone. */
export function changes(before, after) {
  const plain = (value) => JSON.stringify(isEmpty(value) ? null : value);
  return Object.fromEntries(
    Object.entries(after).filter(([name, value]) => plain(value) !== plain(before[name])),
  );
}

export const isEmpty = (value) => value == null || value === "" || (Array.isArray(value) && !value.length);

/**
 * Gives a function that calls `save(version)`. If the thing was changed elsewhere, that fails once with the `news`
 * that `latest()` gives beside its `version`, and the next try saves over it.
 */
export function versioned(version, latest) {
  return (save) =>
    save(version).catch(async (error) => {
      const now = error.code === "conflict" && (await latest());
      if (!now || now.version === version) throw error;
      ({ version } = now);
      throw new Refusal({ message: `${now.news}\nSave again to make your changes all the same.` });
    });
}
