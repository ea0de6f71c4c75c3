import { InvalidInput } from "./errors.js";
import { Operations, type Signatures, TRAITS } from "./generated/operations.js";
import { type CallOptions, type Patience, send, type Transport } from "./sending.js";

type Paged = {
  [Name in keyof Signatures]: "next_cursor" extends keyof Signatures[Name]["result"] ? Name : never;
}[keyof Signatures];

export interface UserOptions extends Patience {
  /** The space to work in, unless a call names another. */
  space?: string;
}

/** One user's memory. Each operation is a method that rejects with a `CoreMemoryError`. */
export class User extends Operations {
  readonly #transport: Transport;
  readonly #options: UserOptions;

  constructor(transport: Transport, options: UserOptions = {}) {
    super();
    this.#transport = transport;
    this.#options = options;
  }

  /** Run an operation by name, even one that is newer than this client. */
  async call<Result = unknown>(
    operation: string,
    args: object = {},
    options: CallOptions = {},
  ): Promise<Result> {
    const { repeat = "never", wholeAccount = false } = TRAITS[operation] ?? {};
    const { space, ...patience } = this.#options;
    const given = plainJson(args);
    if (space !== undefined && !wholeAccount) given.space ??= space;
    if (repeat === "with_request_id") given.request_id ??= randomId();
    const attempt = (signal: AbortSignal) => this.#transport(operation, given, signal);
    return (await send(attempt, repeat !== "never", { ...patience, ...options })) as Result;
  }

  /** Every page of a listing, each fetched when it is reached. */
  async *pages<Name extends Paged>(
    operation: Name,
    args?: Signatures[Name]["arguments"],
    options?: CallOptions,
  ): AsyncGenerator<Signatures[Name]["result"]> {
    for (let given: object = args ?? {}; ; ) {
      const page = await this.call<Signatures[Name]["result"]>(operation, given, options);
      yield page;
      if (!page.next_cursor) return;
      given = { ...given, cursor: page.next_cursor };
    }
  }
}

/** A copy with dates as text and no `undefined`, which Firebase would send as null. */
function plainJson(args: object): Record<string, unknown> {
  if (typeof args !== "object" || args === null || Array.isArray(args)) {
    throw InvalidInput.at("arguments", "must be an object");
  }
  const copy: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(args)) {
    try {
      if (value !== undefined) copy[name] = JSON.parse(JSON.stringify(value, refuseSilentNull));
    } catch (error) {
      throw InvalidInput.at(name, `cannot be sent as JSON (${(error as Error).message})`);
    }
  }
  return copy;
}

/** JSON turns these into null, which in a patch removes a field. */
function refuseSilentNull(this: Record<string, unknown>, key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new Error(`it holds ${value}`);
  if (value === null && this[key] instanceof Date) throw new Error("it holds an invalid date");
  return value;
}

/** A page that is served without TLS has no `crypto.randomUUID`. */
function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");
}
