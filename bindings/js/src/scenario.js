import { Scratch, bytesOf, callForBigint, textAt, wordAt } from "./engine.js";
import { Handle, supportUsing } from "./handle.js";
import { LAYOUT } from "./layouts.js";
import { readRecord } from "./read.js";
import { Writer } from "./write.js";

/** @import { Overrides, Report } from "./records.js" */

/** @type {WeakMap<object, Handle>} */
const handles = new WeakMap();

/** @param {Scenario} scenario */
export function scenarioId(scenario) {
  const handle = handles.get(scenario);
  if (!handle) {
    throw new TypeError("the scenario must be a Scenario");
  }
  return handle.id;
}

/** A scenario or a flight recording. It never changes, and any number of worlds can play it. */
export class Scenario {
  /**
   * @param {string | Uint8Array | ArrayBuffer} content It can name no other file; see `navsim bundle`.
   * @param {Overrides & { file?: string }} [options] `file` names it in messages.
   */
  constructor(content, { file = "scenario", ...overrides } = {}) {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : bytesOf(content, "a scenario");
    const id = Scratch.with((scratch) =>
      callForBigint(
        "scenario_parse",
        scratch.bytes(bytes),
        bytes.length,
        scratch.text(file, "file"),
        new Writer(scratch).record("Overrides", overrides, "options"),
      ),
    );
    handles.set(this, new Handle("scenario", id));
  }

  get name() {
    return Scratch.with((scratch) => textAt(wordAt(scratch.result("scenario_name", scenarioId(this)))));
  }

  /** The last tick of its run. */
  get ticks() {
    return Number(callForBigint("scenario_ticks", scenarioId(this)));
  }

  /**
   * Plays it to its end and checks its expectations, as `navsim run` does.
   * @returns {Report}
   */
  run() {
    return Scratch.with((scratch) =>
      readRecord(wordAt(scratch.result("scenario_run_in_layout", scenarioId(this), LAYOUT))),
    );
  }

  /** Frees its memory now, and not when it is collected. Worlds that were started from it go on. */
  dispose() {
    handles.get(this)?.dispose();
  }
}

supportUsing(Scenario);
