// The state of all NPCs or all bugs, field by field.
import { Scratch, heap, wordAt } from "./engine.js";
import { CHOICES } from "./layouts.js";

/** @import { Handle } from "./handle.js" */
/** @import { Activity, PathStatus } from "./records.js" */

/** @template {string} Field */
class Agents {
  #world;
  #kind;

  /**
   * @param {Handle} world
   * @param {number} kind A NavsimAgents.
   */
  constructor(world, kind) {
    this.#world = world;
    this.#kind = kind;
  }

  get count() {
    return Scratch.with((scratch) => this.#length(scratch, scratch.text("id", "field")));
  }

  get id() {
    return Uint32Array.from(this.read("id"));
  }

  /**
   * A field as numbers. Given an array that is long enough, it fills that, and returns the part that it filled.
   * @template {Float64Array | Float32Array} [Numbers=Float64Array]
   * @param {Field | "id"} field
   * @param {Numbers} [into]
   * @returns {Numbers}
   */
  read(field, into) {
    return Scratch.with((scratch) => {
      const name = scratch.text(field === "pathStatus" ? "path_status" : field, "field");
      const length = this.#length(scratch, name);
      if (into && into.length < length) {
        throw new RangeError(`the array has room for ${into.length} numbers, and ${length} are needed`);
      }
      const at = scratch.zeros(length * 8);
      scratch.result("world_read", this.#world.id, this.#kind, name, at, length);
      const numbers = new Float64Array(heap().buffer, at, length);
      into?.set(numbers);
      return /** @type {Numbers} */ (into?.subarray(0, length) ?? numbers.slice());
    });
  }

  /**
   * @param {Scratch} scratch
   * @param {number} name
   */
  #length(scratch, name) {
    return wordAt(scratch.result("world_read", this.#world.id, this.#kind, name, 0, 0));
  }
}

/**
 * Each property is a new array of the present state, in id order.
 * @extends {Agents<"pos" | "pos.x" | "pos.y" | "pos.z" | "vel" | "vel.x" | "vel.y" | "radius" | "facing" | "stamina"
 *   | "pose" | "activity" | "pathStatus" | "sprinting" | "stuck">}
 */
export class Npcs extends Agents {
  /** x, y and level of the first NPC, then of the second, and so on. */
  get pos() {
    return this.read("pos");
  }

  /** x and y of each, in cells a second. */
  get vel() {
    return this.read("vel");
  }

  /** In cells. */
  get radius() {
    return this.read("radius");
  }

  /** In degrees: east is 0, north 90. */
  get facing() {
    return this.read("facing");
  }

  /** 1 is full. */
  get stamina() {
    return this.read("stamina");
  }

  /** 0 crouches, 1 stands. */
  get pose() {
    return this.read("pose");
  }

  get activity() {
    return Array.from(this.read("activity"), (index) => /** @type {Activity} */ (CHOICES.Activity[index]));
  }

  get pathStatus() {
    return Array.from(this.read("pathStatus"), (index) => /** @type {PathStatus} */ (CHOICES.PathStatus[index]));
  }

  get sprinting() {
    return Array.from(this.read("sprinting"), Boolean);
  }

  get stuck() {
    return Array.from(this.read("stuck"), Boolean);
  }
}

/**
 * Each property is a new array of the present state, in id order.
 * @extends {Agents<"cell" | "cell.x" | "cell.y" | "cell.z" | "next" | "next.x" | "next.y" | "next.z" | "progress"
 *   | "ready" | "colour">}
 */
export class Bugs extends Agents {
  /** x, y and level of the first bug, then of the second, and so on. */
  get cell() {
    return Int32Array.from(this.read("cell"));
  }

  /** Likewise. It is its own cell, if it has nowhere to go. */
  get next() {
    return Int32Array.from(this.read("next"));
  }

  /** Toward `next`: 0 to 1. */
  get progress() {
    return this.read("progress");
  }

  /** Whether it may step in the next tick. */
  get ready() {
    return Array.from(this.read("ready"), Boolean);
  }

  /** 0xRRGGBB, or -1 for none. */
  get colour() {
    return Int32Array.from(this.read("colour"));
  }
}
