// Text on the map. A label that would cover an earlier one takes its next place, or is left out.
import { STYLE, setPaint } from "viewer/shapes.js";

/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/** @typedef {[x: number, y: number, halfWidth: number, halfHeight: number]} LabelBox */

const MOST_LABELS = 300;
const LONGEST = 60;
const HALF_HEIGHT = 8.5;
const SECONDS_OF_SPEECH = 3;
/** Props are labelled from this many pixels a cell. */
const PROP_LABEL_SCALE = 15;

/** @type {(a: LabelBox, b: LabelBox) => boolean} */
const meet = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

/** @param {string} text */
const shortened = (text) => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

export class Labels {
  /** @type {LabelBox[]} */
  #taken = [];
  #context;
  #camera;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("viewer/camera.js").Camera} camera
   */
  constructor(context, camera) {
    this.#context = context;
    this.#camera = camera;
  }

  /**
   * Writes each NPC's name, with what it is saying or doing.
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
    /** @type {LabelBox[]} */
    const bodies = figures.map(({ at, radius }) => [
      ...camera.pixelOf(at),
      radius * camera.scale,
      radius * camera.scale,
    ]);
    this.#taken.push(...bodies.filter((_, i) => player.isSelected(figures[i])));
    figures.forEach(({ kind, id, mood, activity }, i) => {
      const name = run.scenery.label.get(id)?.name ?? "";
      const doing = speech.get(id) ?? (mood === "stuck" ? mood : STYLE.captions[activity][name ? 1 : 0]);
      const text = shortened([name, doing].filter(Boolean).join(" · "));
      if (kind === "bug" || !text) return;
      const [x, y, radius] = bodies[i];
      const places = this.#boxes(text, 7, [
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
      this.#write(`level ${z}`, this.#boxes(`level ${z}`, 0, [[x + 20, y - 11]]), "faint", "bare");
    }
    for (const { name, area } of scenery.room.values()) {
      const [[left, top, across], text] = [camera.boxOf(area), shortened(name)];
      const x = left + 12 + this.#context.measureText(text).width / 2;
      if (across > 60)
        this.#write(text, this.#boxes(text, 7, [[x, top + Math.max(camera.scale / 2, 8)]]), "text", "indoor");
    }
    if (camera.scale < PROP_LABEL_SCALE) return;
    const props = [...scenery.prop.values()];
    // The widest props go first, since their labels lie on them and have no other place.
    for (const { name, area } of props.sort(({ area: a }, { area: b }) => b[2] - b[0] - (a[2] - a[0]))) {
      const [[left, top, across, down], text] = [camera.boxOf(area), shortened(name)];
      const x = left + across / 2;
      const [inside, ...beside] = this.#boxes(text, 3, [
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
   * @returns {LabelBox[]}
   */
  #boxes(text, padding, centres) {
    const half = this.#context.measureText(text).width / 2 + padding;
    return centres.map(([x, y]) => [x, y, half, HALF_HEIGHT]);
  }

  /**
   * @param {string} text
   * @param {LabelBox[]} places
   * @param {string} colour
   * @param {"bubble" | "bare" | "indoor" | "prop"} style The last two are plain tags with that background colour.
   */
  #write(text, places, colour, style) {
    const [context, { width, height }] = [this.#context, this.#camera];
    const isFree = (/** @type {LabelBox} */ place) =>
      meet(place, [width / 2, height / 2, width / 2, height / 2]) &&
      !this.#taken.some((other) => meet(place, other));
    const place = this.#taken.length < MOST_LABELS ? places.find(isFree) : undefined;
    if (!place) return;
    this.#taken.push(place);
    const [x, y, half] = place;
    context.beginPath();
    context.roundRect(
      x - half,
      y - HALF_HEIGHT,
      2 * half,
      2 * HALF_HEIGHT,
      style === "bubble" ? HALF_HEIGHT : 3,
    );
    setPaint(context, style === "bubble" ? ["panel", 0.95] : [style === "bare" ? "panel" : style]);
    if (style !== "bare") context.fill();
    setPaint(context, ["line"]);
    if (style === "bubble") context.stroke();
    setPaint(context, [colour, style === "bubble" ? 1 : 0.8]);
    context.fillText(text, x, y + 0.5);
  }
}
