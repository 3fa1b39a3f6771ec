// The WebAssembly module: loading it, its memory, and calls with their errors.
import load from "./emscripten.js";

/** @typedef {"handle" | "argument" | "input" | "state" | "capacity" | "memory" | "internal"} ErrorCode */

/** @type {ErrorCode[]} By NavsimStatus, from 1. */
const CODES = ["handle", "argument", "input", "state", "capacity", "memory", "internal"];

/** The engine refused a call. */
export class NavsimError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "NavsimError";
    this.code = code;
  }
}

/** @type {import("./emscripten.js").Module | undefined} */
let module;
/** @type {Promise<void> | undefined} */
let loading;

/** @param {string | URL | ArrayBuffer | Uint8Array} wasm */
async function instantiate(wasm) {
  if (typeof wasm === "string" || wasm instanceof URL) {
    const reply = await fetch(wasm);
    if (!reply.ok) {
      throw new Error(`could not fetch ${wasm}: status ${reply.status}`);
    }
    wasm = await reply.arrayBuffer();
  }
  const compiled = await WebAssembly.compile(/** @type {BufferSource} */ (wasm));
  module = await new Promise((resolve, reject) =>
    load({ instantiateWasm: (imports, done) => WebAssembly.instantiate(compiled, imports).then(done, reject) }).then(
      resolve,
      reject,
    ),
  );
}

/**
 * Loads the engine. Wait for it once, before anything else.
 * @param {string | URL | ArrayBuffer | Uint8Array} [wasm] navsim.wasm, if it is not beside this file.
 * @returns {Promise<void>}
 */
export function init(wasm) {
  loading ??= instantiate(wasm ?? new URL("navsim.wasm", import.meta.url)).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

function engine() {
  if (!module) {
    throw new Error("navsim is not loaded yet; `await init()` first");
  }
  return module;
}

/** Such as "1.1.0". */
export const version = () => textAt(engine()._navsim_version());
/** Peers get the same digests only if they have the same revision. */
export const engineRevision = () => engine()._navsim_engine_revision();

/** This and memory() are valid until the next call or allocation, which may move the memory. */
export const heap = () => engine().HEAPU8;

/** @type {DataView} */
let view = new DataView(new ArrayBuffer(0));

export function memory() {
  if (view.buffer !== heap().buffer) {
    view = new DataView(heap().buffer);
  }
  return view;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {number} at */
export const wordAt = (at) => memory().getUint32(at, true);
/** @param {number} at */
export const textAt = (at) => decoder.decode(heap().subarray(at, heap().indexOf(0, at)));

/**
 * Calls navsim_NAME, and throws if it fails.
 * @param {string} name
 * @param {...(number | bigint)} args
 */
export function call(name, ...args) {
  const status = engine()[`_navsim_${name}`](...args);
  if (status !== 0) {
    throw new NavsimError(CODES[status - 1], textAt(engine()._navsim_error_message()));
  }
}

/** The memory that one call's arguments and results take. */
export class Scratch {
  /** @type {number[]} */
  #blocks = [];

  /**
   * @template T
   * @param {(scratch: Scratch) => T} use
   */
  static with(use) {
    const scratch = new Scratch();
    try {
      return use(scratch);
    } finally {
      scratch.#blocks.forEach((block) => engine()._free(block));
    }
  }

  /** @param {number} size */
  zeros(size) {
    const block = size < 2 ** 31 ? engine()._malloc(size || 1) : 0;
    if (block === 0) {
      throw new NavsimError("memory", "out of memory");
    }
    this.#blocks.push(block);
    heap().fill(0, block, block + size);
    return block;
  }

  /**
   * A zero byte follows them.
   * @param {Uint8Array} bytes
   */
  bytes(bytes) {
    const block = this.zeros(bytes.length + 1);
    heap().set(bytes, block);
    return block;
  }

  /**
   * @param {unknown} text
   * @param {string} subject
   */
  text(text, subject) {
    if (typeof text !== "string" || text.includes("\0")) {
      throw new TypeError(`${subject} must be a string with no zero character`);
    }
    return this.bytes(encoder.encode(text));
  }

  /**
   * Calls a function whose last parameter takes its result, and returns the address of that.
   * @param {string} name
   * @param {...(number | bigint)} args
   */
  result(name, ...args) {
    const result = this.zeros(8);
    call(name, ...args, result);
    return result;
  }
}

/**
 * For a function whose result is a handle, a tick or a hash.
 * @param {string} name
 * @param {...(number | bigint)} args
 */
export function callForBigint(name, ...args) {
  return Scratch.with((scratch) => {
    const result = scratch.result(name, ...args);
    return memory().getBigUint64(result, true);
  });
}

/**
 * For a function whose result is a NavsimBytes.
 * @param {string} name
 * @param {number | bigint} source
 */
export function callForBytes(name, source) {
  return Scratch.with((scratch) => {
    const bytes = scratch.result(name, source);
    try {
      return heap().slice(wordAt(bytes), wordAt(bytes) + wordAt(bytes + 4));
    } finally {
      engine()._navsim_bytes_free(bytes);
    }
  });
}

/**
 * @param {unknown} content
 * @param {string} subject
 */
export function bytesOf(content, subject) {
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  if (content instanceof ArrayBuffer) {
    return new Uint8Array(content);
  }
  throw new TypeError(`${subject} must be a Uint8Array or an ArrayBuffer`);
}
