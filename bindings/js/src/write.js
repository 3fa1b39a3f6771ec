// From an object, which may hold anything, to its C struct.
import { heap, memory } from "./engine.js";
import { CHOICES, LAYOUT, RECORDS } from "./layouts.js";

/** @import { Scratch } from "./engine.js" */
/** @import { Layout, Type } from "./shapes.js" */

const BY_NAME = new Map(RECORDS.map((layout) => [layout.name, layout]));

/** @param {(layout: Layout) => unknown} belongs */
const byWord = (belongs) => new Map(RECORDS.filter(belongs).map((layout) => [layout.word, layout]));

/** The key that says which record of a family an object is, and the records by their words. */
const FAMILIES = {
  command: { tag: "do", layouts: byWord((layout) => layout.group === "command") },
  order: { tag: "do", layouts: byWord((layout) => layout.isOrder) },
  query: { tag: "ask", layouts: byWord((layout) => layout.group === "query") },
};

/**
 * @param {string} subject
 * @param {string} wanted
 * @param {unknown} given
 * @returns {never}
 */
function refuse(subject, wanted, given) {
  throw new TypeError(`${subject} must be ${wanted}, not ${shown(given, 2).slice(0, 60)}`);
}

/**
 * As it would be typed, which JSON is not for NaN or a bigint.
 * @param {unknown} value
 * @param {number} depth
 * @returns {string}
 */
function shown(value, depth) {
  if (typeof value !== "object" || !value) {
    return typeof value === "string"
      ? JSON.stringify(value)
      : `${String(value)}${typeof value === "bigint" ? "n" : ""}`;
  }
  const isArray = Array.isArray(value);
  const entries = depth === 0 ? [] : Object.entries(value).slice(0, 9);
  const parts = entries.map(([key, part]) => `${isArray ? "" : `${key}: `}${shown(part, depth - 1)}`).join(", ");
  return isArray ? `[${parts}]` : `{${parts}}`;
}

/**
 * @param {unknown} value
 * @param {string} subject
 */
export function real(value, subject) {
  return typeof value === "number" ? value : refuse(subject, "a number", value);
}

/**
 * @param {unknown} value
 * @param {string} subject
 */
export function whole(value, subject, least = -(2 ** 31), most = 2 ** 31 - 1) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    refuse(subject, `a whole number from ${least} to ${most}`, value);
  }
  return value;
}

/**
 * @param {unknown} value
 * @param {string} subject
 */
export const long = (value, subject) => BigInt(whole(value, subject, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));

/**
 * @param {any} value
 * @returns {unknown[] | undefined}
 */
function itemsOf(value) {
  return typeof value === "object" && value && (Symbol.iterator in value || "length" in value)
    ? Array.from(value)
    : undefined;
}

/**
 * @param {unknown} value
 * @param {string} subject
 * @param {number} fewest One more may follow, and is the level.
 */
function coordinates(value, subject, fewest) {
  const parts = itemsOf(value);
  if (!parts || parts.length < fewest || parts.length > fewest + 1) {
    refuse(subject, `${fewest === 2 ? "[x, y]" : "[x0, y0, x1, y1]"}, with or without a level`, value);
  }
  return parts;
}

/**
 * @param {number} at
 * @param {number} word
 */
const putWord = (at, word) => memory().setUint32(at, word, true);

export class Writer {
  #scratch;

  /** @param {Scratch} scratch */
  constructor(scratch) {
    this.#scratch = scratch;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {string} subject
   */
  record(name, value, subject) {
    const layout = /** @type {Layout} */ (BY_NAME.get(name));
    const at = this.#scratch.zeros(layout.size);
    this.#members(layout, value, at, subject, []);
    return at;
  }

  /**
   * @param {keyof FAMILIES} family
   * @param {any} value
   */
  tagged(family, value) {
    const { tag, layouts } = FAMILIES[family];
    const layout =
      layouts.get(value?.[tag]) ??
      refuse(`the ${family}'s \`${tag}\``, `one of ${[...layouts.keys()].join(", ")}`, value?.[tag]);
    const at = this.#scratch.zeros(layout.size);
    this.#members(layout, value, at, layout.word, family === "order" ? [tag, "npc"] : [tag]);
    return at;
  }

  /**
   * @param {Layout} layout
   * @param {any} value
   * @param {number} at
   * @param {string} subject
   * @param {string[]} excused Keys that may be there or not.
   */
  #members(layout, value, at, subject, excused) {
    if (typeof value !== "object" || !value || Array.isArray(value)) {
      refuse(subject, "an object", value);
    }
    for (const key of Object.keys(value)) {
      if (!excused.includes(key) && !layout.slots.some((slot) => slot.key === key)) {
        throw new TypeError(`${subject} has no \`${key}\`; it has ${layout.slots.map((slot) => slot.key).join(", ")}`);
      }
    }
    putWord(at, layout.kind + LAYOUT * 2 ** 16);
    for (const { key, type, flag, required, preset, at: offset } of layout.slots) {
      if (required && (value[key] ?? null) === null && !excused.includes(key)) {
        throw new TypeError(`${subject} needs \`${key}\``);
      }
      const member = value[key] ?? preset;
      if (member !== undefined) {
        this.#value(type, member, at + offset, `${subject}.${key}`);
        if (flag) {
          heap()[at + flag] = 1;
        }
      }
    }
  }

