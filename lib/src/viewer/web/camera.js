// From cells to pixels and back. The levels lie side by side on one plane, which is measured in cells.

/** @typedef {import("viewer/scenery.js").Cell} Place */
/** @typedef {[x: number, y: number]} Pixel */

const LARGEST_CELL = 240;
const LARGEST_FITTED_CELL = 64;
const MARGIN = 28;

export class Camera {
  /** The point of the plane that is in the middle. */
  x = 0;
  y = 0;
  /** Pixels a cell. */
  scale = 1;
  width = 1;
  height = 1;
  /** Until the user moves it, it shows everything. */
  isFitted = true;

  /** @param {import("viewer/scenery.js").MapLayout} map */
  constructor(map) {
    this.map = map;
    this.pitchX = map.width + map.gap;
    this.pitchY = map.height + map.gap;
    this.planeWidth = map.across * this.pitchX - map.gap;
    // This includes the row south of the map, where exits may be.
    this.planeHeight = Math.ceil(map.levels / map.across) * this.pitchY - map.gap + 1;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    Object.assign(this, { width, height });
    if (this.isFitted) this.fit();
  }

  fit() {
    this.x = this.planeWidth / 2;
    this.y = this.planeHeight / 2;
    this.scale = this.#fittedScale();
    this.isFitted = true;
  }

  /** @param {Pixel} pixels */
  pan([right, down]) {
    this.x = Math.max(0, Math.min(this.planeWidth, this.x - right / this.scale));
    this.y = Math.max(0, Math.min(this.planeHeight, this.y - down / this.scale));
    this.isFitted = false;
  }

  /**
   * @param {number} factor
   * @param {Pixel} around The point under this pixel does not move.
   */
  zoom(factor, [x, y] = [this.width / 2, this.height / 2]) {
    const scale = Math.max(this.#fittedScale() / 2, Math.min(LARGEST_CELL, this.scale * factor));
    const shift = 1 - scale / this.scale;
    this.scale = scale;
    this.pan([(x - this.width / 2) * shift, (y - this.height / 2) * shift]);
  }

  /** @param {Place} place */
  centre(place) {
    const [x, y] = this.pixelOf(place);
    this.pan([this.width / 2 - x, this.height / 2 - y]);
  }

  /**
   * @param {Place} place
   * @returns {Pixel}
   */
  pixelOf([x, y, z]) {
    const { across } = this.map;
    return [
      (x + 0.5 + (z % across) * this.pitchX - this.x) * this.scale + this.width / 2,
      (y + 0.5 + Math.floor(z / across) * this.pitchY - this.y) * this.scale + this.height / 2,
    ];
  }

  /**
   * Left, top, width and height.
   * @param {import("viewer/scenery.js").Area} area
   * @returns {[number, number, number, number]}
   */
  boxOf([x0, y0, x1, y1, z]) {
    return [...this.pixelOf([x0 - 0.5, y0 - 0.5, z]), (x1 - x0 + 1) * this.scale, (y1 - y0 + 1) * this.scale];
  }

  /**
   * @param {Pixel} pixel
   * @returns {Place | null}
   */
  cellAt([x, y]) {
    const { width, height, levels, across } = this.map;
    const column = Math.floor((x - this.width / 2) / this.scale + this.x);
    const row = Math.floor((y - this.height / 2) / this.scale + this.y);
    const z = Math.floor(row / this.pitchY) * across + Math.floor(column / this.pitchX);
    const isOn = column >= 0 && column < this.planeWidth && row >= 0 && z < levels;
    return isOn && column % this.pitchX < width && row % this.pitchY < height
      ? [column % this.pitchX, row % this.pitchY, z]
      : null;
  }

  /**
   * @param {Place} place
   * @param {number} reach In cells.
   */
  sees(place, reach) {
    const [x, y] = this.pixelOf(place);
    const margin = reach * this.scale;
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /**
   * The cells in sight, an area for each level.
   * @returns {import("viewer/scenery.js").Area[]}
   */
  areasInSight() {
    const { width, height, levels } = this.map;
    return Array.from({ length: levels }, (_, z) => {
      const [left, top] = this.pixelOf([-0.5, -0.5, z]).map((edge) => -edge / this.scale);
      return /** @type {import("viewer/scenery.js").Area} */ ([
        Math.max(0, Math.floor(left)),
        Math.max(0, Math.floor(top)),
        Math.min(width - 1, Math.floor(left + this.width / this.scale)),
        Math.min(height - 1, Math.floor(top + this.height / this.scale)),
        z,
      ]);
    }).filter(([x0, y0, x1, y1]) => x0 <= x1 && y0 <= y1);
  }

  #fittedScale() {
    const [width, height] = [this.width, this.height].map((side) => Math.max(side - 2 * MARGIN, MARGIN));
    return Math.min(width / this.planeWidth, height / this.planeHeight, LARGEST_FITTED_CELL);
  }
}
