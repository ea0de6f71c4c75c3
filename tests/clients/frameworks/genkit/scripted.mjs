// Plays a chat through Genkit. test_adapters.py describes the chats.
import { coreMemory } from "corememory-client/genkit";
import { genkit } from "genkit";
import { disableGenkitOTelInitialization } from "genkit/tracing";

disableGenkitOTelInitialization();
export const ai = genkit({ model: "scripted" });
let prompts = [];

ai.defineModel({ name: "scripted", supports: { tools: true, systemRole: true, multiturn: true } }, async (request) => {
  const { messages } = request;
  if (messages.slice(1).some(({ role }) => role === "system")) throw new Error("A second system message");
  prompts.push(messages.flatMap(({ content }) => content.map((part) => part.text)).join("\n"));
  const asksForTool = messages.at(-1).content[0].text?.includes("weather");
  const content = asksForTool ? [{ toolRequest: { name: "weather" } }] : [{ reasoning: "Hm." }, { text: "Noted." }];
  return { message: { role: "model", content }, finishReason: "stop", request };
});
const weather = ai.defineTool({ name: "weather", description: "The weather." }, async () => "Sunny");

export async function play(user, { conversation, says, variant }) {
  prompts = [];
  const replies = [];
  let messages = [{ role: "system", content: [{ text: "Be kind." }] }];
  for (const prompt of says) {
    const options = { messages, prompt, tools: [weather], use: [coreMemory(user, { conversationId: conversation })] };
    if (variant === "regenerated") await ai.generate(options);
    const response = await (variant === "streamed" ? ai.generateStream(options).response : ai.generate(options));
    replies.push(response.text);
    messages = response.messages;
  }
  return { prompts, replies, history: JSON.stringify(messages) };
}
