import { call } from "./engine.js";

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((destroy) => destroy());

/** Owns a NavsimScenario or a NavsimWorld, and destroys it when it is collected, unless that was done before. */
export class Handle {
  #destroy;

  /**
   * @param {"scenario" | "world"} noun
   * @param {bigint} id
   */
  constructor(noun, id) {
    this.id = id;
    this.#destroy = destroyer(noun, id);
    forgotten.register(this, this.#destroy, this);
  }

  dispose() {
    if (forgotten.unregister(this)) {
      this.#destroy();
    }
  }
}

/**
 * Made outside the class, so that the function does not keep its Handle alive.
 * @param {string} noun
 * @param {bigint} id
 */
const destroyer = (noun, id) => () => call(`${noun}_destroy`, id);

/**
 * Lets `using` call dispose(), where the runtime has it.
 * @param {{ prototype: { dispose(): void } }} owner
 */
export function supportUsing(owner) {
  if ("dispose" in Symbol && typeof Symbol.dispose === "symbol") {
    Object.defineProperty(owner.prototype, Symbol.dispose, { value: owner.prototype.dispose });
  }
}
