// Text on the map. What is written first keeps its place, and a later label that would cover it gives way.
import { dip } from "viewer/shapes.js";

/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/** @typedef {[x: number, y: number, halfWidth: number, halfHeight: number]} Patch */

const MOST_LABELS = 300;
const LONGEST = 60;
const HALF_HEIGHT = 8.5;
const SECONDS_OF_SPEECH = 3;
/** Pixels a cell. */
const PROP_LABEL_SCALE = 15;

/** @type {(a: Patch, b: Patch) => boolean} */
const meet = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

/** @param {string} text */
const shortened = (text) => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

export class Labels {
  /** @type {Patch[]} */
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
   * @param {import("viewer/player.js").Player} player
   */
  writeBubbles(run, figures, player) {
    const [camera, { time, tickRate }] = [this.#camera, player];
    const recent = run.notable.slice(
      run.notableUpTo(time - SECONDS_OF_SPEECH * tickRate),
      run.notableUpTo(time),
    );
    const speech = new Map(
      recent.filter(({ type }) => type === "said").map(({ fields }) => [fields.npc, `“${fields.text}”`]),
    );
    /** @type {Patch[]} */
    const bodies = figures.map(({ at, radius }) => [
      ...camera.pixelOf(at),
      radius * camera.scale,
      radius * camera.scale,
    ]);
    this.#taken.push(...bodies.filter((_, i) => player.isSelected(figures[i])));
    figures.forEach(({ kind, id, mood, activity }, i) => {
      const name = run.scenery.label.get(id)?.name ?? "";
      const isPlain = activity === "idle" || activity === "walking" || (!name && activity === "wandering");
      const doing = speech.get(id) ?? (mood === "stuck" ? mood : isPlain ? "" : activity.replaceAll("_", " "));
      const text = shortened([name, doing].filter(Boolean).join(" · "));
      if (kind === "bug" || !text) return;
      const [x, y, radius] = bodies[i];
      const places = this.#patches(text, 7, [
        [x, y - radius - 15],
        [x, y + radius + 15],
      ]);
      // Only a name is worth hiding another agent for.
      const clear = places.filter((place) => !bodies.some((body) => meet(place, body)));
      this.#write(text, name ? [...clear, ...places] : clear, mood === "stuck" ? "stuck" : "text", "bubble");
    });
  }

  /** @param {import("viewer/scenery.js").Scenery} scenery */
  writePlaces(scenery) {
    const camera = this.#camera;
    const { width, levels } = scenery.map;
    for (let z = 0; z < levels && levels > 1 && width * camera.scale > 60; ++z) {
      const [x, y] = camera.pixelOf([-0.5, -0.5, z]);
      this.#write(`level ${z}`, this.#patches(`level ${z}`, 0, [[x + 20, y - 11]]), "faint", "bare");
    }
    for (const { name, area } of scenery.room.values()) {
      const [[left, top, across], text] = [camera.boxOf(area), shortened(name)];
      const x = left + 12 + this.#pen.measureText(text).width / 2;
      if (across > 60)
        this.#write(text, this.#patches(text, 7, [[x, top + Math.max(camera.scale / 2, 8)]]), "text", "indoor");
    }
    if (camera.scale < PROP_LABEL_SCALE) return;
    const props = [...scenery.prop.values()];
    // The widest first: their labels lie on them, and have nowhere else to go.
    for (const { name, area } of props.sort(({ area: a }, { area: b }) => b[2] - b[0] - (a[2] - a[0]))) {
      const [[left, top, across, down], text] = [camera.boxOf(area), shortened(name)];
      const x = left + across / 2;
      const [inside, ...beside] = this.#patches(text, 3, [
        [x, top + down / 2],
        [x, top + down + 8],
        [x, top - 8],
      ]);
      if (2 * inside[2] <= across + 4) this.#write(text, [inside], "text", "bare");
      else if (down > 3 * inside[3] + 10) this.#write(text, [inside], "text", "prop");
      else this.#write(text, [...beside, inside], "text", "indoor");
    }
  }

  /**
   * @param {string} text
   * @param {number} padding
   * @param {Pixel[]} centres
   * @returns {Patch[]}
   */
  #patches(text, padding, centres) {
    const half = this.#pen.measureText(text).width / 2 + padding;
    return centres.map(([x, y]) => [x, y, half, HALF_HEIGHT]);
  }

  /**
   * @param {string} text
   * @param {Patch[]} places
   * @param {string} colour
   * @param {"bubble" | "bare" | "indoor" | "prop"} style The last two are the inks of a plain tag.
   */
  #write(text, places, colour, style) {
    const [pen, { width, height }] = [this.#pen, this.#camera];
    const isFree = (/** @type {Patch} */ place) =>
      meet(place, [width / 2, height / 2, width / 2, height / 2]) &&
      !this.#taken.some((other) => meet(place, other));
    const place = this.#taken.length < MOST_LABELS ? places.find(isFree) : undefined;
    if (!place) return;
    this.#taken.push(place);
    const [x, y, half] = place;
    pen.beginPath();
    pen.roundRect(x - half, y - HALF_HEIGHT, 2 * half, 2 * HALF_HEIGHT, style === "bubble" ? HALF_HEIGHT : 3);
    dip(pen, style === "bubble" ? ["panel", 0.95] : [style === "bare" ? "panel" : style]);
    if (style !== "bare") pen.fill();
    dip(pen, ["line"]);
    if (style === "bubble") pen.stroke();
    dip(pen, [colour, style === "bubble" ? 1 : 0.8]);
    pen.fillText(text, x, y + 0.5);
  }
}
