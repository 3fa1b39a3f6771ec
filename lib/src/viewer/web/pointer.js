// The mouse and fingers on the map: drag pans, the wheel or a pinch zooms, and a click selects.

/** @typedef {import("viewer/camera.js").Pixel} Pixel */
/**
 * @typedef {object} Tool What a live page adds.
 * @property {(pixel: Pixel) => boolean} press Returns true to handle the drag in place of panning.
 * @property {(pixel: Pixel) => void} drag
 * @property {(isCancelled: boolean) => void} release Ends the drag. A second finger cancels it.
 * @property {(pixel: Pixel, hasShift: boolean) => boolean} click On the ground. Returns true to keep the selection.
 * @property {(agent: import("viewer/run.js").Agent) => boolean} shiftClick On an agent. It returns the same.
 * @property {(pixel: Pixel) => string} hover Gives a cursor, or nothing for the usual one.
 */

/** A pointer that moves fewer pixels than this still counts as a click. */
const SLIP = 4;

/**
 * @param {import("viewer/stage.js").Stage} stage
 * @param {import("viewer/player.js").Player} player
 * @param {Tool} [tool]
 */
export function bindPointer(stage, player, tool) {
  const { canvas, camera } = stage;
  /** @type {Map<number, Pixel>} */
  const held = new Map();
  let travelled = 0;
  let isToolDrag = false;
  /** @type {(event: MouseEvent) => Pixel} */
  const pixelOf = (event) => [event.offsetX, event.offsetY];
  /** @type {(a: Pixel, b: Pixel) => number} */
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  /** @param {boolean} isCancelled */
  const endToolDrag = (isCancelled) => {
    if (isToolDrag) tool?.release(isCancelled);
    isToolDrag = false;
  };

  canvas.onpointerdown = (event) => {
    endToolDrag(true);
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    const isPlain = event.button === 0 && held.size === 1;
    travelled = isPlain ? 0 : Infinity;
    isToolDrag = isPlain && Boolean(tool?.press(pixelOf(event)));
  };
  canvas.onpointermove = (event) => {
    const [last, now] = [held.get(event.pointerId), pixelOf(event)];
    if (!last || isToolDrag) canvas.style.cursor = tool?.hover(now) || (stage.figureAt(now) ? "pointer" : "");
    if (!last) return void (canvas.title = stage.namesAt(now).join("\n"));
    held.set(event.pointerId, now);
    travelled += distance(last, now);
    if (isToolDrag) return tool?.drag(now);
    const anchor = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (anchor) {
      camera.zoom(Math.max(1, distance(now, anchor)) / Math.max(1, distance(last, anchor)), anchor);
    } else if (travelled > SLIP) {
      player.isFollowing = false;
      camera.pan([now[0] - last[0], now[1] - last[1]]);
    }
    player.onChange();
  };
  canvas.onpointerup = (event) => {
    if (isToolDrag) travelled = Infinity;
    endToolDrag(false);
    if (!held.delete(event.pointerId) || travelled > SLIP) return;
    const figure = stage.figureAt(pixelOf(event));
    const isHandled = figure
      ? event.shiftKey && tool?.shiftClick(figure)
      : tool?.click(pixelOf(event), event.shiftKey);
    if (!isHandled) player.select(figure);
  };
  canvas.onpointercancel = (event) => {
    endToolDrag(true);
    held.delete(event.pointerId);
  };
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pixelOf(event));
    player.onChange();
  };
}