  /**
   * @param {Type} type
   * @param {any} value
   * @param {number} at
   * @param {string} subject
   */
  #value(type, value, at, subject) {
    switch (type.shape) {
      case "text":
        return putWord(at, this.#scratch.text(value, subject));
      case "npc_ref":
        return typeof value === "string"
          ? putWord(at + 4, this.#scratch.text(value, subject))
          : putWord(at, whole(value, subject, 0));
      case "list":
      case "array":
        return this.#items(type, value, at, subject);
      case "record":
        return this.#members(/** @type {Layout} */ (BY_NAME.get(String(type.name))), value, at, subject, []);
      case "variant":
        return putWord(at, this.tagged("order", value));
      default:
        return writePlain(type, value, at, subject);
    }
  }

  /**
   * One name or NPC stands for a list of one, as in a scenario.
   * @param {Type} type
   * @param {unknown} value
   * @param {number} at
   * @param {string} subject
   */
  #items(type, value, at, subject) {
    const item = /** @type {Type} */ (type.item);
    const items =
      itemsOf(value) ?? (["text", "npc_ref"].includes(item.shape) ? [value] : refuse(subject, "an array", value));
    let first = at;
    if (type.shape === "list") {
      first = this.#scratch.zeros(items.length * item.size);
      putWord(at, first);
      putWord(at + 4, items.length);
    } else if (items.length !== type.length) {
      refuse(subject, `${type.length} numbers`, value);
    }
    items.forEach((each, i) => this.#value(item, each, first + i * item.size, `${subject}[${i}]`));
  }
}

/**
 * A value that takes no memory but its own.
 * @param {Type} type
 * @param {any} value
 * @param {number} at
 * @param {string} subject
 */
function writePlain(type, value, at, subject) {
  const view = memory();
  switch (type.shape) {
    case "bool":
      return view.setUint8(at, typeof value === "boolean" ? Number(value) : refuse(subject, "true or false", value));
    case "char":
      return view.setUint8(
        at,
        typeof value === "string" && /^[ -~]$/.test(value)
          ? value.charCodeAt(0)
          : refuse(subject, "one ASCII character", value),
      );
    case "int32":
      return putWord(at, whole(value, subject));
    case "id":
      return putWord(at, whole(value, subject, 0));
    case "uint64":
      return view.setBigUint64(
        at,
        typeof value === "bigint" && BigInt.asUintN(64, value) === value
          ? value
          : BigInt(whole(value, subject, 0, Number.MAX_SAFE_INTEGER)),
        true,
      );
    case "double":
      return view.setFloat64(at, real(value, subject), true);
    case "choice": {
      const choices = CHOICES[String(type.name)];
      const index = choices.indexOf(value);
      return putWord(at, index >= 0 ? index : refuse(subject, `one of ${choices.join(", ")}`, value));
    }
    case "cell":
    case "area":
      return coordinates(value, subject, type.size / 4 - 1).forEach((part, i) =>
        putWord(at + 4 * i, whole(part, subject)),
      );
    case "point": {
      const [x, y, level = 0] = coordinates(value, subject, 2);
      view.setFloat64(at, real(x, subject), true);
      view.setFloat64(at + 8, real(y, subject), true);
      return putWord(at + 16, whole(level, subject));
    }
    case "duration": {
      const byClock = typeof value !== "number";
      if (byClock ? !Number.isFinite(value?.seconds) : !Number.isInteger(value)) {
        refuse(subject, "whole ticks, or { seconds }", value);
      }
      view.setBigInt64(at, long(byClock ? Math.round(value.seconds * 1e6) : value, subject), true);
      return view.setUint8(at + 8, Number(byClock));
    }
    default:
      throw new Error(`no input has the shape ${type.shape}`);
  }
}
