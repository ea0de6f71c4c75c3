// Plays a chat through the Vercel AI SDK. test_adapters.py describes the chats.
import { generateText, simulateReadableStream, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import * as mocks from "ai/test";
import { coreMemory } from "corememory-client/ai-sdk";
import { z } from "zod";

let prompts = [];

function answer({ prompt }) {
  const texts = prompt.flatMap(({ content }) => (typeof content === "string" ? content : content.map((part) => part.text)));
  prompts.push(texts.join("\n"));
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  if (texts.at(-1)?.includes("weather")) {
    const call = { type: "tool-call", toolCallId: `call${prompts.length}`, toolName: "weather", input: "{}" };
    return { content: [call], finishReason: { unified: "tool-calls" }, usage, warnings: [] };
  }
  const content = [{ type: "reasoning", text: "Hm." }, { type: "text", text: "Noted." }];
  return { content, finishReason: { unified: "stop" }, usage, warnings: [] };
}

function inPieces({ type, text, ...rest }) {
  if (!text) return [{ type, ...rest }];
  const deltas = [...text].map((delta) => ({ type: `${type}-delta`, id: type, delta }));
  return [{ type: `${type}-start`, id: type }, ...deltas, { type: `${type}-end`, id: type }];
}

export const model = new (mocks.MockLanguageModelV4 ?? mocks.MockLanguageModelV3)({
  doGenerate: async (options) => answer(options),
  doStream: async (options) => {
    const { content, finishReason, usage } = answer(options);
    const chunks = [...content.flatMap(inPieces), { type: "finish", finishReason, usage }];
    return { stream: simulateReadableStream({ chunks }) };
  },
});
const tools = { weather: tool({ inputSchema: z.object({}), execute: async () => "Sunny" }) };

export async function play(user, { conversation, says, variant }) {
  prompts = [];
  const [messages, replies] = [[], []];
  const remembering = wrapLanguageModel({ model, middleware: coreMemory(user, { conversationId: conversation }) });
  for (const content of says) {
    messages.push({ role: "user", content });
    const options = { model: remembering, system: "Be kind.", messages, tools, stopWhen: stepCountIs(3) };
    if (variant === "regenerated") await generateText(options);
    const result = variant === "streamed" ? streamText(options) : await generateText(options);
    replies.push(await result.text);
    messages.push(...((await result.responseMessages) ?? (await result.response).messages));
  }
  return { prompts, replies, history: JSON.stringify(messages) };
}
