// Text on the map. What is written first keeps its place, and a later label that would cover it gives way.
import { DETAIL_SCALE } from "viewer/ground.js";
import { dip } from "viewer/shapes.js";

/** @typedef {import("viewer/camera.js").Pixel} Pixel */

const MOST_LABELS = 300;
const LONGEST = 48;
const SECONDS_OF_SPEECH = 3;

export class Labels {
  /** @type {number[][]} Centre and half width. */
  #taken = [];
  #pen;
  #camera;

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {import("viewer/camera.js").Camera} camera
   */
  constructor(pen, camera) {
    this.#pen = pen;
    this.#camera = camera;
  }

  /**
   * A name, and what the NPC says or does, unless its body shows that.
   * @param {import("viewer/run.js").Run} run
   * @param {import("viewer/figures.js").Figure[]} figures
   * @param {{ time: number, tickRate: number }} clock
   */
  writeBubbles(run, figures, { time, tickRate }) {
    const recent = run.notable.slice(
      run.notableUpTo(time - SECONDS_OF_SPEECH * tickRate),
      run.notableUpTo(time),
    );
    const speech = new Map(
      recent.filter(({ type }) => type === "said").map(({ fields }) => [fields.npc, `“${fields.text}”`]),
    );
    for (const { kind, id, at, radius, mood, activity } of figures) {
      if (kind === "bug") continue;
      const name = run.scenery.label.get(id)?.name ?? "";
      const isPlain = activity === "idle" || activity === "walking" || (!name && activity === "wandering");
      const doing = speech.get(id) ?? (mood === "stuck" ? mood : isPlain ? "" : activity.replaceAll("_", " "));
      const [x, y] = this.#camera.pixelOf(at);
      const reach = radius * this.#camera.scale + 15;
      const text = [name, doing].filter(Boolean).join(" · ");
      if (text)
        this.#write(
          text,
          [
            [x, y - reach],
            [x, y + reach],
          ],
          mood === "stuck" ? "stuck" : "text",
          true,
        );
    }
  }

  /** @param {import("viewer/scenery.js").Scenery} scenery */
  writePlaces(scenery) {
    const camera = this.#camera;
    const { width, levels } = scenery.map;
    for (let z = 0; z < levels && levels > 1 && width * camera.scale > 60; ++z) {
      const [x, y] = camera.pixelOf([-0.5, -0.5, z]);
      this.#write(`level ${z}`, [[x + 20, y - 11]], "faint", false);
    }
    for (const { name, area } of scenery.room.values()) {
      const [left, top, across] = camera.boxOf(area);
      const x = left + 12 + this.#pen.measureText(name.slice(0, LONGEST)).width / 2;
      if (across > 60) this.#write(name, [[x, top + Math.max(camera.scale / 2, 8)]], "text", true);
    }
    if (camera.scale < 1.5 * DETAIL_SCALE) return;
    for (const { name, area } of [...scenery.room.values()].flatMap((room) => room.props)) {
      const [left, top, across, down] = camera.boxOf(area);
      const x = left + across / 2;
      this.#write(
        name,
        [
          [x, top + down / 2],
          [x, top + down + 8],
          [x, top - 8],
        ],
        "faint",
        false,
      );
    }
  }

  /**
   * @param {string} whole
   * @param {Pixel[]} places
   * @param {string} colour
   * @param {boolean} isBubble
   */
  #write(whole, places, colour, isBubble) {
    const [pen, { width, height }, [[left, top]]] = [this.#pen, this.#camera, places];
    if (this.#taken.length >= MOST_LABELS || left < -50 || top < -50 || left > width + 50 || top > height + 50)
      return;
    const text = whole.length > LONGEST ? `${whole.slice(0, LONGEST - 1)}…` : whole;
    const half = pen.measureText(text).width / 2 + (isBubble ? 7 : 3);
    const place = places.find(([x, y]) =>
      this.#taken.every(
        ([otherX, otherY, otherHalf]) => Math.abs(x - otherX) > half + otherHalf || Math.abs(y - otherY) > 17,
      ),
    );
    if (!place) return;
    const [x, y] = place;
    this.#taken.push([x, y, half]);
    pen.beginPath();
    pen.roundRect(x - half, y - 8.5, 2 * half, 17, isBubble ? 8.5 : 3);
    dip(pen, ["panel", isBubble ? 0.95 : 0.72]);
    pen.fill();
    dip(pen, ["line"]);
    if (isBubble) pen.stroke();
    dip(pen, [colour]);
    pen.fillText(text, x, y + 0.5);
  }
}
