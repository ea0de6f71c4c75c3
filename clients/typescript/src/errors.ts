import type { Violation } from "./generated/results.js";

/** A refusal or failure. The message may name the caller's input, so think before you log it. */
export class CoreMemoryError extends Error {
  override name = "CoreMemoryError";
  code = "internal";
  /** The HTTP status, if there was a reply. */
  status?: number;
  /** What to look for in the server's log. */
  requestId?: string;
  violations: Violation[] = [];
  requiredScopes: string[] = [];
  /** In seconds. */
  retryAfter?: number;
}

export class InvalidInput extends CoreMemoryError {
  override name = "InvalidInput";
  override code = "invalid_input";

  static at(path: string, message: string): InvalidInput {
    return Object.assign(new InvalidInput(`${path}: ${message}`), { violations: [{ path, message }] });
  }
}

export class Unauthenticated extends CoreMemoryError {
  override name = "Unauthenticated";
  override code = "unauthenticated";
}

export class Forbidden extends CoreMemoryError {
  override name = "Forbidden";
  override code = "forbidden";
}

export class NotFound extends CoreMemoryError {
  override name = "NotFound";
  override code = "not_found";
}

export class Conflict extends CoreMemoryError {
  override name = "Conflict";
  override code = "conflict";
}

export class TooLarge extends CoreMemoryError {
  override name = "TooLarge";
  override code = "too_large";
}

export class RateLimited extends CoreMemoryError {
  override name = "RateLimited";
  override code = "rate_limited";
}

/** The server, or something behind it, did not answer. A write may or may not have landed. */
export class Unavailable extends CoreMemoryError {
  override name = "Unavailable";
  override code = "unavailable";
}

/** There was no connection, or it broke. */
export class Unreachable extends Unavailable {
  override name = "Unreachable";
  override code = "unreachable";
  /** True if the request is known not to have left. A browser never tells. */
  neverSent = false;
}

export class TimedOut extends Unavailable {
  override name = "TimedOut";
  override code = "timed_out";
}

/** Something answered, but not as Core Memory does. */
export class UnexpectedReply extends CoreMemoryError {
  override name = "UnexpectedReply";
  override code = "unexpected_reply";
}
