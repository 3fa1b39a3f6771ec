// Buttons and keys. One table gives both the bindings and the help.
import { element, make, typed } from "viewer/dom.js";
import { SPEEDS } from "viewer/player.js";
import { bindSearch } from "viewer/search.js";

/**
 * @typedef {object} Binding
 * @property {string} keys As the help shows them.
 * @property {string} help
 * @property {[names: string[], action: () => void][]} actions By `KeyboardEvent.key`, or by `#id` of a button.
 */

/** @typedef {import("viewer/viewer.js").Viewer} Viewer */

/**
 * @param {string} keys
 * @param {string} help
 * @param {...[names: string[], action: () => void]} actions
 * @returns {Binding}
 */
export function binding(keys, help, ...actions) {
  return { keys, help, actions };
}

/** @param {Viewer} viewer */
function timeBindings(viewer) {
  const { player } = viewer;
  /** @param {number} by */
  const shiftSpeed = (by) => () => (player.speed = SPEEDS[SPEEDS.indexOf(player.speed) + by] ?? player.speed);
  /** @param {number} by */
  const step = (by) => () => player.step(by);
  /** @param {number} by */
  const skip = (by) => () => {
    const { isPlaying } = player;
    player.step(by * player.tickRate);
    player.isPlaying = isPlaying;
  };
  /** @param {import("viewer/player.js").Mark} [mark] */
  const goTo = (mark) => mark && viewer.goTo(mark);
  const marks = () => player.marks.filter(({ tick }) => player.covers(tick));
  const lastMark = () => goTo(marks().findLast(({ tick }) => tick <= player.run.frameAt(player.tick - 1).tick));
  const nextMark = () => goTo(marks().find(({ tick }) => tick > player.tick));
  const toStart = () => player.show(player.first);
  return [
    binding("Space", "play or pause", [[" ", "#play"], () => player.play(!player.isPlaying)]),
    binding("← →", "step a tick", [["ArrowLeft", "#back"], step(-1)], [["ArrowRight", "#forward"], step(1)]),
    binding("Shift ← →", "skip a second", [["ShiftArrowLeft"], skip(-1)], [["ShiftArrowRight"], skip(1)]),
    binding("Home End", "the start, the end", [["Home"], toStart], [["End", "#to-live"], () => player.toEnd()]),
    binding(", .", "the previous and the next mark", [[","], lastMark], [["."], nextMark]),
    binding("[ ]", "slower, faster", [["["], shiftSpeed(-1)], [["]"], shiftSpeed(1)]),
  ];
}

/** @param {Viewer} viewer */
function mapBindings(viewer) {
  const { player, stage } = viewer;
  const { camera } = stage;
  /** @type {(key: string, right: number, down: number) => [string[], () => void]} */
  const pan = (key, right, down) => [
    [key],
    () => {
      player.isFollowing = false;
      camera.pan([-80 * right, -80 * down]);
    },
  ];
  /** @param {number} factor */
  const zoom = (factor) => () => camera.zoom(factor);
  /** @param {number} by */
  const cycle = (by) => () => {
    const index = stage.figures.findIndex((figure) => player.isSelected(figure));
    viewer.focus(stage.figures.at((Math.max(index, by > 0 ? -1 : 0) + by) % stage.figures.length) ?? null);
  };
  const fit = () => {
    player.isFollowing = false;
    camera.fit();
  };
  const follow = () => (player.isFollowing = !player.isFollowing && player.selection !== null);
  return [
    binding(
      "W A S D",
      "pan, or drag the map",
      pan("w", 0, -1),
      pan("a", -1, 0),
      pan("s", 0, 1),
      pan("d", 1, 0),
    ),
    binding(
      "+ -",
      "zoom, or use the wheel",
      [["+", "=", "#zoom-in"], zoom(1.4)],
      [["-", "#zoom-out"], zoom(1 / 1.4)],
    ),
    binding("0", "show everything", [["0", "#fit"], fit]),
    binding("P N", "the previous and the next agent", [["p"], cycle(-1)], [["n"], cycle(1)]),
    binding("/", "find an agent", [["/"], () => element("find").focus()]),
    binding("F", "follow the selected agent", [["f", "#follow"], follow]),
    binding("Esc", "deselect", [["Escape", "#deselect"], () => player.select(null)]),
    binding("T", "light or dark", [["t", "#theme"], () => viewer.switchTheme()]),
    binding("?", "these keys", [["?", "#help"], () => typed("keys", HTMLDialogElement).showModal()]),
  ];
}

/** @param {Viewer} viewer */
function bindFields(viewer) {
  const { player, stage } = viewer;
  const speed = typed("speed", HTMLSelectElement);
  speed.append(...SPEEDS.map((factor) => new Option(`${factor}×`, String(factor))));
  let isByKeyboard = false;
  speed.onkeydown = () => (isByKeyboard = true);
  speed.onpointerdown = () => (isByKeyboard = false);
  speed.onchange = () => {
    player.speed = Number(speed.value);
    if (!isByKeyboard) speed.blur();
  };
  for (const button of element("layers").querySelectorAll("button")) {
    const layer = /** @type {keyof typeof stage.layers} */ (button.dataset.layer);
    button.onclick = () => {
      stage.layers[layer] = !stage.layers[layer];
      button.ariaPressed = String(stage.layers[layer]);
      player.onChange();
    };
  }
}

/**
 * @param {Viewer} viewer
 * @param {Binding[]} more
 */
export function bindControls(viewer, more) {
  const bindings = [...timeBindings(viewer), ...mapBindings(viewer), ...more];
  const actions = new Map(
    bindings.flatMap((one) => one.actions).flatMap(([names, action]) => names.map((name) => [name, action])),
  );
  /** @param {string} name */
  const act = (name) => {
    actions.get(name)?.();
    viewer.player.onChange();
  };
  for (const name of actions.keys()) {
    if (name.startsWith("#")) element(name.slice(1)).onclick = () => act(name);
  }
  // A button that keeps the focus after a click would take Space for itself.
  addEventListener(
    "click",
    ({ target, detail }) =>
      detail > 0 &&
      target instanceof Element &&
      /** @type {HTMLElement | null} */ (target.closest("button, summary"))?.blur(),
  );
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    const field =
      target instanceof HTMLElement && target.matches("input, select, dialog, dialog *") ? target : null;
    if (field && key === "Escape") field.blur();
    const isShortcut = event.metaKey || (event.ctrlKey !== event.altKey && !"[]".includes(key));
    if (
      field ||
      isShortcut ||
      (target instanceof Element && target.matches("button, summary") && (key === " " || key === "Enter"))
    )
      return;
    const name = key.length === 1 ? key.toLowerCase() : `${shiftKey ? "Shift" : ""}${key}`;
    if (!actions.has(name)) return;
    event.preventDefault();
    act(name);
  });
  element("key-list").append(...bindings.flatMap(({ keys, help }) => [make("dt", keys), make("dd", help)]));
  bindFields(viewer);
  bindSearch(viewer);
}
