import * as errors from "./errors.js";
import type { Failure } from "./generated/results.js";

const BY_CODE: Record<string, typeof errors.CoreMemoryError> = {
  invalid_input: errors.InvalidInput,
  unauthenticated: errors.Unauthenticated,
  forbidden: errors.Forbidden,
  not_found: errors.NotFound,
  conflict: errors.Conflict,
  too_large: errors.TooLarge,
  rate_limited: errors.RateLimited,
  unavailable: errors.Unavailable,
};

/** The error that the server described, if this is such a description. */
export function refusal(described: unknown): errors.CoreMemoryError | undefined {
  const failure = (described ?? {}) as Partial<Failure> & { retry_after?: number };
  if (typeof failure.code !== "string" || typeof failure.message !== "string") return undefined;
  const error = new (BY_CODE[failure.code] ?? errors.CoreMemoryError)(failure.message);
  error.code = failure.code;
  error.violations = failure.violations ?? [];
  error.requiredScopes = failure.required_scopes ?? [];
  error.retryAfter = failure.retry_after;
  return error;
}
