// Cells, doors, links, rooms, exits, labels and plans, which can be wound forward and back to any tick.

/** @typedef {[x: number, y: number, z: number]} Cell */
/** @typedef {[x0: number, y0: number, x1: number, y1: number, z: number]} Area */
/** @typedef {{ symbol: number, name: string, colour: string, marks: import("viewer/shapes.js").Shape }} Ground */
/**
 * @typedef {object} MapLayout
 * @property {number} width
 * @property {number} height
 * @property {number} levels
 * @property {number} across How many levels lie side by side in one row.
 * @property {number} gap
 * @property {Area[]} indoor
 * @property {Ground[]} grounds
 */
/** @typedef {{ id: string, room: string, name: string, area: Area, solid: boolean }} Prop */
/** @typedef {{ from: Cell, to: Cell, oneWay: boolean, state: "open" | "closed" }} Link */
/**
 * @typedef {object} Label
 * @property {string} name
 * @property {string} role
 * @property {boolean} player
 * @property {number} angleOffset
 * @property {boolean} flies
 * @property {string} layer Empty if the trace has no classes, and then there is no mass either.
 * @property {number} mass
 */
/** @typedef {{ post: Cell | null, waiting: string[] }} Plans What an NPC does after its present order. */
/** @typedef {[tick: number, kind: string, key: string | number, value: unknown]} Change */

export const WALL = "#";

/** @type {(cell: Cell) => Area} */
export const areaOf = ([x, y, z]) => [x, y, x, y, z];

/** @type {(outer: Area, inner: Area) => boolean} */
export const holds = ([x0, y0, x1, y1, z], inner) =>
  x0 <= inner[0] && y0 <= inner[1] && x1 >= inner[2] && y1 >= inner[3] && z === inner[4];

export class Scenery {
  /** @type {Map<unknown, { at: Cell, state: string }>} */
  door = new Map();
  /** @type {Map<unknown, Link>} */
  link = new Map();
  /** @type {Map<unknown, { name: string, area: Area }>} */
  room = new Map();
  /** @type {Map<unknown, Prop>} */
  prop = new Map();
  /** @type {Map<unknown, Cell[]>} */
  exits = new Map();
  /** @type {Map<unknown, Label>} */
  label = new Map();
  /** @type {Map<unknown, Plans>} */
  plans = new Map();
  /** It rises whenever the static layer of the map must be drawn again. */
  version = 0;
  /** @type {Change[]} */
  #changes = [];
  /** @type {(() => void)[]} An undo function for each change that has been applied. */
  #undos = [];

  /**
   * @param {MapLayout} map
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

  /** @param {number} tick Drops the history before this tick. */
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

  /** @param {Cell} cell */
  isWall(cell) {
    return String.fromCharCode(this.cells[this.indexOf(cell)]) === WALL;
  }

  /**
   * Applies a change, and returns a function that undoes it.
   * @param {Change} change
   */
  #make([, kind, key, value]) {
    if (kind === "start") {
      const { cells, door, link, room, prop, exits, label, plans } = this;
      const [old, empty] = [
        { cells, door, link, room, prop, exits, label, plans },
        new Scenery(this.map, /** @type {Uint8Array} */ (value).slice()),
      ];
      Object.assign(this, empty, { version: this.version + 1 });
      return () => Object.assign(this, old, { version: this.version + 1 });
    }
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
    const items = /** @type {Map<unknown, unknown>} */ (
      this[/** @type {"door" | "link" | "room" | "prop" | "exits" | "label" | "plans"} */ (kind)]
    );
    /** @param {unknown} item */
    const put = (item) => {
      const { size } = items;
      if (item) items.set(key, item);
      else items.delete(key);
      if (kind === "room" || kind === "prop" || (kind === "door" && items.size !== size)) this.version += 1;
    };
    const old = items.get(key);
    put(value);
    return () => put(old);
  }
}
