// The entry for Node.js, whose fetch() reads no files.
import { readFile } from "node:fs/promises";
import { init as initFrom } from "./engine.js";

export * from "./index.js";

/** @type {typeof initFrom} */
export const init = async (wasm) => initFrom(wasm ?? (await readFile(new URL("navsim.wasm", import.meta.url))));
