// A drag that places or removes walls. Nothing is sent until it ends, since it may turn into a pinch.
import { counted } from "viewer/dom.js";
import { ReplyLine } from "viewer/replies.js";
import { WALL } from "viewer/scenery.js";

/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/** @typedef {import("viewer/scenery.js").Cell} Cell */

const MOST_CELLS_NAMED = 3;

/** @param {Cell[]} cells */
function cellsText(cells) {
  const more = cells.length - MOST_CELLS_NAMED;
  const named = cells.slice(0, MOST_CELLS_NAMED).map(([x, y]) => `${x}, ${y}`);
  return named.join(" and ") + (more > 0 ? ` and ${counted(more, "more cell")}` : "");
}

export class WallStroke {
  /** @type {Map<string, Cell>} */
  #cells = new Map();
  /** @type {Pixel} */
  #last;
  #isPlacing;
  #camera;
  #scenery;

  /**
   * @param {import("viewer/camera.js").Camera} camera
   * @param {import("viewer/scenery.js").Scenery} scenery
   * @param {Pixel} start A stroke that starts on a wall removes walls.
   */
  constructor(camera, scenery, start) {
    this.#camera = camera;
    this.#scenery = scenery;
    this.#last = start;
    const cell = camera.cellAt(start);
    this.#isPlacing = !cell || !this.#isWall(cell);
    this.extend(start);
  }

  get cells() {
    return [...this.#cells.values()];
  }

  /** @param {Pixel} pixel A quick drag leaves no gaps. */
  extend([x, y]) {
    const [fromX, fromY] = this.#last;
    const steps = 1 + Math.floor((2 * Math.hypot(x - fromX, y - fromY)) / Math.max(this.#camera.scale, 2));
    for (let step = 1; step <= steps; ++step) {
      const at = this.#camera.cellAt([
        fromX + ((x - fromX) * step) / steps,
        fromY + ((y - fromY) * step) / steps,
      ]);
      if (at && this.#isWall(at) !== this.#isPlacing) this.#cells.set(at.join(), at);
    }
    this.#last = [x, y];
  }

  /** @param {import("viewer/server.js").Connection} connection Sends each cell, and reports on them together. */
  async send(connection) {
    const [line, { cells }, cell] = [new ReplyLine(), this, this.#isPlacing ? WALL : "."];
    const doing = `${this.#isPlacing ? "Placing" : "Removing"} ${counted(cells.length, "wall")}…`;
    line.say(doing);
    const replies = await Promise.all(
      cells.map((at) => connection.send({ do: "set_cell", at, cell }, (why) => line.amend(`${doing} ${why}`))),
    );
    const done = cells.filter((_, i) => replies[i].status === "ok");
    const what = done.length === 1 ? `a wall at ${cellsText(done)}` : counted(done.length, "wall");
    const reasons = new Set(replies.flatMap(({ status, message }) => (status === "ok" ? [] : [`${message}`])));
    const refusals = [...reasons].map((reason) => {
      const refused = cells.filter((_, i) => replies[i].message === reason);
      // Advice on the keys of the command is of no use on the page.
      return ` Not at ${cellsText(refused)}: ${reason.replace(/(; `.*|\.)?$/, ".")}`;
    });
    line.say(`${this.#isPlacing ? "Placed" : "Removed"} ${what}.${refusals.join("")}`, refusals.length > 0);
  }

  /** @param {Cell} cell */
  #isWall(cell) {
    this.#scenery.seek(Infinity);
    return this.#scenery.isWall(cell);
  }
}
