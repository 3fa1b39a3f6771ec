// Cells, doors, rooms, exits and labels, wound forward and back to any tick.

/** @typedef {[x: number, y: number, z: number]} Cell */
/** @typedef {[x0: number, y0: number, x1: number, y1: number, z: number]} Area */
/** @typedef {{ symbol: number, name: string, ink: string, marks: number[][][] }} Ground */
/**
 * @typedef {object} MapNotes
 * @property {number} width
 * @property {number} height
 * @property {number} levels
 * @property {number} across Levels lie side by side, so many to a row.
 * @property {number} gap
 * @property {Area[]} indoor
 * @property {Ground[]} grounds
 */
/** @typedef {{ name: string, area: Area, props: { name: string, area: Area, solid: boolean }[] }} Room */
/** @typedef {{ name: string, role: string, player: boolean, angleOffset: number }} Label */
/** @typedef {[tick: number, kind: "cells" | "door" | "room" | "exits" | "label", key: string | number, value: unknown]} Change */

export class Scenery {
  /** @type {Map<unknown, { at: Cell, state: string }>} */
  door = new Map();
  /** @type {Map<unknown, Room>} */
  room = new Map();
  /** @type {Map<unknown, Cell[]>} */
  exits = new Map();
  /** @type {Map<unknown, Label>} */
  label = new Map();
  /** It rises whenever the map would be drawn otherwise. */
  version = 0;
  /** @type {Change[]} */
  #changes = [];
  /** @type {(() => void)[]} One for each change that has been made. */
  #undos = [];

  /**
   * @param {MapNotes} map
   * @param {Uint8Array} cells
   */
  constructor(map, cells) {
    this.map = map;
    this.cells = cells;
  }

  /** @param {Change[]} changes */
  add(changes) {
    for (const change of changes) this.#changes.push(change);
  }

  /** @param {number} tick */
  seek(tick) {
    const [changes, undos] = [this.#changes, this.#undos];
    while (undos.length > 0 && changes[undos.length - 1][0] > tick) undos.pop()?.();
    while (undos.length < changes.length && changes[undos.length][0] <= tick) {
      undos.push(this.#make(changes[undos.length]));
    }
  }

  /** @param {number} tick There is no going back before it. */
  forget(tick) {
    const kept = this.#changes.findIndex((change, i) => change[0] > tick || i >= this.#undos.length);
    const count = kept < 0 ? this.#changes.length : kept;
    this.#changes.splice(0, count);
    this.#undos.splice(0, count);
  }

  /** @param {Cell} cell */
  indexOf([x, y, z]) {
    return (z * this.map.height + y) * this.map.width + x;
  }

  /** @param {string} name Any NPC that ever has it. */
  idOf(name) {
    /** @param {unknown} label */
    const matches = (label) => /** @type {Label} */ (label).name.toLowerCase() === name.toLowerCase();
    const present = [...this.label].find(([, label]) => matches(label));
    return Number(
      present?.[0] ?? this.#changes.find(([, kind, , value]) => kind === "label" && matches(value))?.[2],
    );
  }

  /**
   * Returns what undoes it.
   * @param {Change} change
   */
  #make([, kind, key, value]) {
    if (kind === "cells") {
      const [count, symbol] = /** @type {number[]} */ (value);
      const old = this.cells.slice(Number(key), Number(key) + count);
      this.cells.fill(symbol, Number(key), Number(key) + count);
      this.version += 1;
      return () => {
        this.cells.set(old, Number(key));
        this.version += 1;
      };
    }
    const items = /** @type {Map<unknown, unknown>} */ (this[kind]);
    /** @param {unknown} item */
    const put = (item) => {
      if (item) items.set(key, item);
      else items.delete(key);
      if (kind === "room") this.version += 1;
    };
    const old = items.get(key);
    put(value);
    return () => put(old);
  }
}
