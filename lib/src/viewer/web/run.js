// A recorded run: its frames by tick, its scenery and its events.
import { Scenery } from "viewer/scenery.js";
import { countWhile } from "viewer/table.js";

/** @typedef {import("viewer/chunk.js").Chunk} Chunk */
/** @typedef {{ kind: import("viewer/chunk.js").Kind, id: number }} Agent */
/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {number} moving
 * @property {Chunk} chunk
 * @property {number} index Its place in the chunk.
 * @property {boolean} [isBeforeGap] A live page knows nothing of the ticks from here to the next frame.
 */
/** @typedef {ReturnType<Chunk["readTables"]>} Tables */

/** The size of the cache of unpacked agent tables, in values. It comes to 128 MB. */
const MOST_VALUES = 32e6;

/** @param {Tables} tables */
const sizeOf = ({ npc, bug }) =>
  [npc, bug].reduce((sum, table) => sum + table.agents * table.frames * table.columns.length, 1000);

export class Run {
  /** @type {Frame[]} */
  frames = [];
  /** @type {import("viewer/chunk.js").RunEvent[]} Recoveries, refusals, jumps and speech, by tick. */
  notable = [];
  /** @type {Set<number>} The ids of all bugs that are ever in the run. */
  bugs = new Set();
  /** @type {Map<string, { id: number, name: string, role: string }>} */
  #npcs = new Map();
  /** @type {Set<string>} The shapes that few runs have, and that this one has at some time. */
  rareShapes = new Set();
  eventsLeftOut = 0;
  /** The run has one agent in this many. */
  agentStride = 1;
  /** @type {Chunk[]} */
  #chunks = [];
  /** @type {Map<Chunk, Tables>} The one that was unpacked longest ago comes first. */
  #unpacked = new Map();
  #unpackedValues = 0;
  #columns;

  /** @param {Chunk} first */
  constructor(first) {
    const { start } = first.header;
    if (!start) throw new Error("the run has no beginning");
    this.#columns = start.columns;
    this.scenery = new Scenery(start.map, first.cells);
    this.add(first);
  }

  get first() {
    return this.frames[0].tick;
  }

  get last() {
    return this.frames[this.frames.length - 1].tick;
  }

  /** All NPCs that are ever in the run, once for each role that they have. */
  get npcs() {
    return [...this.#npcs.values()];
  }

  /** @param {Agent} agent Whether it is ever in the run. */
  has({ kind, id }) {
    return kind === "bug" ? this.bugs.has(id) : this.npcs.some((npc) => npc.id === id);
  }

  /** @param {number} time */
  covers(time) {
    const { tick, isBeforeGap } = this.frameAt(time);
    return time >= this.first && time < (isBeforeGap ? tick : this.last) + 1;
  }

  /** @param {Chunk} chunk */
  add(chunk) {
    const { ticks, moving, changes, eventsLeftOut, start, agentStride, newBugs } = chunk.header;
    // A live stream starts again, with the whole map, whenever a viewer joins.
    if (start && this.frames.length > 0) {
      this.scenery.add([[ticks[0], "start", 0, chunk.cells]]);
      this.frameAt(this.last).isBeforeGap = ticks[0] > this.last + 1;
    }
    for (const id of newBugs) this.bugs.add(id);
    for (const [, , id, label] of changes.filter(([, kind]) => kind === "label")) {
      const { name, role, flies } = /** @type {import("viewer/scenery.js").Label} */ (label);
      if (flies) this.rareShapes.add("flier");
      this.#npcs.set(JSON.stringify([id, name, role]), { id: Number(id), name, role });
    }
    for (const [, , , link] of changes.filter(([, kind, , value]) => kind === "link" && value)) {
      this.rareShapes.add("open link").add("closed link");
      if (/** @type {import("viewer/scenery.js").Link} */ (link).oneWay)
        this.rareShapes.add("end of a one-way link");
    }
    this.agentStride = agentStride;
    ticks.forEach((tick, index) => this.frames.push({ tick, moving: moving[index], chunk, index }));
    for (const event of chunk.notable) this.notable.push(event);
    this.scenery.add(changes);
    this.eventsLeftOut += eventsLeftOut;
    this.#chunks.push(chunk);
  }

  /**
   * Drops the chunks that end before a tick, but for the one that is on show.
   * @param {number} tick
   * @param {number} shownTime
   */
  forget(tick, shownTime) {
    const shown = this.frameAt(shownTime).chunk;
    const old = new Set(
      this.#chunks.filter((chunk) => chunk !== shown && Number(chunk.header.ticks.at(-1)) < tick),
    );
    if (old.size === 0) return;
    for (const chunk of old) this.#release(chunk);
    this.#chunks = this.#chunks.filter((chunk) => !old.has(chunk));
    this.frames.forEach((frame, i) => (frame.isBeforeGap ||= old.has(this.frames[i + 1]?.chunk)));
    this.frames = this.frames.filter(({ chunk }) => !old.has(chunk));
    this.notable = this.#chunks.flatMap((chunk) => chunk.notable);
    this.scenery.seek(shownTime);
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

  /** @param {number} tick Gives the number of notable events up to and in this tick. */
  notableUpTo(tick) {
    return countWhile(this.notable.length, (i) => this.notable[i].tick <= tick);
  }

  /** @param {Frame} frame */
  tablesOf({ chunk }) {
    let tables = this.#unpacked.get(chunk);
    if (!tables) {
      for (const old of this.#unpacked.keys()) {
        if (this.#unpackedValues > MOST_VALUES) this.#release(old);
      }
      tables = chunk.readTables(this.#columns);
      this.#unpacked.set(chunk, tables);
      this.#unpackedValues += sizeOf(tables);
    }
    return tables;
  }

  /**
   * Finds an agent's table and slot in a frame. Gives null if it is not in the world then.
   * @param {Agent} agent
   * @param {Frame} frame
   */
  find({ kind, id }, frame) {
    const table = this.tablesOf(frame)[kind];
    const slot = table.find(id, frame.index);
    return slot < 0 ? null : { table, slot };
  }

  /**
   * @param {Agent} agent
   * @param {number} after Only from the chunks that start after this tick.
   */
  eventsOf(agent, after) {
    return this.#chunks.flatMap((chunk) => (chunk.header.ticks[0] > after ? chunk.eventsOf(agent) : []));
  }

  /** @param {Chunk} chunk */
  #release(chunk) {
    const tables = this.#unpacked.get(chunk);
    this.#unpackedValues -= tables ? sizeOf(tables) : 0;
    this.#unpacked.delete(chunk);
  }
}
