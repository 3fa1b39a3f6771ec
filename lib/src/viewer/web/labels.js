// Text on the map. A label that would cover a door or an earlier label takes its next place, or is left out.
import { STYLE, outline, setPaint } from "viewer/shapes.js";

/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/** @typedef {import("viewer/scenery.js").Scenery} Scenery */
/** @typedef {import("viewer/scenery.js").Area} Area */
/** @typedef {import("viewer/figures.js").Figure} Figure */
/** @typedef {[x: number, y: number, halfWidth: number, halfHeight: number]} LabelBox */

const MOST_LABELS = 300;
const LONGEST = 60;
const SECONDS_OF_SPEECH = 3;
/** Doors and props are labelled from this many pixels a cell, in small type up to the second. */
const LABEL_SCALE = 8;
const SMALL_TYPE_SCALE = 20;

/** @type {(a: LabelBox, b: LabelBox) => boolean} */
export const meet = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

/** @param {string} text */
const shortened = (text) => (text.length > LONGEST ? `${text.slice(0, LONGEST - 1)}…` : text);

/**
 * The places for a label that touch a thing: above, below, to either side, and then at its corners.
 * @param {LabelBox} thing
 * @param {number[]} size The label's half width and half height.
 * @param {number} gap
 * @returns {LabelBox[]}
 */
function around([x, y, halfWidth, halfHeight], [across, down], gap) {
  const [right, below] = [halfWidth + across + gap, halfHeight + down + gap];
  const shifts = [0, -1, 0, 1, 1, 0, -1, 0, 0.8, -1, -0.8, -1, 0.8, 1, -0.8, 1];
  return Array.from({ length: 8 }, (_, i) => [
    x + shifts[2 * i] * right,
    y + shifts[2 * i + 1] * below,
    across,
    down,
  ]);
}

/**
 * Sorts places by how many of the things they would cover. Equals keep their order.
 * @param {LabelBox[]} places
 * @param {LabelBox[]} things
 */
function byLeastCover(places, things) {
  const counted = places.map((place) => ({
    place,
    count: things.filter((thing) => meet(place, thing)).length,
  }));
  return counted.sort((a, b) => a.count - b.count).map(({ place }) => place);
}

/**
 * Doors side by side whose ids differ only in a last number share a label, such as "lab-door-1, 2".
 * @param {Scenery} scenery
 */
function doorLabelsOf(scenery) {
  /** @type {{ stem: string, text: string, area: Area }[]} */
  const labels = [];
  for (const [id, { at }] of scenery.door) {
    const [[x, y, z], stem, last] = [at, String(id).replace(/\d+$/, ""), labels.at(-1)];
    const [x0, y0, x1, y1, level] = last?.area ?? [];
    const isNext = z === level && ((x === Number(x1) + 1 && y === y0) || (y === Number(y1) + 1 && x === x0));
    if (last?.stem === stem && isNext) {
      last.text += `, ${String(id).slice(stem.length)}`;
      last.area.splice(2, 2, x, y);
    } else {
      labels.push({ stem, text: String(id), area: [x, y, x, y, z] });
    }
  }
  return labels;
}

export class Labels {
  /** @type {LabelBox[]} Those that have been written. */
  boxes = [];
  /** @type {LabelBox[]} The props that have got a label. */
  props = [];
  /** @type {LabelBox[]} What no label may cover. */
  #keptClear;
  #typeSize = 0;
  #context;
  #camera;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("viewer/camera.js").Camera} camera
   * @param {Scenery} scenery
   */
  constructor(context, camera, scenery) {
    this.#context = context;
    this.#camera = camera;
    this.#keptClear = [...scenery.door.values()]
      .filter(({ at }) => camera.sees(at, 1))
      .map(({ at }) => [...camera.pixelOf(at), camera.scale / 2, camera.scale / 2]);
    this.#setType(11);
  }

