// What does not move, drawn once for each place of the camera. Its cost goes by pixels, not by the map's size.
import { penFor } from "viewer/dom.js";
import { Labels } from "viewer/labels.js";
import { dip, drawMarks, outline } from "viewer/shapes.js";
import { ink } from "viewer/theme.js";

/** @typedef {import("viewer/camera.js").Camera} Camera */
/** @typedef {import("viewer/scenery.js").Scenery} Scenery */
/** @typedef {import("viewer/scenery.js").Area} Area */
/** @typedef {CanvasRenderingContext2D} Pen */

/** Pixels a cell, below which marks and grid lines would be noise. */
const DETAIL_SCALE = 10;

/**
 * One pixel of an image for each cell, or for each few cells if they are smaller than the screen's pixels.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scenery} scenery
 * @param {Area} area
 */
function drawCells(pen, camera, scenery, area) {
  const colours = new Uint8Array(4 * 256);
  for (const { symbol, ink: name } of scenery.map.grounds.slice(1)) {
    const rgb = parseInt(ink(name).slice(1), 16);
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
  pen.globalAlpha = 1;
  pen.imageSmoothingEnabled = camera.scale < 2;
  pen.drawImage(tile, ...camera.boxOf(area));
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scenery} scenery
 * @param {Area} area
 */
function drawDetail(pen, camera, scenery, area) {
  const [x0, y0, x1, y1, z] = area;
  const marks = new Map(scenery.map.grounds.map((ground) => [ground.symbol, ground.marks]));
  for (let y = y0; y <= y1; ++y) {
    for (let x = x0; x <= x1; ++x) {
      const mark = marks.get(scenery.cells[scenery.indexOf([x, y, z])]);
      if (mark?.length) drawMarks(pen, camera.pixelOf([x, y, z]), camera.scale, mark);
    }
  }
  const [left, top, width, height] = camera.boxOf(area);
  dip(pen, ["mark", 0.13]);
  for (let x = left + camera.scale; x < left + width - 1; x += camera.scale)
    outline(pen, [
      [x, top],
      [x, top + height],
    ]).stroke();
  for (let y = top + camera.scale; y < top + height - 1; y += camera.scale)
    outline(pen, [
      [left, y],
      [left + width, y],
    ]).stroke();
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scenery} scenery
 */
function drawProps(pen, camera, scenery) {
  const inset = 0.06 * camera.scale;
  for (const { area, solid } of scenery.prop.values()) {
    const [left, top, width, height] = camera.boxOf(area);
    if (left > camera.width || top > camera.height || left + width < 0 || top + height < 0) continue;
    dip(pen, ["indoor"]);
    if (solid) pen.fillRect(left - 0.5, top - 0.5, width + 1, height + 1);
    dip(pen, ["prop", solid ? 1 : 0.45]);
    pen.beginPath();
    pen.roundRect(left + inset, top + inset, width - 2 * inset, height - 2 * inset, 0.16 * camera.scale);
    pen.fill();
  }
}

export class Ground {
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
      ink("floor"),
      hasLabels,
    ];
    if (wanted.some((value, i) => value !== this.#drawnFor[i])) {
      this.#drawnFor = wanted;
      const pen = penFor(this.#canvas, width, height);
      const areas = camera.areasInSight();
      dip(pen, ["floor"]);
      for (const area of areas) pen.fillRect(...camera.boxOf(area));
      dip(pen, ["indoor"]);
      for (const area of scenery.map.indoor) pen.fillRect(...camera.boxOf(area));
      for (const { area } of scenery.room.values()) pen.fillRect(...camera.boxOf(area));
      for (const area of areas) {
        drawCells(pen, camera, scenery, area);
        if (scale >= DETAIL_SCALE) drawDetail(pen, camera, scenery, area);
      }
      drawProps(pen, camera, scenery);
      if (hasLabels) new Labels(pen, camera).writePlaces(scenery);
    }
    return this.#canvas;
  }
}
