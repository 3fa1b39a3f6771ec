// The map and everything on it, layer by layer.
import { SceneryDifferences } from "viewer/differences.js";
import { contextFor } from "viewer/dom.js";
import { pathOf, figuresAt, trailsOf } from "viewer/figures.js";
import { BugEasing } from "viewer/easing.js";
import { Ground } from "viewer/ground.js";
import { Labels, meet } from "viewer/labels.js";
import { drawLinks } from "viewer/links.js";
import { areaOf, holds } from "viewer/scenery.js";
import { STYLE, setPaint, drawBrackets, drawFigure, drawGhost, drawShape, outline } from "viewer/shapes.js";

/** @typedef {import("viewer/figures.js").Figure} Figure */
/** @typedef {import("viewer/scenery.js").Cell} Place */
/** @typedef {CanvasRenderingContext2D} Context */

// With more agents than this in sight, the layer would only be clutter. The selected agent always has it.
const MOST_WITH_BUBBLES = 80;
const MOST_WITH_PATHS = 150;
const MOST_WITH_TRAILS = 500;

export class Stage {
  layers = { paths: true, trails: true, labels: true, ghosts: true };
  /** @type {Figure[]} As last drawn. */
  figures = [];
  /** @type {Figure[]} Those of the other run. */
  ghosts = [];
  /** @type {Place | null} A cell to highlight. */
  spot = null;
  /** @type {Place[]} The cells of a wall that is being drawn. */
  sketch = [];
  /** @type {Set<number>} The NPCs that take orders along with the selected one. */
  companions = new Set();
  /** @type {ReturnType<Labels["writeBubbles"]>} */
  #bubbles = [];
  /** @type {import("viewer/differences.js").SceneryGhost[]} */
  #sceneryGhosts = [];
  #differences = new SceneryDifferences();
  #ground = new Ground();
  #easings = [new BugEasing(), new BugEasing()];
  #player;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("viewer/player.js").Player} player
   * @param {import("viewer/camera.js").Camera} camera
   */
  constructor(canvas, player, camera) {
    this.canvas = canvas;
    this.camera = camera;
    this.#player = player;
  }