  /**
   * Writes each NPC's name, with what it is saying or doing, and gives the bubbles that found a place.
   * @param {Figure[]} figures
   * @param {import("viewer/player.js").Player} player
   * @param {LabelBox[]} below The ground's labels and their props, which a bubble covers only if it must.
   */
  writeBubbles(figures, player, below) {
    const [camera, { run, time, tickRate }] = [this.#camera, player];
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
    this.#keptClear.push(...bodies.filter((_, i) => player.isSelected(figures[i])));
    return figures.flatMap((figure, i) => {
      const { kind, id, mood, activity } = figure;
      const name = run.scenery.label.get(id)?.name ?? "";
      const doing = speech.get(id) ?? (mood === "stuck" ? mood : STYLE.captions[activity][name ? 1 : 0]);
      const text = shortened([name, doing].filter(Boolean).join(" · "));
      if (kind === "bug" || !text) return [];
      // Only a name is worth a place at the side, or hiding another agent.
      const places = around(bodies[i], this.#sizeOf(text, 7), 6).slice(0, name ? undefined : 2);
      const allowed = places.filter((place) => name || !bodies.some((body) => meet(place, body)));
      const colour = mood === "stuck" ? "stuck" : "text";
      const box = this.#write(text, byLeastCover(byLeastCover(allowed, below), bodies), colour, "bubble");
      if (box && box[0] !== bodies[i][0]) this.#drawLeader(box, bodies[i]);
      return box ? [{ figure, box }] : [];
    });
  }

  /**
   * @param {import("viewer/differences.js").SceneryGhost[]} ghosts
   * @param {LabelBox[]} below As for writeBubbles().
   */
  writeGhosts(ghosts, below) {
    for (const { area, text } of ghosts) {
      const places = around(this.#boxOf(area), this.#sizeOf(shortened(text), 7), 2);
      this.#write(shortened(text), byLeastCover(places, below), "ghost", "bubble");
    }
  }

  /** @param {Scenery} scenery */
  writePlaces(scenery) {
    const camera = this.#camera;
    const { width, levels } = scenery.map;
    for (let z = 0; z < levels && levels > 1 && width * camera.scale > 60; ++z) {
      const [x, y] = camera.pixelOf([-0.5, -0.5, z]);
      this.#write(`level ${z}`, [[x + 20, y - 11, ...this.#sizeOf(`level ${z}`, 0)]], "faint", "bare");
    }
    for (const { name, area } of scenery.room.values()) {
      const [[left, top, across], text] = [camera.boxOf(area), shortened(name)];
      const [size, y] = [this.#sizeOf(text, 7), top + Math.max(camera.scale / 2, 8)];
      const xs = across > 60 ? [left + 5 + size[0], left + across - 5 - size[0], left + across / 2] : [];
      this.#write(
        text,
        xs.map((x) => [x, y, ...size]),
        "text",
        "indoor",
      );
    }
    if (camera.scale < LABEL_SCALE) return;
    this.#setType(camera.scale < SMALL_TYPE_SCALE ? 9 : 11);
    for (const { text: whole, area } of doorLabelsOf(scenery)) {
      const text = shortened(whole);
      this.#write(text, around(this.#boxOf(area), this.#sizeOf(text, 3), 1), "faint", "indoor");
    }
    const props = [...scenery.prop.values()];
    // The widest props go first, since their labels lie on them and have no other place.
    for (const { name, area } of props.sort(({ area: a }, { area: b }) => b[2] - b[0] - (a[2] - a[0]))) {
      const [prop, text] = [this.#boxOf(area), shortened(name)];
      const size = this.#sizeOf(text, 3);
      /** @type {LabelBox} */
      const inside = [prop[0], prop[1], ...size];
      const [above, below, ...beside] = around(prop, size, 0);
      const style = size[0] <= prop[2] + 2 ? "bare" : prop[3] > 1.5 * size[1] + 5 ? "prop" : null;
      const onIt = style && this.#write(text, [inside], "text", style);
      if (onIt || this.#write(text, [below, above, inside, ...beside], "text", "indoor")) this.props.push(prop);
    }
  }

  /**
   * A bubble at an agent's side could be taken for a neighbour's, so a line joins the two.
   * @param {LabelBox} bubble
   * @param {LabelBox} body
   */
  #drawLeader([bubbleX, bubbleY, across, down], [x, y, radius]) {
    const capX = bubbleX + Math.sign(x - bubbleX) * (across - down);
    const length = Math.hypot(x - capX, y - bubbleY);
    /** @param {number} pixels From the middle of the bubble's round end. */
    const along = (pixels) => [
      capX + ((x - capX) * pixels) / length,
      bubbleY + ((y - bubbleY) * pixels) / length,
    ];
    setPaint(this.#context, ["faint"], 1.5);
    outline(this.#context, [along(down), along(length - radius)]).stroke();
  }

  /** @param {number} pixels */
  #setType(pixels) {
    this.#typeSize = pixels;
    this.#context.font = `${pixels}px system-ui, sans-serif`;
  }

  /**
   * @param {Area} area
   * @returns {LabelBox}
   */
  #boxOf(area) {
    const [left, top, width, height] = this.#camera.boxOf(area);
    return [left + width / 2, top + height / 2, width / 2, height / 2];
  }

  /**
   * @param {string} text
   * @param {number} padding
   * @returns {[halfWidth: number, halfHeight: number]}
   */
  #sizeOf(text, padding) {
    return [this.#context.measureText(text).width / 2 + padding, this.#typeSize - 2.5];
  }

  /**
   * Writes in the first free place, one that is wholly in sight if there is such, and gives that place.
   * @param {string} text
   * @param {LabelBox[]} places
   * @param {string} colour
   * @param {"bubble" | "bare" | "indoor" | "prop"} style The last two are plain tags with that background colour.
   */
  #write(text, places, colour, style) {
    const [context, { width, height }] = [this.#context, this.#camera];
    if (this.boxes.length >= MOST_LABELS) return undefined;
    /** @type {(inset: number) => (place: LabelBox) => boolean} */
    const isFree = (inset) => (place) =>
      meet(place, [width / 2, height / 2, width / 2 - inset * place[2], height / 2 - inset * place[3]]) &&
      !this.boxes.some((other) => meet(place, other)) &&
      !this.#keptClear.some((other) => meet(place, other));
    const place = places.find(isFree(2)) ?? places.find(isFree(0));
    if (!place) return undefined;
    this.boxes.push(place);
    const [x, y, across, down] = place;
    context.beginPath();
    context.roundRect(x - across, y - down, 2 * across, 2 * down, style === "bubble" ? down : 3);
    setPaint(context, style === "bubble" ? ["panel", 0.95] : [style === "bare" ? "panel" : style]);
    if (style !== "bare") context.fill();
    setPaint(context, ["line"]);
    if (style === "bubble") context.stroke();
    setPaint(context, [colour, style === "bubble" || colour === "faint" ? 1 : 0.8]);
    context.fillText(text, x, y + 0.5);
    return place;
  }
}
