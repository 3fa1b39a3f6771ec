// The static layer of the map, which is cached until the camera or the scenery changes. The time to draw it
// depends on the window's size, not on the map's.
import { contextFor } from "viewer/dom.js";
import { Labels } from "viewer/labels.js";
import { STYLE, setPaint, drawShape, outline } from "viewer/shapes.js";
import { colourOf } from "viewer/theme.js";

/** @typedef {import("viewer/camera.js").Camera} Camera */
/** @typedef {import("viewer/scenery.js").Scenery} Scenery */
/** @typedef {import("viewer/scenery.js").Area} Area */
/** @typedef {CanvasRenderingContext2D} Context */

/** With fewer pixels a cell than this, marks and grid lines are left out. */
const DETAIL_SCALE = 10;

/**
 * Draws the cells as a scaled image with one pixel a cell. Cells smaller than the screen's pixels are sampled.
 * @param {Context} context
 * @param {Camera} camera
 * @param {Scenery} scenery
 * @param {Area} area
 */
function drawCells(context, camera, scenery, area) {
  const colours = new Uint8Array(4 * 256);
  for (const { symbol, colour: name } of scenery.map.grounds.slice(1)) {
    const rgb = parseInt(colourOf(name).slice(1), 16);
    colours.set([rgb >> 16, rgb >> 8, rgb, 255], 4 * symbol);
  }
  const [x0, y0, x1, y1, z] = area;
  const block = Math.ceil(1 / camera.scale);
  const image = new ImageData(Math.floor((x1 - x0) / block) + 1, Math.floor((y1 - y0) / block) + 1);
  const [pixels, palette] = [new Uint32Array(image.data.buffer), new Uint32Array(colours.buffer)];
  for (let y = y0, i = 0; y <= y1; y += block) {
    const row = scenery.indexOf([0, y, z]);
    for (let x = x0; x <= x1; x += block) pixels[i++] = palette[scenery.cells[row + x]];
  }
  const tile = new OffscreenCanvas(image.width, image.height);
  tile.getContext("2d")?.putImageData(image, 0, 0);
  context.globalAlpha = 1;
  context.imageSmoothingEnabled = camera.scale < 2;
  context.drawImage(tile, ...camera.boxOf(area));
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Scenery} scenery
 * @param {Area} area
 */
function drawDetail(context, camera, scenery, area) {
  const [x0, y0, x1, y1, z] = area;
  const marks = new Map(scenery.map.grounds.map((ground) => [ground.symbol, ground.marks]));
  for (let y = y0; y <= y1; ++y) {
    for (let x = x0; x <= x1; ++x) {
      const mark = marks.get(scenery.cells[scenery.indexOf([x, y, z])]);
      if (mark?.parts.length) drawShape(context, mark, camera.pixelOf([x, y, z]), camera.scale);
    }
  }
  const [left, top, width, height] = camera.boxOf(area);
  setPaint(context, ["mark", 0.13]);
  for (let x = left + camera.scale; x < left + width - 1; x += camera.scale)
    outline(context, [
      [x, top],
      [x, top + height],
    ]).stroke();
  for (let y = top + camera.scale; y < top + height - 1; y += camera.scale)
    outline(context, [
      [left, y],
      [left + width, y],
    ]).stroke();
}

/**
 * @param {Context} context
 * @param {Camera} camera
 * @param {Scenery} scenery
 */
function drawProps(context, camera, scenery) {
  const inset = STYLE.prop.inset * camera.scale;
  for (const { area, solid } of scenery.prop.values()) {
    const [left, top, width, height] = camera.boxOf(area);
    if (left > camera.width || top > camera.height || left + width < 0 || top + height < 0) continue;
    setPaint(context, ["indoor"]);
    if (solid) context.fillRect(left - 0.5, top - 0.5, width + 1, height + 1);
    setPaint(context, ["prop", solid ? 1 : STYLE.prop.walkableOpacity]);
    context.beginPath();
    context.roundRect(
      left + inset,
      top + inset,
      width - 2 * inset,
      height - 2 * inset,
      STYLE.prop.corner * camera.scale,
    );
    context.fill();
  }
}

export class Ground {
  /** @type {import("viewer/labels.js").LabelBox[]} Where the image has text, and the props that it names. */
  labels = [];
  #canvas = document.createElement("canvas");
  /** @type {unknown[]} */
  #drawnFor = [];

  /**
   * @param {Camera} camera
   * @param {Scenery} scenery
   * @param {boolean} hasLabels
   */
  image(camera, scenery, hasLabels) {
    const { x, y, scale, width, height } = camera;
    const wanted = [
      x,
      y,
      scale,
      width,
      height,
      devicePixelRatio,
      scenery,
      scenery.version,
      colourOf("floor"),
      hasLabels,
    ];
    if (wanted.some((value, i) => value !== this.#drawnFor[i])) {
      this.#drawnFor = wanted;
      const context = contextFor(this.#canvas, width, height);
      const areas = camera.areasInSight();
      setPaint(context, ["floor"]);
      for (const area of areas) context.fillRect(...camera.boxOf(area));
      setPaint(context, ["indoor"]);
      for (const area of scenery.map.indoor) context.fillRect(...camera.boxOf(area));
      for (const { area } of scenery.room.values()) context.fillRect(...camera.boxOf(area));
      for (const area of areas) {
        drawCells(context, camera, scenery, area);
        if (scale >= DETAIL_SCALE) drawDetail(context, camera, scenery, area);
      }
      drawProps(context, camera, scenery);
      const labels = new Labels(context, camera, scenery);
      if (hasLabels) labels.writePlaces(scenery);
      this.labels = [...labels.boxes, ...labels.props];
    }
    return this.#canvas;
  }
}
