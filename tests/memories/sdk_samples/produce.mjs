// Prints javascript.jsonl: the chat of produce.py, from the JavaScript SDKs. Run a copy of it in a folder
// where they are installed. It calls no vendor.
import { readFileSync } from "node:fs";
import * as lc from "@langchain/core/messages";
import { convertToModelMessages, jsonSchema, readUIMessageStream, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV3, convertArrayToReadableStream } from "ai/test";

const [SAID, REPLY, THOUGHT] = ["I live in Porto.", "Porto is sunny today.", "They may live in Bergen."];
const [LETTER, RESULT] = ["I live in Tartu.", "I live in Oslo."];

const streamed = (kind, delta) => ["start", "delta", "end"].map((step) => ({ type: `${kind}-${step}`, id: "1", delta }));
const finish = (unified) => ({ type: "finish", finishReason: { unified }, usage: { inputTokens: {}, outputTokens: {} } });
const call = { type: "tool-call", toolCallId: "c1", toolName: "weather", input: "{}" };
const script = [
  [...streamed("reasoning", THOUGHT), call, finish("tool-calls")],
  [...streamed("text", REPLY), finish("stop")],
];
const letter = { type: "file", mediaType: "text/plain", url: `data:text/plain;base64,${btoa(LETTER)}` };
const ui = [{ id: "u1", role: "user", parts: [letter, { type: "text", text: SAID }] }];
const result = streamText({
  model: new MockLanguageModelV3({ doStream: async () => ({ stream: convertArrayToReadableStream(script.shift()) }) }),
  messages: await convertToModelMessages(ui),
  tools: { weather: tool({ inputSchema: jsonSchema({ type: "object" }), execute: async () => RESULT }) },
  stopWhen: stepCountIs(2),
});
for await (const message of readUIMessageStream({ stream: result.toUIMessageStream() })) ui[1] = message;

const chain = [
  new lc.SystemMessage("Be brief."),
  new lc.HumanMessage({
    contentBlocks: [{ type: "text", text: SAID }, { type: "text-plain", text: LETTER, mimeType: "text/plain" }],
  }),
  new lc.AIMessage({ content: "", tool_calls: [{ name: "weather", args: {}, id: "c1" }] }),
  new lc.ToolMessage({ content: RESULT, tool_call_id: "c1" }),
  new lc.AIMessageChunk("Porto is ").concat(new lc.AIMessageChunk("sunny today.")),
];
const samples = {
  vercel_ui: ui,
  vercel_model: await convertToModelMessages(ui),
  langchain_js: chain,
  langchain_js_stored: lc.mapChatMessagesToStoredMessages(chain),
};
const version = (name) => [name, JSON.parse(readFileSync(`node_modules/${name}/package.json`)).version];
console.log(JSON.stringify({ versions: Object.fromEntries(["ai", "@langchain/core"].map(version)) }));
for (const [sample, messages] of Object.entries(samples)) console.log(JSON.stringify({ sample, messages }));
