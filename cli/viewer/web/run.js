// A recorded run: its frames by tick, its scenery and its events.
import { Scenery } from "viewer/scenery.js";
import { countWhile } from "viewer/sheet.js";

/** @typedef {import("viewer/part.js").Part} Part */
/** @typedef {{ kind: import("viewer/part.js").Kind, id: number }} Agent */
/** @typedef {{ tick: number, moving: number, part: Part, index: number }} Frame */
/** @typedef {ReturnType<Part["readSheets"]>} Sheets */

/** Values that stay unpacked: 128 MB. */
const MOST_VALUES = 32e6;

/** @param {Sheets} sheets */
const sizeOf = ({ npc, bug }) =>
  [npc, bug].reduce((sum, sheet) => sum + sheet.agents * sheet.frames * sheet.columns.length, 1000);

export class Run {
  /** @type {Frame[]} */
  frames = [];
  /** @type {import("viewer/part.js").Happening[]} Recoveries, refusals and speech, by tick. */
  notable = [];
  eventsLeftOut = 0;
  /** It has one agent in so many. */
  share = 1;
  /** @type {Part[]} */
  #parts = [];
  /** @type {Map<Part, Sheets>} The one that was unpacked longest ago comes first. */
  #unpacked = new Map();
  #unpackedValues = 0;
  #columns;

  /** @param {Part} first */
  constructor(first) {
    const { opening } = first.notes;
    if (!opening) throw new Error("the run has no beginning");
    this.#columns = opening.columns;
    this.scenery = new Scenery(opening.map, first.cells);
    this.add(first);
  }

  get first() {
    return this.frames[0].tick;
  }

  get last() {
    return this.frames[this.frames.length - 1].tick;
  }

  /** @param {number} time */
  covers(time) {
    return time >= this.first && time < this.last + 1;
  }

  /** @param {Part} part */
  add(part) {
    const { ticks, moving, changes, eventsLeftOut, opening, share } = part.notes;
    // A live run opens again whenever a viewer joins.
    if (opening && this.frames.length > 0) this.scenery.add([[ticks[0], "opening", 0, part.cells]]);
    this.share = share;
    ticks.forEach((tick, index) => this.frames.push({ tick, moving: moving[index], part, index }));
    for (const happening of part.notable) this.notable.push(happening);
    this.scenery.add(changes);
    this.eventsLeftOut += eventsLeftOut;
    this.#parts.push(part);
  }

  /** @param {number} tick What lies before it may go. */
  forget(tick) {
    const { part, index } = this.frames[this.indexAt(tick)];
    this.frames.splice(0, this.indexAt(tick) - index);
    for (const old of this.#parts.splice(0, this.#parts.indexOf(part))) this.#release(old);
    this.notable.splice(0, this.notableUpTo(this.first - 1));
    this.scenery.seek(this.first);
    this.scenery.forget(this.first);
  }

  /** @param {number} time Gives the last frame that is no later, or else the first. */
  indexAt(time) {
    return Math.max(0, countWhile(this.frames.length, (i) => this.frames[i].tick <= time) - 1);
  }

  /** @param {number} time */
  frameAt(time) {
    return this.frames[this.indexAt(time)];
  }

  /** @param {number} tick How many notable events there are by then. */
  notableUpTo(tick) {
    return countWhile(this.notable.length, (i) => this.notable[i].tick <= tick);
  }

  /** @param {Frame} frame */
  sheetsOf({ part }) {
    let sheets = this.#unpacked.get(part);
    if (!sheets) {
      for (const old of this.#unpacked.keys()) {
        if (this.#unpackedValues > MOST_VALUES) this.#release(old);
      }
      sheets = part.readSheets(this.#columns);
      this.#unpacked.set(part, sheets);
      this.#unpackedValues += sizeOf(sheets);
    }
    return sheets;
  }

  /**
   * Where an agent's state is, if it is in the world in that frame.
   * @param {Agent} agent
   * @param {Frame} frame
   */
  find({ kind, id }, frame) {
    const sheet = this.sheetsOf(frame)[kind];
    const slot = sheet.find(id, frame.index);
    return slot < 0 ? null : { sheet, slot };
  }

  /**
   * @param {Agent} agent
   * @param {number} after Only from the parts that start after this tick.
   */
  eventsOf(agent, after) {
    return this.#parts.flatMap((part) => (part.notes.ticks[0] > after ? part.eventsOf(agent) : []));
  }

  /** @param {Part} part */
  #release(part) {
    const sheets = this.#unpacked.get(part);
    this.#unpackedValues -= sheets ? sizeOf(sheets) : 0;
    this.#unpacked.delete(part);
  }
}
