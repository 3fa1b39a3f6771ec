// Draws links as pictures do: a line between the two ends, and a sign on each that faces the other.
import { STYLE, setPaint, drawShape, outline } from "viewer/shapes.js";

/** @typedef {import("viewer/scenery.js").Cell} Cell */

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("viewer/camera.js").Camera} camera
 * @param {import("viewer/scenery.js").Link[]} links
 */
export function drawLinks(context, camera, links) {
  /** @type {(shape: string, end: Cell, other: Cell) => void} */
  const drawEnd = (shape, end, other) => {
    if (!camera.sees(end, 1)) return;
    const [at, to] = [camera.pixelOf(end), camera.pixelOf(other)];
    drawShape(context, STYLE.shapes[shape], at, camera.scale, Math.atan2(at[1] - to[1], to[0] - at[0]));
  };
  for (const { from, to, state } of links) {
    setPaint(context, STYLE.linkLines[state].paint, STYLE.linkLines[state].width);
    outline(context, [camera.pixelOf(from), camera.pixelOf(to)]).stroke();
  }
  for (const { from, to, oneWay } of links) {
    if (oneWay) drawEnd("end of a one-way link", to, from);
  }
  // Entrances come last, since one may share its cell with the far end of another link.
  for (const { from, to, oneWay, state } of links) {
    drawEnd(`${state} link`, from, to);
    if (!oneWay) drawEnd(`${state} link`, to, from);
  }
}
