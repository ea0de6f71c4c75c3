import type { MessageData, ModelMiddleware, Part } from "genkit/model";
import type { User } from "../user.js";
import { ChatMemory, type ChatOptions, type Said } from "./chat.js";

export type { ChatOptions };

/** Model middleware for Genkit: `ai.generate({ use: [coreMemory(user, { conversationId })] })`. */
export function coreMemory(user: User, options: ChatOptions): ModelMiddleware {
  const memory = new ChatMemory(user, options);
  return async (request, next) => {
    const chat = request.messages.flatMap(said);
    const response = await next({
      ...request,
      messages: withBrief(request.messages, await memory.recall(chat)),
    });
    await memory.save(chat, textOf((response.message ?? response.candidates?.[0]?.message)?.content ?? []));
    // An app takes the next turn's history from the response's request, which must not hold the brief.
    return { ...response, request };
  };
}

function said({ role, content }: MessageData): Said[] {
  if (role !== "user" && role !== "model") return [];
  return [{ role: role === "user" ? "user" : "assistant", text: textOf(content) }];
}

/** A part with a `purpose` is Genkit's own: documents, or instructions on the format. */
function textOf(parts: Part[]): string {
  return parts.map((part) => (part.metadata?.purpose ? "" : (part.text ?? ""))).join("");
}

/** Gemini takes only one system message. */
function withBrief(messages: MessageData[], brief: string): MessageData[] {
  if (!brief) return messages;
  const system = messages.find(({ role }) => role === "system");
  if (!system) return [{ role: "system", content: [{ text: brief }] }, ...messages];
  const extended = { ...system, content: [...system.content, { text: `\n\n${brief}` }] };
  return messages.map((message) => (message === system ? extended : message));
}
