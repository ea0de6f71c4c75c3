// Makes one call with the installed client, and prints its result or its error.
import * as corememory from "corememory-client";

const { url, key, timeout, retries, uid, space, operation, arguments: args } = JSON.parse(process.argv[2]);
try {
  const memory = new corememory.Client({ url, key, retries, timeoutMs: timeout * 1000 });
  const user = memory.user(uid ?? undefined, { space: space ?? undefined });
  const result = await (operation in user ? user[operation](args) : user.call(operation, args));
  console.log(JSON.stringify({ result }));
} catch (error) {
  if (!(error instanceof corememory.CoreMemoryError && error instanceof corememory[error.name])) throw error;
  const { name: kind, code, message, status, violations, requiredScopes, retryAfter, requestId } = error;
  const paths = violations.map(({ path }) => path);
  const seen = { kind, code, message, status, paths, scopes: requiredScopes, retry_after: retryAfter, request: requestId };
  console.log(JSON.stringify({ error: seen }, (_, value) => value ?? null));
}
