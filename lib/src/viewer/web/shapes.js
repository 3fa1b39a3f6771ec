// Draws the things on the map, each around a pixel. The shapes that pictures have too are data that comes from
// display/shapes.hpp. Those that only the page has, such as ghosts and timeline marks, are written here.
import { element } from "viewer/dom.js";
import { colourOf } from "viewer/theme.js";

/** @typedef {CanvasRenderingContext2D} Context */
/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/** @typedef {[colour: string, opacity?: number]} Paint */
/** @typedef {[relative: number, pixels: number, least: number, most: number]} Length */
/**
 * @typedef {object} ShapePart
 * @property {"disc" | "ring" | "square" | "polygon" | "line"} primitive
 * @property {Paint} paint
 * @property {number[][]} points
 * @property {Length} radius
 * @property {Length} width
 * @property {number} minSize
 */
/** @typedef {{ legendSize: number, parts: ShapePart[] }} Shape */
/**
 * @typedef {object} Style
 * @property {Record<string, Shape>} shapes
 * @property {string[]} moods The name of each value of an NPC's `mood` column, which is also that of its shape.
 * @property {[unnamed: string, named: string][]} captions What a bubble says for each value of `activity`.
 * @property {number} bugRadius
 * @property {Record<string, { paint: Paint, width: number }>} linkLines By the state of the link.
 * @property {{ inset: number, corner: number, walkableOpacity: number }} prop
 */

/** @type {Style} */
export const STYLE = JSON.parse(element("shapes").textContent ?? "");

/**
 * @param {Context} context
 * @param {Paint} paint
 * @param {number} width
 */
export function setPaint(context, [name, opacity = 1], width = 1) {
  context.fillStyle = context.strokeStyle = colourOf(name);
  context.globalAlpha = opacity;
  context.lineWidth = width;
}

/**
 * @param {Context} context
 * @param {number[][]} points
 */
export function outline(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  return context;
}

/**
 * @param {Context} context
 * @param {Pixel} at
 * @param {number} radius
 */
export function circle(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  return context;
}

/**
 * @param {Context} context
 * @param {Pixel} at
 * @param {number} half Half its side.
 * @param {number} corner
 */
function square(context, [x, y], half, corner) {
  context.beginPath();
  context.roundRect(x - half, y - half, 2 * half, 2 * half, corner);
  return context;
}

/**
 * Gives a function from a shape's own coordinates to pixels.
 * @param {Pixel} at
 * @param {number} radius
 * @param {number} angle
 * @returns {(ahead: number, right: number) => Pixel}
 */
function bodyFrame([x, y], radius, angle) {
  const [cos, sin] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  return (ahead, right) => [x + ahead * cos + right * sin, y + right * cos - ahead * sin];
}

/** @type {(length: Length, size: number) => number} */
const pixelsOf = (length, size) => Math.max(length[2], Math.min(length[3], length[0] * size + length[1]));

/**
 * @param {Context} context
 * @param {Shape} shape
 * @param {Pixel} at
 * @param {number} size An agent's radius, or else the side of a cell, in pixels.
 * @param {number} angle
 */
export function drawShape(context, shape, at, size, angle = 0) {
  const from = bodyFrame(at, size, angle);
  for (const part of shape.parts) {
    if (size < part.minSize) continue;
    const points = part.points.map((point) => from(point[0], point[1]));
    const radius = pixelsOf(part.radius, size);
    const width = pixelsOf(part.width, size);
    setPaint(context, part.paint, width);
    if (part.primitive === "disc") circle(context, points[0], radius).fill();
    else if (part.primitive === "ring") circle(context, points[0], radius).stroke();
    else if (part.primitive === "square") square(context, points[0], radius, width).fill();
    else if (part.primitive === "polygon") outline(context, points).fill();
    else outline(context, points).stroke();
  }
}

/**
 * An agent of a few pixels is drawn as a dot in its body's colour, which is much faster for a large crowd.
 * @param {Context} context
 * @param {Pixel} at
 * @param {number} radius
 * @param {import("viewer/figures.js").Figure} figure
 */
export function drawFigure(context, at, radius, { kind, angle, mood, colour }) {
  let shape = STYLE.shapes[kind === "bug" ? kind : mood];
  if (colour) shape = { ...shape, parts: shape.parts.map((part) => ({ ...part, paint: [colour] })) };
  if (radius >= 2 || mood === "stuck") return drawShape(context, shape, at, Math.max(1.5, radius), angle);
  setPaint(context, shape.parts[0].paint);
  context.fillRect(at[0] - 1.25, at[1] - 1.25, 2.5, 2.5);
}

/**
 * An agent of the other run, which is drawn as an outline.
 * @param {Context} context
 * @param {Pixel} at
 * @param {number} radius
 * @param {Pick<import("viewer/figures.js").Figure, "kind" | "angle">} figure
 * @param {number} opacity
 */
export function drawGhost(context, at, radius, { kind, angle }, opacity = 1) {
  const from = bodyFrame(at, Math.max(radius, 2), angle);
  setPaint(context, ["ghost", opacity], Math.max(1, Math.min(2, radius / 4)));
  if (kind === "bug") {
    const corners = STYLE.shapes.bug.parts[0].points.map(([x, y]) => from(x, y));
    return outline(context, [...corners, corners[0]]).stroke();
  }
  const dash = (Math.PI * radius) / 10;
  context.setLineDash(radius >= 6 ? [dash * 0.9, dash * 1.1] : []);
  circle(context, at, Math.max(radius, 2)).stroke();
  context.setLineDash([]);
  if (radius >= 4) outline(context, [from(0.2, 0.35), from(0.7, 0), from(0.2, -0.35)]).stroke();
}

/**
 * Four corner brackets around what is selected.
 * @param {Context} context
 * @param {Pixel} at
 * @param {number} reach
 * @param {string} colour
 */
export function drawBrackets(context, at, reach, colour) {
  setPaint(context, [colour], 2);
  for (let quarter = 0; quarter < 4; ++quarter) {
    const from = bodyFrame(at, reach, (quarter * Math.PI) / 2);
    outline(context, [from(1, 0.5), from(1, 1), from(0.5, 1)]).stroke();
  }
}

/**
 * The icon of a mark on the timeline.
 * @param {Context} context
 * @param {Pixel} at
 * @param {import("viewer/player.js").Mark["kind"]} kind
 */
export function drawMarkIcon(context, at, kind) {
  const [x, y] = at;
  if (kind === "recovery") {
    setPaint(context, ["stuck"]);
    outline(context, [
      [x, y - 4],
      [x + 4, y + 4],
      [x - 4, y + 4],
    ]).fill();
  } else if (kind === "refusal") {
    setPaint(context, ["faint"]);
    square(context, at, 3, 0.75).fill();
  } else if (kind === "failed expectation") {
    setPaint(context, ["text"]);
    circle(context, at, 6.5).fill();
    setPaint(context, ["panel"], 1.6);
    const from = bodyFrame(at, 2.6, 0);
    for (const side of [-1, 1]) outline(context, [from(side, -1), from(-side, 1)]).stroke();
  } else {
    setPaint(context, ["ghost"]);
    outline(context, [
      [x, y - 7],
      [x + 6, y],
      [x, y + 7],
      [x - 6, y],
    ]).fill();
  }
}
