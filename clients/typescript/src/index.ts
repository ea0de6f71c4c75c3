export { Client, type ClientOptions } from "./client.js";
export * from "./errors.js";
export type * from "./generated/arguments.js";
export type * from "./generated/results.js";
export type { CallOptions, Patience } from "./sending.js";
export { User } from "./user.js";
