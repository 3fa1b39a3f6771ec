export * from "./index.js";
export type * from "./records.js";
