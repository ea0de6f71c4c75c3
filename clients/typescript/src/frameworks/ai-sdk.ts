import type { LanguageModelMiddleware } from "ai";
import type { User } from "../user.js";
import { ChatMemory, type ChatOptions, type Said } from "./chat.js";

export type { ChatOptions };

type Prompt = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"]["prompt"];

/** Middleware for the Vercel AI SDK: `wrapLanguageModel({ model, middleware: coreMemory(user, options) })`. */
export function coreMemory(user: User, options: ChatOptions): LanguageModelMiddleware {
  const memory = new ChatMemory(user, options);
  return {
    specificationVersion: "v3",

    async transformParams({ params }) {
      const brief = await memory.recall(chatOf(params.prompt));
      if (!brief) return params;
      const prompt = [...params.prompt];
      const afterSystem = prompt.findIndex(({ role }) => role !== "system");
      prompt.splice(afterSystem < 0 ? prompt.length : afterSystem, 0, { role: "system", content: brief });
      return { ...params, prompt };
    },

    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      await memory.save(chatOf(params.prompt), textOf(result.content));
      return result;
    },

    async wrapStream({ doStream, params }) {
      const result = await doStream();
      let reply = "";
      const stream: typeof result.stream = result.stream.pipeThrough(
        new TransformStream({
          transform(part, controller) {
            if (part.type === "text-delta") reply += part.delta;
            controller.enqueue(part);
          },
          flush: () => memory.save(chatOf(params.prompt), reply),
        }),
      );
      return { ...result, stream };
    },
  };
}

function chatOf(prompt: Prompt): Said[] {
  return prompt.flatMap((message) =>
    message.role === "user" || message.role === "assistant"
      ? [{ role: message.role, text: textOf(message.content) }]
      : [],
  );
}

function textOf(parts: ReadonlyArray<{ type: string; text?: string }>): string {
  return parts.map((part) => (part.type === "text" ? part.text : "")).join("");
}
