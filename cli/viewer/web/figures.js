// Agents as they are drawn: between two frames, and in cells.
import { CELL } from "viewer/sheet.js";

/** @typedef {import("viewer/run.js").Run} Run */
/** @typedef {import("viewer/run.js").Agent} Agent */
/** @typedef {import("viewer/scenery.js").Cell} Place */
/** @typedef {"under way" | "at rest" | "sprinting" | "stuck" | "inactive"} Mood */
/**
 * @typedef {object} Body
 * @property {Place} at
 * @property {number} radius
 * @property {number} angle Radians, counter-clockwise from east.
 * @property {Mood} mood
 * @property {string} activity
 * @property {number} slot
 */
/** @typedef {Agent & Body} Figure */

const HALF_TURN = 180000;
const BUG_RADIUS = 0.4;

/**
 * @param {import("viewer/part.js").Kind} kind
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
 * @param {import("viewer/sheet.js").Sheet} sheet
 * @returns {(slot: number) => { mood: Mood, activity: string }}
 */
function moodReader(sheet) {
  const [activities, statuses] = [sheet.choicesOf("activity"), sheet.choicesOf("path_status")];
  const { values } = sheet;
  return (slot) => {
    const activity = activities[values.activity[slot]] ?? "";
    const status = statuses[values.path_status[slot]];
    if (activity === "inactive" || activity === "offline") return { mood: "inactive", activity };
    if (values.stuck[slot]) return { mood: "stuck", activity };
    if (values.sprinting[slot]) return { mood: "sprinting", activity };
    return { mood: status === "none" || status === "invalid" ? "at rest" : "under way", activity };
  };
}

/**
 * The NPCs that were put somewhere else after one tick, and by another.
 * @param {Run} run
 * @param {number} after
 * @param {number} by
 */
function teleported(run, after, by) {
  const between = run.notable.slice(run.notableUpTo(after), run.notableUpTo(by));
  return new Set(between.filter(({ type }) => type === "teleported").map(({ fields }) => fields.npc));
}

/**
 * Bugs, and then NPCs, each in id order.
 * @param {Run} run
 * @param {number} time In ticks.
 */
export function figuresAt(run, time) {
  const frame = run.frameAt(time);
  const next = time > frame.tick ? run.frames[run.indexAt(time) + 1] : undefined;
  const share = next ? (time - frame.tick) / (next.tick - frame.tick) : 0;
  const jumped = teleported(run, frame.tick, next?.tick ?? frame.tick);
  /** @type {Figure[]} */
  const figures = [];
  for (const kind of /** @type {const} */ (["bug", "npc"])) {
    const sheet = run.sheetsOf(frame)[kind];
    const { values } = sheet;
    const moodOf = moodReader(sheet);
    for (let slot = frame.index; slot < values.id.length; slot += sheet.frames) {
      if (!values.present[slot]) continue;
      const id = values.id[slot];
      const at = placeOf(kind, values, slot);
      /** @type {Figure} */
      const figure = { kind, id, at, slot, radius: BUG_RADIUS, angle: 0, mood: "under way", activity: "" };
      const later = next && !(kind === "npc" && jumped.has(id)) ? run.find(figure, next) : null;
      const to = later ? placeOf(kind, later.sheet.values, later.slot) : at;
      if (to[2] === at[2])
        figure.at = [at[0] + (to[0] - at[0]) * share, at[1] + (to[1] - at[1]) * share, at[2]];
      if (kind === "npc") {
        const facing = values.facing[slot];
        const turn = later
          ? ((later.sheet.values.facing[later.slot] - facing + 3 * HALF_TURN) % (2 * HALF_TURN)) - HALF_TURN
          : 0;
        const offset = run.scenery.label.get(id)?.angleOffset ?? 0;
        figure.angle = ((facing + turn * share - offset) * Math.PI) / HALF_TURN;
        figure.radius = values.radius[slot] / CELL;
        Object.assign(figure, moodOf(slot));
      }
      figures.push(figure);
    }
  }
  return figures;
}

/**
 * Where each figure has been, newest first, back to its last teleport.
 * @param {Run} run
 * @param {Figure[]} figures
 * @param {number} time
 * @param {{ ticks: number, points: number }} length
 */
export function trailsOf(run, figures, time, { ticks, points }) {
  const trails = figures.map(({ at }) => [at]);
  const spacing = Math.max(1, Math.round(ticks / points));
  // Points at fixed ticks stay put as the time moves on.
  for (
    let i = 0, tick = time - (time % spacing), after = time;
    i < points && tick >= run.first;
    ++i, tick -= spacing
  ) {
    const frame = run.frameAt(tick);
    const jumped = teleported(run, frame.tick, after);
    after = frame.tick;
    figures.forEach((figure, f) => {
      const isCut = trails[f].length <= i || (figure.kind === "npc" && jumped.has(figure.id));
      const found = isCut ? null : run.find(figure, frame);
      if (found) trails[f].push(placeOf(figure.kind, found.sheet.values, found.slot));
    });
  }
  return trails;
}

/**
 * The way that an NPC has ahead of it, from where it stands.
 * @param {Run} run
 * @param {Figure} figure
 * @param {number} time
 */
export function courseOf(run, { at, slot, mood }, time) {
  const { corners, npc } = run.sheetsOf(run.frameAt(time));
  const { course, ahead, "goal.x": x, "goal.y": y, "goal.z": z } = npc.values;
  const way = [at];
  for (let i = 3 * course[slot]; i < 3 * (course[slot] + ahead[slot]); i += 3) {
    way.push([corners[i], corners[i + 1], corners[i + 2]]);
  }
  const hasGoal = z[slot] >= 0 && mood !== "at rest" && mood !== "inactive";
  return { way, goal: hasGoal ? /** @type {Place} */ ([x[slot] / CELL, y[slot] / CELL, z[slot]]) : null };
}
