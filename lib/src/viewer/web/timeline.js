// The bar under the map: how many NPCs move, what went wrong when, and the present tick.
import { grouped, contextFor } from "viewer/dom.js";
import { circle, setPaint, drawMarkIcon, outline } from "viewer/shapes.js";
import { colourOf } from "viewer/theme.js";

const INSET = 8;
const ICONS_Y = 8;
const TRACK_TOP = 16;
const TRACK_BOTTOM = 33;

/** @param {number} seconds */
const clockText = (seconds) =>
  seconds < 60
    ? `${Number(seconds.toFixed(2))} s`
    : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

export class Timeline {
  #backdrop = document.createElement("canvas");
  #drawnFor = "";
  #canvas;
  #player;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("viewer/player.js").Player} player
   * @param {(mark: import("viewer/player.js").Mark) => void} goTo
   */
  constructor(canvas, player, goTo) {
    this.#canvas = canvas;
    this.#player = player;
    /** @param {PointerEvent} event */
    const scrub = (event) => {
      const share = (event.offsetX - INSET) / (canvas.clientWidth - 2 * INSET);
      player.show(Math.round(player.first + share * (player.last - player.first)));
    };
    canvas.onpointerdown = (event) => {
      const mark = this.#markAt(event);
      if (mark) return goTo(mark);
      canvas.setPointerCapture(event.pointerId);
      scrub(event);
    };
    canvas.onpointermove = (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) return scrub(event);
      const mark = this.#markAt(event);
      canvas.title = mark ? `Tick ${grouped(mark.tick)}, ${mark.kind}: ${mark.text}` : "";
    };
  }

  draw() {
    const [canvas, { first, last, time, tick }] = [this.#canvas, this.#player];
    const { clientWidth: width, clientHeight: height } = canvas;
    const wanted = [width, first, last, devicePixelRatio, colourOf("npc")].join();
    if (wanted !== this.#drawnFor) this.#drawBackdrop(contextFor(this.#backdrop, width, height), width);
    this.#drawnFor = wanted;
    const context = contextFor(canvas);
    context.globalAlpha = 1;
    context.drawImage(this.#backdrop, 0, 0, width, height);
    const x = this.#xOf(time);
    setPaint(context, ["npc", 0.14]);
    context.fillRect(INSET, TRACK_TOP, x - INSET, TRACK_BOTTOM - TRACK_TOP);
    setPaint(context, ["npc"], 2);
    outline(context, [
      [x, TRACK_TOP],
      [x, TRACK_BOTTOM],
    ]).stroke();
    circle(context, [x, (TRACK_TOP + TRACK_BOTTOM) / 2], 5).fill();
    Object.assign(canvas, { ariaValueMin: first, ariaValueMax: last, ariaValueNow: tick });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} width
   */
  #drawBackdrop(context, width) {
    const { run, first, last, tickRate, marks } = this.#player;
    setPaint(context, ["page"]);
    context.fillRect(INSET, TRACK_TOP, width - 2 * INSET, TRACK_BOTTOM - TRACK_TOP);
    const most = run.frames.reduce((so, { moving }) => Math.max(so, moving), 1);
    const heights = Array.from({ length: Math.max(0, width - 2 * INSET) }, (_, i) => {
      const time = first + (i / (width - 2 * INSET)) * (last - first);
      const moving = run.covers(time) ? run.frameAt(time).moving : 0;
      return [INSET + i, TRACK_BOTTOM - (moving / most) * (TRACK_BOTTOM - TRACK_TOP - 3)];
    });
    setPaint(context, ["mark", 0.35]);
    outline(context, [[INSET, TRACK_BOTTOM], ...heights, [width - INSET, TRACK_BOTTOM]]).fill();

    const least = (((last - first) / tickRate) * 70) / width;
    const step =
      [0.25, 1, 2, 5, 10, 30, 60, 300, 900].find((seconds) => seconds >= least) ??
      3600 * Math.ceil(least / 3600);
    setPaint(context, ["faint"]);
    for (let seconds = Math.ceil(first / tickRate / step) * step; seconds * tickRate <= last; seconds += step) {
      const x = this.#xOf(seconds * tickRate);
      const half = context.measureText(clockText(seconds)).width / 2;
      context.fillText(clockText(seconds), Math.max(half, Math.min(width - half, x)), TRACK_BOTTOM + 8);
    }
    for (const { tick } of marks.filter(({ kind }) => kind === "first difference")) {
      setPaint(context, ["ghost"], 2);
      outline(context, [
        [this.#xOf(tick), ICONS_Y],
        [this.#xOf(tick), TRACK_BOTTOM],
      ]).stroke();
    }
    for (const kind of /** @type {const} */ ([
      "refusal",
      "recovery",
      "first difference",
      "failed expectation",
    ])) {
      const shown = marks.filter((mark) => mark.kind === kind && mark.tick >= first && mark.tick <= last + 1);
      for (const x of new Set(shown.map(({ tick }) => Math.round(this.#xOf(tick)))))
        drawMarkIcon(context, [x, ICONS_Y], kind);
    }
  }

  /** @param {number} time */
  #xOf(time) {
    const { first, last } = this.#player;
    return INSET + ((time - first) / Math.max(1, last - first)) * (this.#canvas.clientWidth - 2 * INSET);
  }

  /** @param {PointerEvent} event */
  #markAt({ offsetX, offsetY }) {
    if (offsetY > TRACK_TOP) return null;
    const perTick = this.#xOf(1) - this.#xOf(0);
    const tick = (offsetX - this.#xOf(0)) / perTick;
    /** @param {{ tick: number }} mark */
    const distance = (mark) => Math.abs(mark.tick - tick) * perTick;
    return this.#player.marks
      .filter((mark) => distance(mark) <= 6)
      .sort((a, b) => distance(a) - distance(b))[0];
  }
}
