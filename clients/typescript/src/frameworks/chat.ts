// What the adapters share: recalling before a turn and saving after it, without ever failing the chat.
import { CoreMemoryError, InvalidInput, TimedOut, UnexpectedReply, Unreachable } from "../errors.js";
import { within } from "../sending.js";
import type { User } from "../user.js";

export interface ChatOptions {
  /** The chat's id. Its turns are saved as one conversation. */
  conversationId: string;
  /** The size of the brief. The default is 2,000. */
  tokenBudget?: number;
  /** How long the chat waits for a recall or a save. The default is 10,000. */
  timeoutMs?: number;
  /** Is told of each failure, in words that hold nothing that the user said. The default is `console.warn`. */
  log?: (message: string) => void;
}

/** One message of a chat. Its text may be empty, as that of an image or a tool call is. */
export interface Said {
  role: "user" | "assistant";
  text: string;
}

export class ChatMemory {
  readonly #user: User;
  readonly #options: ChatOptions;
  #recalled?: { focus: string; brief: string };

  constructor(user: User, options: ChatOptions) {
    if (!options?.conversationId) throw InvalidInput.at("conversationId", "must be the chat's id");
    this.#user = user;
    this.#options = options;
  }

  /** The brief, or nothing. The later steps of a turn, which follow tool calls, get the same one. */
  async recall(chat: Said[]): Promise<string> {
    const asked = latestTurn(chat).filter(({ role }) => role === "user");
    const focus = asked.map(({ content }) => content).join("\n");
    if (chat.at(-1)?.role === "assistant" && this.#recalled?.focus === focus) return this.#recalled.brief;
    const args = { focus: focus || undefined, token_budget: this.#options.tokenBudget };
    const brief = (await this.#try<{ text: string }>("context_brief", args))?.text ?? "";
    this.#recalled = { focus, brief };
    return brief;
  }

  async save(chat: Said[], reply: string): Promise<void> {
    const messages = latestTurn([...chat, { role: "assistant", text: reply }]);
    if (messages.length)
      await this.#try("memory_ingest", { conversation_id: this.#options.conversationId, messages });
  }

  async #try<Result>(operation: string, args: object): Promise<Result | undefined> {
    const { timeoutMs = 10_000, log = console.warn } = this.#options;
    try {
      return await within(timeoutMs, (signal) => this.#user.call<Result>(operation, args, { signal }));
    } catch (error) {
      log(`Core Memory's ${operation} failed, and the chat goes on without it: ${reason(error)}`);
      return undefined;
    }
  }
}

/** The user's latest messages and the replies. With its place as its id, the server stores each only once. */
function latestTurn(chat: Said[]) {
  const start = chat.findLastIndex(({ role }, place) => role === "user" && chat[place - 1]?.role !== "user");
  const messages = chat.map(({ role, text }, place) => ({ id: String(place), role, content: text }));
  return start < 0 ? [] : messages.slice(start).filter(({ content }) => content.trim());
}

/** The server's own message is left out, since it may repeat what the user said. */
function reason(error: unknown): string {
  if (error instanceof Unreachable || error instanceof TimedOut || error instanceof UnexpectedReply) {
    return error.message;
  }
  if (error instanceof CoreMemoryError)
    return [error.code, ...error.violations.map(({ path }) => path)].join(" ");
  return error instanceof Error ? error.name : "unknown";
}
