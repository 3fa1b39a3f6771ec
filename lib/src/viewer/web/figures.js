// Agents as they are drawn: interpolated between two frames, with positions in cells.
import { STYLE } from "viewer/shapes.js";
import { CELL } from "viewer/table.js";
import { colourText } from "viewer/theme.js";

/** @typedef {import("viewer/run.js").Run} Run */
/** @typedef {import("viewer/run.js").Agent} Agent */
/** @typedef {import("viewer/scenery.js").Cell} Place */
/**
 * @typedef {object} Body
 * @property {Place} at
 * @property {number} radius
 * @property {number} angle Radians, counter-clockwise from east.
 * @property {string} mood One of `STYLE.moods`. A bug has none.
 * @property {number} activity The value of that column.
 * @property {string} [colour] A bug's own, as "#rrggbb".
 * @property {number} slot Where its values are in the agent table.
 */
/** @typedef {Agent & Body} Figure */

const HALF_TURN = 180000;
/** The events that move an NPC at a stroke. */
const JUMPS = ["teleported", "link_left", "displaced"];

/**
 * @param {import("viewer/chunk.js").Kind} kind
 * @param {Record<string, Int32Array>} values
 * @param {number} slot
 * @returns {Place}
 */
function placeOf(kind, values, slot) {
  if (kind === "npc")
    return [values["pos.x"][slot] / CELL, values["pos.y"][slot] / CELL, values["pos.z"][slot]];
  const [x, y, share] = [values["cell.x"][slot], values["cell.y"][slot], values.progress[slot] / CELL];
  return [
    x + (values["next.x"][slot] - x) * share,
    y + (values["next.y"][slot] - y) * share,
    values["cell.z"][slot],
  ];
}

/**
 * The NPCs that jumped later than tick `after`, and no later than tick `by`.
 * @param {Run} run
 * @param {number} after
 * @param {number} by
 */
function jumpers(run, after, by) {
  const between = run.notable.slice(run.notableUpTo(after), run.notableUpTo(by));
  return new Set(between.filter(({ type }) => JUMPS.includes(type)).map(({ fields }) => fields.npc));
}

/**
 * All agents at a time: bugs and then NPCs, each in id order.
 * @param {Run} run
 * @param {number} time In ticks.
 */
export function figuresAt(run, time) {
  const frame = run.frameAt(time);
  const next = time > frame.tick && !frame.isBeforeGap ? run.frames[run.indexAt(time) + 1] : undefined;
  const share = next ? (time - frame.tick) / (next.tick - frame.tick) : 0;
  const jumped = jumpers(run, frame.tick, next?.tick ?? frame.tick);
  /** @type {Figure[]} */
  const figures = [];
  for (const kind of /** @type {const} */ (["bug", "npc"])) {
    const table = run.tablesOf(frame)[kind];
    const { values } = table;
    for (let slot = frame.index; slot < values.id.length; slot += table.frames) {
      if (!values.present[slot]) continue;
      const id = values.id[slot];
      const at = placeOf(kind, values, slot);
      /** @type {Figure} */
      const figure = { kind, id, at, slot, radius: STYLE.bugRadius, angle: 0, mood: "", activity: 0 };
      const later = next && !(kind === "npc" && jumped.has(id)) ? run.find(figure, next) : null;
      const to = later ? placeOf(kind, later.table.values, later.slot) : at;
      if (to[2] === at[2])
        figure.at = [at[0] + (to[0] - at[0]) * share, at[1] + (to[1] - at[1]) * share, at[2]];
      if (kind === "npc") {
        const facing = values.facing[slot];
        const turn = later
          ? ((later.table.values.facing[later.slot] - facing + 3 * HALF_TURN) % (2 * HALF_TURN)) - HALF_TURN
          : 0;
        const offset = run.scenery.label.get(id)?.angleOffset ?? 0;
        figure.angle = ((facing + turn * share - offset) * Math.PI) / HALF_TURN;
        figure.radius = values.radius[slot] / CELL;
        figure.mood = STYLE.moods[values.mood[slot]];
        figure.activity = values.activity[slot];
      } else if (values.colour?.[slot]) {
        figure.colour = colourText(values.colour[slot]);
      }
      figures.push(figure);
    }
  }
  return figures;
}

/**
 * Where each figure has been, newest first, back to its last jump.
 * @param {Run} run
 * @param {Figure[]} figures
 * @param {number} time
 * @param {{ ticks: number, points: number }} length
 */
export function trailsOf(run, figures, time, { ticks, points }) {
  const trails = figures.map(({ at }) => [at]);
  const spacing = Math.max(1, Math.round(ticks / points));
  // The points are taken at multiples of `spacing`, so that they do not slide as the time moves on.
  for (
    let i = 0, tick = time - (time % spacing), after = time;
    i < points && tick >= run.first;
    ++i, tick -= spacing
  ) {
    const frame = run.frameAt(tick);
    if (frame.isBeforeGap && frame !== run.frameAt(time)) break;
    const jumped = jumpers(run, frame.tick, after);
    after = frame.tick;
    figures.forEach((figure, f) => {
      const isCut = trails[f].length <= i || (figure.kind === "npc" && jumped.has(figure.id));
      const found = isCut ? null : run.find(figure, frame);
      if (found) trails[f].push(placeOf(figure.kind, found.table.values, found.slot));
    });
  }
  return trails;
}

/**
 * The rest of an NPC's path from where it stands, and its goal.
 * @param {Run} run
 * @param {Figure} figure
 * @param {number} time
 */
export function pathOf(run, { at, slot }, time) {
  const { corners, npc } = run.tablesOf(run.frameAt(time));
  const { first_corner: first, corner_count: count, "goal.x": x, "goal.y": y, "goal.z": z } = npc.values;
  const points = [at];
  for (let i = 3 * first[slot]; i < 3 * (first[slot] + count[slot]); i += 3) {
    points.push([corners[i], corners[i + 1], corners[i + 2]]);
  }
  return {
    points,
    goal: z[slot] >= 0 ? /** @type {Place} */ ([x[slot] / CELL, y[slot] / CELL, z[slot]]) : null,
  };
}
