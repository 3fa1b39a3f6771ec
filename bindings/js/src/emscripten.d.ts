// What Emscripten writes to load navsim.wasm. Each function of navsim.h is there under its name, after an underscore.
export type Module = { HEAPU8: Uint8Array } & Record<`_${string}`, (...args: (number | bigint)[]) => number>;

export default function load(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): unknown;
}): Promise<Module>;
