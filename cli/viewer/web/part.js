// A few frames of a run, as viewer/reel.hpp describes them.
import { NumberReader, Sheet } from "viewer/sheet.js";

/** @typedef {"npc" | "bug"} Kind */
/** @typedef {Record<Kind, import("viewer/sheet.js").Column[]>} Columns */
/** @typedef {{ tick: number, type: string, fields: Record<string, unknown> }} Happening */
/**
 * @typedef {object} Notes
 * @property {{ map: import("viewer/scenery.js").MapNotes, columns: Columns }} [opening]
 * @property {number[]} ticks
 * @property {number[]} moving How many NPCs move, in each frame.
 * @property {import("viewer/scenery.js").Change[]} changes
 * @property {number} share
 * @property {number} eventsLeftOut
 */

const CORNER_UNIT = 1 / 64;

/** @param {string} line */
function happeningOf(line) {
  const gap = line.indexOf(" ");
  const { type, ...fields } = JSON.parse(line.slice(gap));
  return /** @type {Happening} */ ({ tick: Number(line.slice(0, gap)), type, fields });
}

export class Part {
  #events;
  #numbers;

  /** @param {string} base64 */
  static async unpack(base64) {
    const text = atob(base64);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) packed[i] = text.charCodeAt(i);
    const plain = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Part(await new Response(plain).arrayBuffer());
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
    /** @type {Notes} */
    this.notes = JSON.parse(text());
    this.cells = section();
    this.notable = text().split("\n").slice(0, -1).map(happeningOf);
    this.#events = text();
    this.#numbers = section();
  }

  /**
   * It takes a few milliseconds and megabytes.
   * @param {Columns} columns
   */
  readSheets(columns) {
    const numbers = new NumberReader(this.#numbers);
    const corners = new Float32Array(3 * numbers.next());
    for (let i = 0; i < corners.length; ++i) {
      corners[i] = (i < 3 ? 0 : corners[i - 3]) + numbers.next() * (i % 3 === 2 ? 1 : CORNER_UNIT);
    }
    const npc = new Sheet(numbers, columns.npc, this.notes.ticks);
    return { corners, npc, bug: new Sheet(numbers, columns.bug, this.notes.ticks) };
  }

  /**
   * Only the lines that mention the agent are parsed.
   * @param {import("viewer/run.js").Agent} agent
   */
  eventsOf({ kind, id }) {
    const keys = kind === "npc" ? ["npc", "other"] : ["bug"];
    const found = this.notable.filter(({ fields }) => keys.some((key) => fields[key] === id));
    for (const { index } of this.#events.matchAll(new RegExp(`"(?:${keys.join("|")})":${id}[,}]`, "g"))) {
      const start = this.#events.lastIndexOf("\n", index) + 1;
      found.push(happeningOf(this.#events.slice(start, this.#events.indexOf("\n", index))));
    }
    return found.sort((a, b) => a.tick - b.tick);
  }
}
