// Time-outs and retries, the same over HTTP and over callables.
import { InvalidInput, RateLimited, TimedOut, Unavailable, Unreachable } from "./errors.js";

export interface Patience {
  /** For each attempt. The default is 60,000. */
  timeoutMs?: number;
  /** How often a request is sent again, where that is safe. The default is 2. */
  retries?: number;
}

export interface CallOptions extends Patience {
  /** Ends the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Traits {
  /** When a request that may have arrived can be sent again. */
  repeat: "always" | "with_request_id" | "never";
  wholeAccount: boolean;
}

/** Makes one attempt, and rejects with a `CoreMemoryError`. */
export type Transport = (operation: string, args: object, signal: AbortSignal) => Promise<unknown>;

/** A server that asks for a longer pause gets no retry. The caller gets the error, with `retryAfter`. */
const LONGEST_WAIT_SECONDS = 30;
export const LONGEST_TIMER_MS: number = 2 ** 31 - 1;

export async function send(
  attempt: (signal: AbortSignal) => Promise<unknown>,
  repeatable: boolean,
  { timeoutMs = 60_000, retries = 2, signal }: CallOptions,
): Promise<unknown> {
  if (!(timeoutMs > 0)) throw InvalidInput.at("timeoutMs", "must be more than 0");
  if (!(retries >= 0)) throw InvalidInput.at("retries", "must be 0 or more");
  for (let failures = 0; ; failures++) {
    try {
      return await within(timeoutMs, attempt, signal);
    } catch (error) {
      if (!(error instanceof RateLimited || error instanceof Unavailable)) throw error;
      const changedNothing =
        error instanceof RateLimited || (error instanceof Unreachable && error.neverSent);
      const asked = error.retryAfter ?? 0;
      if (!(changedNothing || repeatable) || failures >= retries || asked > LONGEST_WAIT_SECONDS) throw error;
      const backoff = Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
      await pause(asked * 1000 + backoff, signal);
    }
  }
}

/** Rejects with `TimedOut` or the outer signal's reason, even if the work ignores its own signal. */
export async function within<Result>(
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<Result>,
  outer?: AbortSignal,
): Promise<Result> {
  outer?.throwIfAborted();
  const inner = new AbortController();
  const ended = new Promise<never>((_, reject) => {
    inner.signal.addEventListener("abort", () => reject(inner.signal.reason));
  });
  const late = () => inner.abort(new TimedOut(`Core Memory did not answer within ${timeoutMs} ms.`));
  const timer = setTimeout(late, Math.min(timeoutMs, LONGEST_TIMER_MS));
  const cancel = () => inner.abort(outer?.reason);
  outer?.addEventListener("abort", cancel);
  try {
    return await Promise.race([ended, work(inner.signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", cancel);
  }
}

function pause(ms: number, outer?: AbortSignal): Promise<void> {
  const wait = (signal: AbortSignal) =>
    new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      signal.addEventListener("abort", () => clearTimeout(timer));
    });
  return within(Infinity, wait, outer);
}
