// What the shapes on this page mean.
import { element, make, penFor } from "viewer/dom.js";
import {
  MOODS,
  dip,
  drawDoor,
  drawExit,
  drawFigure,
  drawGhost,
  drawGoal,
  drawMarks,
  drawSign,
} from "viewer/shapes.js";

/** @typedef {[name: string, draw: (pen: CanvasRenderingContext2D) => void]} Entry */

/** @type {import("viewer/camera.js").Pixel} */
const AT = [20, 13];

/** @param {import("viewer/player.js").Player} player */
export function showLegend({ run, other, brief }) {
  const { map, cells, door, exits } = run.scenery;
  const moods = /** @type {import("viewer/figures.js").Mood[]} */ (Object.keys(MOODS));
  /** @type {Entry[]} */
  const entries = moods.map((mood) => [
    `NPC ${mood}`,
    (pen) => drawFigure(pen, AT, 8, { kind: "npc", angle: 0, mood }),
  ]);
  entries.push(["destination", (pen) => drawGoal(pen, AT, 6)]);
  if (other)
    entries.push([
      `ghost, from ${brief.sources[1]}`,
      (pen) => drawGhost(pen, AT, 8, { kind: "npc", angle: 0 }),
    ]);
  if (exits.size > 0) {
    entries.push(["bug", (pen) => drawFigure(pen, AT, 8, { kind: "bug", angle: 0, mood: "under way" })]);
    entries.push(["exit", (pen) => drawExit(pen, AT, 20)]);
  }
  for (const state of door.size > 0 ? ["open", "closed", "locked"] : []) {
    entries.push([`${state} door`, (pen) => drawDoor(pen, AT, 20, state)]);
  }
  for (const { symbol, name, ink, marks } of map.grounds.slice(1)) {
    if (entries.some(([known]) => known === name) || !cells.includes(symbol)) continue;
    entries.push([
      name,
      (pen) => {
        dip(pen, [ink]);
        pen.fillRect(AT[0] - 9, AT[1] - 9, 18, 18);
        drawMarks(pen, AT, 18, marks);
      },
    ]);
  }
  /** @type {[import("viewer/player.js").Mark["kind"], boolean][]} */
  const signs = [
    ["recovery", true],
    ["refusal", true],
    ["failed expectation", brief.failed.length > 0],
    ["first difference", Boolean(brief.difference)],
  ];
  for (const [kind, isShown] of signs) {
    if (isShown) entries.push([`timeline: ${kind}`, (pen) => drawSign(pen, AT, kind)]);
  }
  element("legend").replaceChildren(
    ...entries.map(([name, draw]) => {
      const sample = make("canvas");
      draw(penFor(sample, 36, 26));
      return make("li", sample, name);
    }),
  );
}
