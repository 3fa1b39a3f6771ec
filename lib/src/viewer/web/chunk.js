// Decodes a chunk: a few frames of a run, in the format that viewer/chunk_writer.hpp describes.
import { NumberReader, AgentTable } from "viewer/table.js";

/** @typedef {"npc" | "bug"} Kind */
/** @typedef {Record<Kind, import("viewer/table.js").Column[]>} Columns */
/** @typedef {{ tick: number, type: string, fields: Record<string, unknown> }} RunEvent */
/**
 * @typedef {object} Header
 * @property {{ map: import("viewer/scenery.js").MapLayout, columns: Columns }} [start]
 * @property {number[]} ticks
 * @property {number[]} moving How many NPCs move, in each frame.
 * @property {import("viewer/scenery.js").Change[]} changes
 * @property {number[]} newBugs The ids of those that appear in these frames.
 * @property {number} agentStride
 * @property {number} eventsLeftOut
 */

const CORNER_UNIT = 1 / 64;

/** @param {RunEvent} event A command that an agent got is listed like an event. */
export const isCommand = ({ type }) => type === "command";

/** @param {string} line */
function eventOf(line) {
  const gap = line.indexOf(" ");
  const { type, ...fields } = JSON.parse(line.slice(gap));
  return /** @type {RunEvent} */ ({ tick: Number(line.slice(0, gap)), type, fields });
}

export class Chunk {
  #events;
  #numbers;

  /** @param {string} base64 */
  static async unpack(base64) {
    const text = atob(base64);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) packed[i] = text.charCodeAt(i);
    const plain = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Chunk(await new Response(plain).arrayBuffer());
  }

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    let end = 0;
    const section = () => {
      const length = new DataView(buffer).getUint32(end, true);
      end += 4 + length;
      return new Uint8Array(buffer, end - length, length);
    };
    const text = () => new TextDecoder().decode(section());
    /** @type {Header} */
    this.header = JSON.parse(text());
    this.cells = section();
    this.notable = text().split("\n").slice(0, -1).map(eventOf);
    this.#events = text();
    this.#numbers = section();
  }

  /**
   * Unpacks the agents' state, which takes a few milliseconds and a few megabytes.
   * @param {Columns} columns
   */
  readTables(columns) {
    const numbers = new NumberReader(this.#numbers);
    const corners = new Float32Array(3 * numbers.next());
    for (let i = 0; i < corners.length; ++i) {
      corners[i] = (i < 3 ? 0 : corners[i - 3]) + numbers.next() * (i % 3 === 2 ? 1 : CORNER_UNIT);
    }
    const npc = new AgentTable(numbers, columns.npc, this.header.ticks);
    return { corners, npc, bug: new AgentTable(numbers, columns.bug, this.header.ticks) };
  }

  /**
   * Only the lines that mention the agent are parsed.
   * @param {import("viewer/run.js").Agent} agent
   */
  eventsOf({ kind, id }) {
    const keys = kind === "npc" ? ["npc", "other"] : ["bug"];
    const found = this.notable.filter(({ fields }) => keys.some((key) => fields[key] === id));
    for (const { index } of this.#events.matchAll(new RegExp(`"(?:${keys.join("|")})":${id}[,}]`, "g"))) {
      const lineStart = this.#events.lastIndexOf("\n", index) + 1;
      found.push(eventOf(this.#events.slice(lineStart, this.#events.indexOf("\n", index))));
    }
    // A tick's commands act before anything else happens in it.
    return found.sort((a, b) => a.tick - b.tick || Number(isCommand(b)) - Number(isCommand(a)));
  }
}
