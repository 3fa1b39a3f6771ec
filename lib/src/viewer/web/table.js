// The state of agents over the frames of one chunk, unpacked from what viewer/agent_table.cpp writes.

/** One cell, in the fixed-point units of the state. */
export const CELL = 65536;

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {"integer" | "real" | "flag" | "choice" | "colour" | "hidden"} kind
 * @property {number} scale
 * @property {string[]} choices
 * @property {number} predictor For a position, the column of the velocity that it is stored relative to; else -1.
 */

export class NumberReader {
  #at = 0;
  #zeros = 0;
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  next() {
    if (this.#zeros > 0) {
      this.#zeros -= 1;
      return 0;
    }
    const zigzag = this.#varint();
    if (zigzag === 0) this.#zeros = this.#varint();
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  #varint() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.#at++];
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value;
    }
  }
}

/** An agent's values in a frame are at the slot `agent * frames + frame` of each column. */
export class AgentTable {
  /**
   * @param {NumberReader} numbers
   * @param {Column[]} columns
   * @param {number[]} ticks
   */
  constructor(numbers, columns, ticks) {
    this.columns = columns;
    this.frames = ticks.length;
    this.agents = numbers.next();
    const read = columns.map(() => this.#readColumn(numbers));
    columns.forEach(
      ({ predictor }, i) => predictor >= 0 && this.#addPrediction(read[i], read[predictor], ticks),
    );
    /** @type {Record<string, Int32Array>} */
    this.values = Object.fromEntries(columns.map(({ name }, i) => [name, read[i]]));
  }

  /**
   * The slot of an agent in a frame, or -1 if it is not in the world then.
   * @param {number} id
   * @param {number} frame
   */
  find(id, frame) {
    const { id: ids, present } = this.values;
    const agent = countWhile(this.agents, (i) => ids[i * this.frames] < id);
    const slot = agent * this.frames + frame;
    return ids[slot] === id && present[slot] ? slot : -1;
  }

  /** @param {string} name */
  choicesOf(name) {
    return this.columns.find((column) => column.name === name)?.choices ?? [];
  }

  /** @param {NumberReader} numbers */
  #readColumn(numbers) {
    const values = new Int32Array(this.agents * this.frames);
    for (let start = 0; start < values.length; start += this.frames) {
      let value = start > 0 ? values[start - this.frames] : 0;
      for (let slot = start; slot < start + this.frames; ++slot)
        values[slot] = value = (value + numbers.next()) | 0;
    }
    return values;
  }

  /**
   * @param {Int32Array} values
   * @param {Int32Array} velocities
   * @param {number[]} ticks
   */
  #addPrediction(values, velocities, ticks) {
    for (let start = 0; start < values.length; start += this.frames) {
      for (let frame = 1, moved = 0; frame < this.frames; ++frame) {
        moved = (moved + Math.imul(velocities[start + frame], ticks[frame] - ticks[frame - 1])) | 0;
        values[start + frame] += moved;
      }
    }
  }
}

/**
 * A binary search for the number of leading indices that pass. No index after a failing one may pass.
 * @param {number} length
 * @param {(index: number) => boolean} passes
 */
export function countWhile(length, passes) {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
