// Plays the chats on standard input through the framework in scripted.mjs.
import { readFileSync } from "node:fs";
import { Client } from "corememory-client";
import { play } from "./scripted.mjs";

const played = [];
for (const { url, key, user, ...chat } of JSON.parse(readFileSync(0, "utf8"))) {
  played.push(await play(new Client({ url, key, retries: 0 }).user(user), chat));
}
console.log(JSON.stringify(played));