  /** The selected agent, or else its ghost. */
  get chosen() {
    return [...this.figures, ...this.ghosts].find((figure) => this.#player.isSelected(figure));
  }

  draw() {
    const [player, camera, context] = [this.#player, this.camera, contextFor(this.canvas)];
    const { run, other, time } = player;
    camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
    run.scenery.seek(time);
    other?.scenery.seek(time);
    this.figures = run.covers(time) ? figuresAt(run, time) : [];
    this.ghosts = other?.covers(time) && this.layers.ghosts ? figuresAt(other, time) : [];
    [this.figures, this.ghosts].forEach((figures, i) => this.#easings[i].ease(figures, player));
    const selected = this.figures.filter((figure) => player.isSelected(figure));
    if (player.isFollowing && this.chosen) camera.centre(this.chosen.at);
    const seen = this.figures.filter(
      (figure) => camera.sees(figure.at, figure.radius + 3) && figure !== selected[0],
    );
    /** @type {(isOn: boolean, most: number) => Figure[]} */
    const given = (isOn, most) => (isOn && seen.length <= most ? seen : []);

    context.globalAlpha = 1;
    context.drawImage(
      this.#ground.image(camera, run.scenery, this.layers.labels),
      0,
      0,
      camera.width,
      camera.height,
    );
    this.#drawFixtures(context);
    const ghostsInSight = this.#drawSceneryGhosts(context);
    setPaint(context, ["wall", 0.5]);
    for (const cell of this.sketch) context.fillRect(...camera.boxOf(areaOf(cell)));
    this.#drawTrails(
      context,
      given(this.layers.trails, MOST_WITH_TRAILS).filter(({ kind }) => kind === "npc"),
      1.5,
    );
    this.#drawTrails(context, this.layers.trails ? selected : [], 6);
    this.#drawPaths(context, given(this.layers.paths, MOST_WITH_PATHS), selected.length > 0 ? 0.2 : 0.35);
    this.#drawPaths(context, this.layers.paths ? selected : [], 1);
    const stuck = seen.filter(({ mood }) => mood === "stuck");
    this.#drawFigures(context, [...seen.filter(({ mood }) => mood !== "stuck"), ...stuck, ...selected]);
    if (other) this.#drawGhosts(context, other);
    for (const { at, radius } of selected)
      drawBrackets(context, camera.pixelOf(at), radius * camera.scale + 5, "text");
    for (const { at, radius } of seen.filter(({ kind, id }) => kind === "npc" && this.companions.has(id)))
      drawBrackets(context, camera.pixelOf(at), radius * camera.scale + 5, "faint");
    if (this.spot)
      drawBrackets(context, camera.pixelOf(this.spot), camera.scale / 2 + 3, other ? "ghost" : "faint");
    this.#bubbles = [];
    if (this.layers.labels) {
      const labels = new Labels(context, camera, run.scenery);
      const stuckShown = stuck.length <= MOST_WITH_BUBBLES ? stuck : [];
      const speakers = new Set([...selected, ...stuckShown, ...given(true, MOST_WITH_BUBBLES)]);
      this.#bubbles = labels.writeBubbles([...speakers], player, this.#ground.labels);
      if (ghostsInSight.length <= MOST_WITH_BUBBLES) labels.writeGhosts(ghostsInSight, this.#ground.labels);
    }
  }

  /** @param {import("viewer/camera.js").Pixel} pixel The agent whose body is there, or else whose bubble is. */
  figureAt([x, y]) {
    const SLACK = 5;
    let [best, nearest] = [/** @type {Figure | null} */ (null), Infinity];
    for (const figure of [...this.figures, ...this.ghosts]) {
      const [figureX, figureY] = this.camera.pixelOf(figure.at);
      const distance = Math.hypot(figureX - x, figureY - y);
      if (distance < Math.min(nearest, figure.radius * this.camera.scale + SLACK))
        [best, nearest] = [figure, distance];
    }
    return best ?? this.#bubbles.find(({ box }) => meet(box, [x, y, 0, 0]))?.figure ?? null;
  }

  /** @param {import("viewer/camera.js").Pixel} pixel Names what stands there, which may have no room for a label. */
  namesAt(pixel) {
    const [cell, { door, link, prop, room }] = [this.camera.cellAt(pixel), this.#player.run.scenery];
    const named = [
      ...[...door].map(([id, { at, state }]) => ({ name: `${id}: ${state}`, area: areaOf(at) })),
      ...[...link].flatMap(([id, { from, to, state }]) =>
        [from, to].map((end) => ({ name: `${id}: ${state}`, area: areaOf(end) })),
      ),
      ...prop.values(),
      ...room.values(),
      ...this.#sceneryGhosts.map(({ area, text }) => ({ name: `in the other run: ${text}`, area })),
    ];
    return named.filter(({ area }) => cell && holds(area, areaOf(cell))).map(({ name }) => name);
  }

  /**
   * Brings a place into view, if it is out of it or too small to make out.
   * @param {Place} place
   */
  reveal(place) {
    const CLOSE_UP = 18;
    const { camera } = this;
    if (camera.scale < CLOSE_UP / 2) camera.zoom(CLOSE_UP / camera.scale);
    if (!camera.isFitted) camera.centre(place);
  }

  /** @param {Context} context */
  #drawFixtures(context) {
    const { camera } = this;
    const { door, link, exits } = this.#player.run.scenery;
    for (const { at, state } of door.values()) {
      if (camera.sees(at, 1))
        drawShape(context, STYLE.shapes[`${state} door`], camera.pixelOf(at), camera.scale);
    }
    for (const at of exits.get(0) ?? []) {
      if (camera.sees(at, 1)) drawShape(context, STYLE.shapes.exit, camera.pixelOf(at), camera.scale);
    }
    drawLinks(context, camera, [...link.values()]);
  }

  /** @param {Context} context Outlines what the other run has otherwise, and gives those that are in sight. */
  #drawSceneryGhosts(context) {
    const [camera, { run, other, time }] = [this.camera, this.#player];
    const isShown = other?.covers(time) && this.layers.ghosts;
    this.#sceneryGhosts = other && isShown ? this.#differences.between(run.scenery, other.scenery) : [];
    const inSight = this.#sceneryGhosts.filter(({ area }) => {
      const [left, top, width, height] = camera.boxOf(area);
      return left < camera.width && top < camera.height && left + width > 0 && top + height > 0;
    });
    context.setLineDash(camera.scale >= 8 ? [4, 4] : []);
    for (const { area, isEmpty } of inSight) {
      setPaint(context, ["ghost", 0.3]);
      if (!isEmpty) context.fillRect(...camera.boxOf(area));
      setPaint(context, ["ghost"], 2);
      context.strokeRect(...camera.boxOf(area));
    }
    context.setLineDash([]);
    return inSight;
  }

  /**
   * A line that breaks where it changes level.
   * @param {Context} context
   * @param {Place[]} points
   */
  #drawPolyline(context, points) {
    context.beginPath();
    points.forEach((place, i) =>
      context[place[2] === points[i - 1]?.[2] ? "lineTo" : "moveTo"](...this.camera.pixelOf(place)),
    );
    context.stroke();
  }

