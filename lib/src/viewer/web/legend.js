// What the shapes on this page mean.
import { element, make, contextFor } from "viewer/dom.js";
import { STYLE, setPaint, drawGhost, drawShape, drawMarkIcon } from "viewer/shapes.js";

/** @typedef {[name: string, draw: (context: CanvasRenderingContext2D) => void]} Entry */

/** @type {import("viewer/camera.js").Pixel} */
const AT = [20, 13];
/** The page's legend is this much larger than a picture's. */
const ZOOM = 1.3;

/**
 * @param {string} name One of `STYLE.shapes`.
 * @returns {Entry}
 */
function entryOf(name, text = name) {
  const shape = STYLE.shapes[name];
  return [text, (context) => drawShape(context, shape, AT, ZOOM * shape.legendSize)];
}

/** @param {import("viewer/player.js").Player} player */
export function showLegend({ run, other, manifest }) {
  const { map, cells, door, exits } = run.scenery;
  const entries = [...STYLE.moods.map((mood) => entryOf(mood, `NPC ${mood}`)), entryOf("destination")];
  if (other)
    entries.push([
      `ghost, from ${manifest.sources[1]}`,
      (context) => drawGhost(context, AT, 8, { kind: "npc", angle: 0 }),
    ]);
  if (exits.size > 0 || run.bugs.size > 0) entries.push(entryOf("bug"));
  if (exits.size > 0) entries.push(entryOf("exit"));
  if (door.size > 0) entries.push(...["open", "closed", "locked"].map((state) => entryOf(`${state} door`)));
  entries.push(...[...run.rareShapes].map((name) => entryOf(name)));
  for (const { symbol, name, colour, marks } of map.grounds.slice(1)) {
    if (entries.some(([known]) => known === name) || !cells.includes(symbol)) continue;
    entries.push([
      name,
      (context) => {
        setPaint(context, [colour]);
        context.fillRect(AT[0] - 9, AT[1] - 9, 18, 18);
        drawShape(context, marks, AT, 18);
      },
    ]);
  }
  /** @type {[import("viewer/player.js").Mark["kind"], boolean][]} */
  const signs = [
    ["recovery", true],
    ["refusal", true],
    ["failed expectation", manifest.failed.length > 0],
    ["first difference", Boolean(manifest.difference)],
  ];
  for (const [kind, isShown] of signs) {
    if (isShown) entries.push([`timeline: ${kind}`, (context) => drawMarkIcon(context, AT, kind)]);
  }
  element("legend").replaceChildren(
    ...entries.map(([name, draw]) => {
      const sample = make("canvas");
      draw(contextFor(sample, 36, 26));
      return make("li", sample, name);
    }),
  );
}
