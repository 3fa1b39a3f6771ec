// The things on the map, each drawn around a pixel. The legend uses them too.
import { ink } from "viewer/theme.js";

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/** @typedef {[name: string, opacity?: number]} Paint */

/** @type {Record<import("viewer/figures.js").Mood, Paint>} */
export const MOODS = {
  "under way": ["npc"],
  "at rest": ["npc", 0.55],
  sprinting: ["sprint"],
  stuck: ["stuck"],
  inactive: ["mark", 0.5],
};

/**
 * @param {Pen} pen
 * @param {Paint} paint
 * @param {number} width
 */
export function dip(pen, [name, opacity = 1], width = 1) {
  pen.fillStyle = pen.strokeStyle = ink(name);
  pen.globalAlpha = opacity;
  pen.lineWidth = width;
}

/**
 * @param {Pen} pen
 * @param {number[][]} points
 */
export function outline(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  return pen;
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} radius
 */
export function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  return pen;
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} side
 */
function square(pen, [x, y], side) {
  pen.beginPath();
  pen.roundRect(x - side / 2, y - side / 2, side, side, side / 8);
  return pen;
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} side
 * @param {number[][][]} marks Lines, in cells around the centre.
 * @param {string} colour
 */
export function drawMarks(pen, [x, y], side, marks, colour = "mark") {
  dip(pen, [colour], Math.max(1, side / 16));
  for (const mark of marks)
    outline(
      pen,
      mark.map(([right, down]) => [x + right * side, y + down * side]),
    ).stroke();
}

/**
 * @param {Pixel} at
 * @param {number} radius
 * @param {number} angle
 * @returns {(ahead: number, right: number) => Pixel}
 */
function bodyFrame([x, y], radius, angle) {
  const [cos, sin] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  return (ahead, right) => [x + ahead * cos + right * sin, y + right * cos - ahead * sin];
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} radius
 * @param {Pick<import("viewer/figures.js").Figure, "kind" | "angle" | "mood">} figure
 */
export function drawFigure(pen, at, radius, { kind, angle, mood }) {
  dip(pen, kind === "bug" ? ["bug"] : MOODS[mood], mood === "stuck" ? 2 : Math.max(1, radius / 5));
  if (radius < 2 && mood !== "stuck") return pen.fillRect(at[0] - 1.25, at[1] - 1.25, 2.5, 2.5);
  const from = bodyFrame(at, radius, angle);
  if (kind === "bug") return outline(pen, [from(1, 0), from(0, 1), from(-1, 0), from(0, -1)]).fill();
  if (mood === "stuck") circle(pen, at, 1.25 * radius + 2).stroke();
  if (mood === "sprinting") {
    for (const side of [-0.45, 0.45]) outline(pen, [from(-1.15, side), from(-1.9, side)]).stroke();
  }
  circle(pen, at, Math.max(1.5, 0.94 * radius)).fill();
  if (radius >= 3) {
    dip(pen, ["floor"]);
    outline(pen, [from(0.84, 0), from(-0.2, 0.34), from(-0.2, -0.34)]).fill();
  }
}

/**
 * An agent of the other run: only its outline.
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} radius
 * @param {Pick<import("viewer/figures.js").Figure, "kind" | "angle">} figure
 * @param {number} opacity
 */
export function drawGhost(pen, at, radius, { kind, angle }, opacity = 1) {
  const from = bodyFrame(at, Math.max(radius, 2), angle);
  dip(pen, ["ghost", opacity], Math.max(1, Math.min(2, radius / 4)));
  if (kind === "bug")
    return outline(pen, [from(1, 0), from(0, 1), from(-1, 0), from(0, -1), from(1, 0)]).stroke();
  const dash = (Math.PI * radius) / 10;
  pen.setLineDash(radius >= 6 ? [dash * 0.9, dash * 1.1] : []);
  circle(pen, at, Math.max(radius, 2)).stroke();
  pen.setLineDash([]);
  if (radius >= 4) outline(pen, [from(0.2, 0.35), from(0.7, 0), from(0.2, -0.35)]).stroke();
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} radius
 */
export function drawGoal(pen, at, radius) {
  dip(pen, ["npc", 0.8], 1.5);
  circle(pen, at, radius).stroke();
  circle(pen, at, radius / 3).fill();
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} side
 * @param {string} state
 */
export function drawDoor(pen, [x, y], side, state) {
  dip(pen, ["door"]);
  square(pen, [x, y], 0.9 * side).fill();
  dip(pen, ["floor"], 0.12 * side);
  if (state === "open") square(pen, [x, y], 0.76 * side).fill();
  if (state === "locked") {
    circle(pen, [x, y - 0.1 * side], 0.14 * side).fill();
    outline(pen, [
      [x, y],
      [x, y + 0.22 * side],
    ]).stroke();
  }
}

/**
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} side
 */
export function drawExit(pen, at, side) {
  dip(pen, ["bug", 0.25]);
  square(pen, at, 0.9 * side).fill();
  drawMarks(
    pen,
    at,
    side,
    [-0.22, 0.02].map((y) => [
      [-0.22, y],
      [0, y + 0.22],
      [0.22, y],
    ]),
    "bug",
  );
}

/**
 * The corners of a frame, around what is selected.
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {number} reach
 * @param {string} colour
 */
export function drawBrackets(pen, at, reach, colour) {
  dip(pen, [colour], 2);
  for (let quarter = 0; quarter < 4; ++quarter) {
    const from = bodyFrame(at, reach, (quarter * Math.PI) / 2);
    outline(pen, [from(1, 0.5), from(1, 1), from(0.5, 1)]).stroke();
  }
}

/**
 * A sign on the timeline.
 * @param {Pen} pen
 * @param {Pixel} at
 * @param {import("viewer/player.js").Mark["kind"]} kind
 */
export function drawSign(pen, at, kind) {
  const [x, y] = at;
  if (kind === "recovery") {
    dip(pen, ["stuck"]);
    outline(pen, [
      [x, y - 4],
      [x + 4, y + 4],
      [x - 4, y + 4],
    ]).fill();
  } else if (kind === "refusal") {
    dip(pen, ["faint"]);
    square(pen, at, 6).fill();
  } else if (kind === "failed expectation") {
    dip(pen, ["text"]);
    circle(pen, at, 6.5).fill();
    drawMarks(
      pen,
      at,
      26,
      [
        [
          [-0.1, -0.1],
          [0.1, 0.1],
        ],
        [
          [0.1, -0.1],
          [-0.1, 0.1],
        ],
      ],
      "panel",
    );
  } else {
    dip(pen, ["ghost"]);
    outline(pen, [
      [x, y - 7],
      [x + 6, y],
      [x, y + 7],
      [x - 6, y],
    ]).fill();
  }
}
