import {
  type CoreMemoryError,
  InvalidInput,
  RateLimited,
  TooLarge,
  Unavailable,
  UnexpectedReply,
  Unreachable,
} from "./errors.js";
import { refusal } from "./refusals.js";
import type { Patience } from "./sending.js";
import { User } from "./user.js";

export interface ClientOptions extends Patience {
  /** The server's address. In Node.js the default is `COREMEMORY_URL`. */
  url?: string;
  /** A key or token, or a function that is asked before each request. In Node.js, `COREMEMORY_KEY`. */
  key?: string | (() => string | Promise<string>);
  fetch?: typeof fetch;
}

const FROM_A_PROXY: Record<number, typeof CoreMemoryError> = {
  413: TooLarge,
  429: RateLimited,
  502: Unavailable,
  503: Unavailable,
  504: Unavailable,
};
const NEVER_SENT = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/** A Core Memory server, over HTTP. */
export class Client {
  readonly #url: string;
  readonly #key: () => string | Promise<string>;
  readonly #fetch?: typeof fetch;
  readonly #patience: Patience;

  constructor({ url = setting("URL"), key = setting("KEY"), fetch, ...patience }: ClientOptions = {}) {
    this.#url = String(url).trim().replace(/\/+$/, "");
    if (!isAddress(this.#url)) {
      const how = "must be the server's address, such as http://127.0.0.1:8765. Or set COREMEMORY_URL";
      throw InvalidInput.at("url", how);
    }
    if (typeof key !== "function") checkedKey(key);
    this.#key = typeof key === "function" ? key : () => key;
    this.#fetch = fetch;
    this.#patience = patience;
  }

  /** A backend's key needs `uid`, and a user's own token does not. A call may name another `space`. */
  user(uid?: string, { space }: { space?: string } = {}): User {
    if (uid !== undefined && (typeof uid !== "string" || !uid)) {
      throw InvalidInput.at("user", "must be the user's id, as text that is not empty");
    }
    const named: Record<string, string> = uid ? { "X-Corememory-User": encodeURIComponent(uid) } : {};
    return new User((...request) => this.#post(named, ...request), { ...this.#patience, space });
  }

  async #post(named: Record<string, string>, operation: string, args: object, signal: AbortSignal) {
    const key = checkedKey(await this.#key());
    const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", ...named };
    const request: RequestInit = {
      method: "POST",
      headers,
      body: JSON.stringify(args),
      signal,
      redirect: "manual",
    };
    let reply: Response;
    let text: string;
    try {
      reply = await (this.#fetch ?? fetch)(`${this.#url}/v1/${encodeURIComponent(operation)}`, request);
      text = await reply.text();
    } catch (cause) {
      throw unreachable(this.#url, cause);
    }
    const body = jsonObject(text);
    if (reply.status === 200 && body) return body;
    const error = refusal(body?.error) ?? foreignReply(this.#url, reply.status);
    error.status = reply.status;
    error.requestId = reply.headers.get("X-Request-Id") ?? undefined;
    error.retryAfter = seconds(reply.headers.get("Retry-After") ?? "") ?? error.retryAfter;
    throw error;
  }
}

function setting(name: string): string {
  const { process } = globalThis as { process?: { env?: Record<string, string | undefined> } };
  return process?.env?.[`COREMEMORY_${name}`] ?? "";
}

/** With no password, since errors and logs name the address. */
function isAddress(url: string): boolean {
  return URL.canParse(url) && /^https?:\/\/[^/@?#]+(\/[^?#]*)?$/i.test(url);
}

function checkedKey(key: unknown): string {
  if (typeof key === "string" && /^[!-~]+$/.test(key.trim())) return key.trim();
  throw InvalidInput.at(
    "key",
    "must be a key or token, as `corememory token` prints it. Or set COREMEMORY_KEY",
  );
}

function unreachable(url: string, cause: unknown): Unreachable {
  const code = (cause as { cause?: { code?: string } } | undefined)?.cause?.code;
  const advice =
    "document" in globalThis
      ? "Is it running, and is this page in COREMEMORY_ALLOWED_ORIGINS?"
      : "Is it running?";
  const error = new Unreachable(`Cannot reach Core Memory at ${url} (${code ?? "no reply"}). ${advice}`, {
    cause,
  });
  error.neverSent = NEVER_SENT.includes(code ?? "");
  return error;
}

function foreignReply(url: string, status: number): CoreMemoryError {
  const Kind = FROM_A_PROXY[status];
  if (Kind) return new Kind(`${url} answered ${status}.`);
  return new UnexpectedReply(`${url} answered ${status}, and not as Core Memory does. Check the address.`);
}

function jsonObject(text: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(text);
    return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function seconds(retryAfter: string): number | undefined {
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}
