// The sentences of a live page: what an order is about, how it ended, and what could be typed next.
import { areaOf, holds } from "viewer/scenery.js";

/** @typedef {import("viewer/scenery.js").Scenery} Scenery */
/** @typedef {{ name: string, zone: string }} Match One of several props that fit a target. */

/** @type {Record<string, string | undefined>} */
const ZONES = {
  nw: "northwest",
  n: "north",
  ne: "northeast",
  w: "west",
  center: "middle",
  e: "east",
  sw: "southwest",
  s: "south",
  se: "southeast",
};

/** @type {Record<string, string | undefined>} */
const REASONS = {
  unreachable: "there is no way there",
  stuck: "it is stuck",
  prop_removed: "that is gone",
  status_change: "its status changed",
};

/** @param {Match} match */
export const matchText = ({ name, zone }) => `${name} (${ZONES[zone]})`;

/**
 * An NPC that is sent to a solid cell stops beside it, so such a cell is named for what is on it.
 * @param {Scenery} scenery
 * @param {import("viewer/scenery.js").Cell} cell
 */
export function cellText(scenery, cell) {
  const prop = [...scenery.prop.values()].find(({ solid, area }) => solid && holds(area, areaOf(cell)));
  return `${scenery.isWall(cell) ? `the ${prop?.name ?? "wall"} at ` : ""}${cell[0]}, ${cell[1]}`;
}

/**
 * Where a `bot_navigate` event sends its NPC.
 * @param {Scenery} scenery
 * @param {Record<string, unknown>} event
 * @param {Match} [chosen] The prop, if the user picked it from several.
 */
export function destinationOf(scenery, event, chosen) {
  const { room_id: room, prop_id: id, prop_name: name, matches } = event;
  const roomName = scenery.room.get(room)?.name ?? room;
  const match = Array.isArray(matches) ? matches[0] : chosen;
  if (match) return matchText(match) + (match.name.includes(" in ") ? "" : ` in the ${roomName}`);
  const isProp = [...scenery.prop.values()].some((prop) => prop.id === `${room}/${id}`);
  return isProp ? `the ${name}` : `the ${ZONES[String(id)] ?? id} of the ${roomName}`;
}

/**
 * @param {string} who
 * @param {string} where
 * @param {Pick<import("viewer/server.js").Outcome, "outcome" | "reason">} ended
 */
export function outcomeText(who, where, { outcome, reason }) {
  if (outcome === "arrived") return `${who} arrived at ${where}.`;
  const why = REASONS[reason] ? `: ${REASONS[reason]}` : "";
  if (outcome === "gave_up") return `${who} gave up going to ${where}${why}.`;
  const what = { replaced: "got another order", removed: "left the world" }[outcome] ?? "was stopped";
  return `${who} ${what} before reaching ${where}${why}.`;
}

/**
 * The number that picks each match. It is the one in its name, as in `desk-2`, if those tell them apart.
 * @param {Match[]} matches
 * @returns {Map<number, Match>} In rising order.
 */
export function numbered(matches) {
  const own = matches.map(({ name }) => Number(/-(\d+)(?: in .*)?$/.exec(name)?.[1]));
  const areDistinct = new Set(own.filter((number) => number > 0)).size === matches.length;
  /** @type {[number, Match][]} */
  const entries = matches.map((match, i) => [areDistinct ? own[i] : i + 1, match]);
  return new Map(entries.sort(([a], [b]) => a - b));
}

/**
 * An order that names one thing, in the NPC's own room if that has any props.
 * @param {Scenery} scenery It must have a room.
 * @param {string} room The id of the NPC's room. Empty if it is in none.
 */
export function exampleOrder(scenery, room) {
  const props = [...scenery.prop.values()];
  const near = props.filter((one) => one.room === room);
  /** @param {import("viewer/scenery.js").Prop} one */
  const isUnique = (one) => !props.some((other) => other !== one && other.id === one.id);
  const prop = near.slice(0, 10).find(isUnique) ?? near[0] ?? props[0];
  const roomName = scenery.room.get(prop?.room ?? (room || [...scenery.room.keys()][0]))?.name;
  if (!prop) return `go to the middle of the ${roomName}`.toLowerCase();
  const which = isUnique(prop) ? "" : "nearest ";
  return `go to the ${which}${prop.name}${prop.room === room ? "" : ` in the ${roomName}`}`.toLowerCase();
}
