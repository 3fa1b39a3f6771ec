import { Bugs, Npcs } from "./agents.js";
import { Scratch, bytesOf, call, callForBigint, callForBytes, memory, wordAt } from "./engine.js";
import { Handle, supportUsing } from "./handle.js";
import { LAYOUT } from "./layouts.js";
import { layoutAt, readRecord } from "./read.js";
import { Scenario, scenarioId } from "./scenario.js";
import { Writer, long, real } from "./write.js";

/** @import { Answers, Command, Query, WorldEvent, WorldSetup } from "./records.js" */

/** Of a NavsimEvent, whose tick comes first. */
const EVENT = { size: 16, record: 12 };

/** @param {bigint} hash */
const hex = (hash) => hash.toString(16).padStart(16, "0");

/** @param {Scenario | WorldSetup} start */
function create(start) {
  return start instanceof Scenario
    ? callForBigint("world_start", scenarioId(start))
    : Scratch.with((scratch) =>
        callForBigint("world_create", new Writer(scratch).record("WorldSetup", start, "setup")),
      );
}

/**
 * The constructor also takes a Handle, which only this module can give it.
 * @param {bigint} id
 */
const adopt = (id) => new World(/** @type {never} */ (new Handle("world", id)));

/**
 * A command as a scenario has it. apply() takes that in every language, so it can be sent to a peer.
 * @param {Command} command
 */
export function commandText(command) {
  return Scratch.with((scratch) =>
    new TextDecoder().decode(callForBytes("command_text", new Writer(scratch).tagged("command", command))),
  );
}

export class World {
  #handle;

  /**
   * From a scenario, whose commands it gets as their ticks come, or from a setup.
   * @param {Scenario | WorldSetup} start
   */
  constructor(start) {
    this.#handle = start instanceof Handle ? start : new Handle("world", create(start));
    /** @readonly */
    this.npcs = new Npcs(this.#handle, 0);
    /** @readonly */
    this.bugs = new Bugs(this.#handle, 1);
  }

  /**
   * From save() in any language, or from `navsim run --save`.
   * @param {Uint8Array | ArrayBuffer} snapshot
   * @param {Scenario} [scenario] The world gets those of its commands that come after the snapshot's tick.
   */
  static load(snapshot, scenario) {
    const bytes = bytesOf(snapshot, "a snapshot");
    return Scratch.with((scratch) => {
      const pointer = scenario ? scratch.zeros(8) : 0;
      if (scenario) {
        memory().setBigUint64(pointer, scenarioId(scenario), true);
      }
      return adopt(callForBigint("world_load", scratch.bytes(bytes), bytes.length, pointer));
    });
  }

  /**
   * Queues a command for the next tick. If the world refuses it then, that is a `command_rejected` event.
   * @param {Command | string} command Text is one command as a scenario writes it, without `tick`.
   */
  apply(command) {
    Scratch.with((scratch) =>
      typeof command === "string"
        ? call("world_apply_text", this.#handle.id, scratch.text(command, "a command"))
        : call("world_apply", this.#handle.id, new Writer(scratch).tagged("command", command)),
    );
  }

  step(ticks = 1) {
    call("world_step", this.#handle.id, long(ticks, "ticks"));
  }

  /**
   * Steps the whole ticks that fit into the time, and carries the remainder over. Returns how many.
   * @param {number} seconds
   */
  advance(seconds) {
    return Number(callForBigint("world_advance", this.#handle.id, real(seconds, "seconds")));
  }

  /**
   * What happened in all ticks of the last step() or advance().
   * @returns {WorldEvent[]}
   */
  events() {
    return Scratch.with((scratch) => {
      const first = scratch.zeros(4);
      const length = wordAt(scratch.result("world_events_in_layout", this.#handle.id, LAYOUT, first));
      return Array.from({ length }, (_, i) => {
        const event = wordAt(first) + i * EVENT.size;
        const record = wordAt(event + EVENT.record);
        return readRecord(record, { type: layoutAt(record).word, tick: Number(memory().getBigInt64(event, true)) });
      });
    });
  }

  /**
   * Asking never changes the world.
   * @template {Query} Asked
   * @param {Asked} query
   * @returns {Answers[Asked["ask"]]}
   */
  ask(query) {
    return Scratch.with((scratch) =>
      readRecord(wordAt(scratch.result("world_ask", this.#handle.id, new Writer(scratch).tagged("query", query)))),
    );
  }

  get tick() {
    return Number(callForBigint("world_tick", this.#handle.id));
  }

  get tickRate() {
    return Scratch.with((scratch) => wordAt(scratch.result("world_tick_rate", this.#handle.id)));
  }

  /** A hash of the observable state, the tick's events and the digest before, as 16 hex digits. */
  get digest() {
    return hex(callForBigint("world_digest", this.#handle.id));
  }

  /** A hash of the whole state. It shows a desync sooner, costs a few ticks, and may differ between releases. */
  checksum() {
    return hex(callForBigint("world_checksum", this.#handle.id));
  }

  /** The copy has no recorders. */
  copy() {
    return adopt(callForBigint("world_copy", this.#handle.id));
  }

  /**
   * A rollback: the world takes the source's state, in its own memory. It keeps its recorders.
   * @param {World} source
   */
  copyFrom(source) {
    if (!(source instanceof World)) {
      throw new TypeError("the source must be a World");
    }
    call("world_copy_from", this.#handle.id, source.#handle.id);
  }

  /** A snapshot of the whole state, with the queued commands. */
  save() {
    return callForBytes("world_save", this.#handle.id);
  }

  /** From tick 0 on, keeps every command. */
  startRecording() {
    call("world_start_recording", this.#handle.id);
  }

  /** A scenario that replays the ticks so far. */
  saveRecording() {
    return new TextDecoder().decode(callForBytes("world_save_recording", this.#handle.id));
  }

  /**
   * From now on, keeps at least that many of the last ticks, in bounded memory.
   * @param {number} ticks
   */
  startFlightRecorder(ticks) {
    call("world_start_flight_recorder", this.#handle.id, long(ticks, "ticks"));
  }

  /** The content of a .navflight file, for `navsim diff`. Recording goes on. */
  saveFlight() {
    return callForBytes("world_save_flight", this.#handle.id);
  }

  /** Frees its memory now, and not when it is collected. */
  dispose() {
    this.#handle.dispose();
  }
}

supportUsing(World);