  /**
   * @param {Context} context
   * @param {Figure[]} figures
   * @param {number} seconds
   */
  #drawTrails(context, figures, seconds) {
    if (figures.length === 0) return;
    const { run, time, tickRate } = this.#player;
    const points = Math.round(8 * seconds);
    trailsOf(run, figures, time, { ticks: seconds * tickRate, points }).forEach((trail, i) => {
      const { kind, mood, radius } = figures[i];
      const colour = mood === "sprinting" ? "sprint" : kind;
      // A short wide line over a long thin one makes the trail fade and narrow toward its end.
      for (const share of [1, 0.5]) {
        setPaint(context, [colour, 0.15], Math.max(1, (0.8 - 0.4 * share) * radius * this.camera.scale));
        this.#drawPolyline(context, trail.slice(0, share * points + 1));
      }
    });
  }

  /**
   * @param {Context} context
   * @param {Figure[]} figures
   * @param {number} opacity
   */
  #drawPaths(context, figures, opacity) {
    const { camera } = this;
    for (const figure of figures.filter(({ kind }) => kind === "npc")) {
      const { points, goal } = pathOf(this.#player.run, figure, this.#player.time);
      setPaint(context, ["npc", opacity], 1 + opacity);
      this.#drawPolyline(context, points);
      if (goal) drawShape(context, STYLE.shapes.destination, camera.pixelOf(goal), camera.scale);
    }
  }

  /**
   * In their order, but with the fliers above the rest.
   * @param {Context} context
   * @param {Figure[]} figures
   */
  #drawFigures(context, figures) {
    const { label } = this.#player.run.scenery;
    /** @param {Figure} figure */
    const flies = ({ kind, id }) => kind === "npc" && label.get(id)?.flies;
    for (const figure of [...figures.filter((one) => !flies(one)), ...figures.filter(flies)]) {
      const [at, radius] = [this.camera.pixelOf(figure.at), figure.radius * this.camera.scale];
      if (flies(figure)) drawShape(context, STYLE.shapes.flier, at, Math.max(1.5, radius), figure.angle);
      drawFigure(context, at, radius, figure);
      if (figure.kind === "npc" && label.get(figure.id)?.player)
        drawShape(context, STYLE.shapes.player, at, radius);
    }
  }

  /**
   * Where the two runs have an agent in different places, a thin line joins its ghost to it.
   * @param {Context} context
   * @param {import("viewer/run.js").Run} other
   */
  #drawGhosts(context, other) {
    const [player, camera] = [this.#player, this.camera];
    /** @param {Figure} figure */
    const keyOf = ({ kind, id }) => (kind === "bug" ? -id : id);
    const selves = new Map(this.figures.map((figure) => [keyOf(figure), figure.at]));
    const ghosts = this.ghosts.filter(({ at, radius }) => camera.sees(at, radius));
    const selected = ghosts.filter((ghost) => player.isSelected(ghost));
    for (const trail of trailsOf(other, this.layers.trails ? selected : [], player.time, {
      ticks: 6 * player.tickRate,
      points: 48,
    })) {
      setPaint(context, ["ghost", 0.7], 1.5);
      context.setLineDash([2, 5]);
      this.#drawPolyline(context, trail);
      context.setLineDash([]);
    }
    for (const { at, radius } of selected)
      drawBrackets(context, camera.pixelOf(at), radius * camera.scale + 5, "ghost");
    for (const ghost of ghosts) {
      const self = selves.get(keyOf(ghost));
      const hasLeft = ghost.at.some((coordinate, i) => coordinate !== self?.[i]);
      drawGhost(context, camera.pixelOf(ghost.at), ghost.radius * camera.scale, ghost, hasLeft ? 1 : 0.3);
      if (self && hasLeft && (ghosts.length <= MOST_WITH_PATHS || player.isSelected(ghost))) {
        setPaint(context, ["ghost", 0.45]);
        outline(context, [camera.pixelOf(ghost.at), camera.pixelOf(self)]).stroke();
      }
    }
  }
}
