// From a C struct to an object.
import { memory, textAt, wordAt } from "./engine.js";
import { CHOICES, RECORDS } from "./layouts.js";

/** @import { Layout, Type } from "./shapes.js" */

const BY_KIND = new Map(RECORDS.map((layout) => [layout.kind, layout]));

/** @param {number} at */
export const layoutAt = (at) => /** @type {Layout} */ (BY_KIND.get(memory().getUint16(at, true)));

/**
 * An absent member gets no key.
 * @param {number} at
 * @param {Record<string, unknown>} record
 * @returns {any}
 */
export function readRecord(at, record = {}) {
  for (const slot of layoutAt(at).slots) {
    if (!slot.optional || (slot.flag ? memory().getUint8(at + slot.flag) : wordAt(at + slot.at))) {
      record[slot.key] = read(slot.type, at + slot.at);
    }
  }
  return record;
}

/**
 * @param {Type} type
 * @param {number} at
 * @returns {unknown}
 */
function read(type, at) {
  const view = memory();
  switch (type.shape) {
    case "bool":
      return view.getUint8(at) !== 0;
    case "char":
      return String.fromCharCode(view.getUint8(at));
    case "int32":
    case "id":
      return view.getInt32(at, true);
    case "int64":
      return Number(view.getBigInt64(at, true));
    case "double":
      return view.getFloat64(at, true);
    case "choice":
      return CHOICES[String(type.name)][wordAt(at)];
    case "text":
      return textAt(wordAt(at));
    case "cell":
    case "area":
      return Array.from({ length: type.size / 4 }, (_, i) => view.getInt32(at + 4 * i, true));
    case "point":
      return [view.getFloat64(at, true), view.getFloat64(at + 8, true), view.getInt32(at + 16, true)];
    case "duration": {
      const count = Number(view.getBigInt64(at, true));
      return view.getUint8(at + 8) ? { seconds: count / 1e6 } : count;
    }
    case "list":
    case "array": {
      const item = /** @type {Type} */ (type.item);
      const first = type.length ? at : wordAt(at);
      return Array.from({ length: type.length ?? wordAt(at + 4) }, (_, i) => read(item, first + i * item.size));
    }
    case "record":
      return readRecord(at);
    default:
      throw new Error(`no output has the shape ${type.shape}`);
  }
}
