// Where the other run's cells, doors, links, props and exits are not as in this one.
import { areaOf, holds } from "viewer/scenery.js";

/** @typedef {import("viewer/scenery.js").Scenery} Scenery */
/** @typedef {import("viewer/scenery.js").Area} Area */
/**
 * @typedef {object} SceneryGhost
 * @property {Area} area
 * @property {string} text What the other run has there.
 * @property {boolean} isEmpty Whether that is nothing, or open floor.
 */

/** Two unrelated maps differ in more places than are of use to draw. */
const MOST_AREAS = 20000;

/**
 * The cells that differ, joined into rectangles. Maps of two sizes are compared where they overlap.
 * @param {Scenery} ours
 * @param {Scenery} theirs
 */
function cellGhosts(ours, theirs) {
  const [width, height, levels] = /** @type {const} */ (["width", "height", "levels"]).map((side) =>
    Math.min(ours.map[side], theirs.map[side]),
  );
  const { grounds } = theirs.map;
  /** @type {SceneryGhost[]} */
  const ghosts = [];
  /** @type {Map<string, Area>} The lowest rectangle for each span of a row. */
  const lowest = new Map();
  for (let row = 0; row < height * levels && ghosts.length < MOST_AREAS; ++row) {
    const [y, z] = [row % height, Math.floor(row / height)];
    const [own, other] = [ours, theirs].map((one) => one.cells.subarray(one.indexOf([0, y, z])));
    for (let x = 0; x < width; ++x) {
      if (own[x] === other[x]) continue;
      const [first, symbol] = [x, other[x]];
      while (x + 1 < width && other[x + 1] === symbol && own[x + 1] !== symbol) ++x;
      const span = [first, x, z, symbol].join();
      const above = lowest.get(span);
      if (above?.[3] === y - 1) {
        above[3] = y;
        continue;
      }
      /** @type {Area} */
      const area = [first, y, x, y, z];
      const ground = grounds.find((one) => one.symbol === symbol);
      lowest.set(span, area);
      ghosts.push({ area, text: ground?.name ?? String.fromCharCode(symbol), isEmpty: ground === grounds[0] });
    }
  }
  return ghosts;
}

/**
 * @param {Scenery} scenery
 * @returns {Map<string, { area: Area, name: string, state: string }>} By what they are and where.
 */
function fixturesOf({ door, link, prop, exits }) {
  const fixtures = [
    ...[...door].map(([id, { at, state }]) => ({ area: areaOf(at), name: `${id}`, state })),
    ...[...link].flatMap(([id, { from, to, oneWay, state }]) =>
      [from, to].map((end) => ({
        area: areaOf(end),
        name: `${id}`,
        state: oneWay ? `${state}, one way` : state,
      })),
    ),
    ...[...prop.values()].map(({ area, name, solid }) => ({ area, name, state: solid ? "" : "walkable" })),
    ...(exits.get(0) ?? []).map((at) => ({ area: areaOf(at), name: "exit", state: "" })),
  ];
  return new Map(fixtures.map((fixture) => [`${fixture.area} ${fixture.name}`, fixture]));
}

export class SceneryDifferences {
  /** @type {SceneryGhost[]} */
  #cells = [];
  #cellsFor = "";

  /**
   * @param {Scenery} ours
   * @param {Scenery} theirs
   * @returns {SceneryGhost[]}
   */
  between(ours, theirs) {
    const versions = `${ours.version} ${theirs.version}`;
    if (this.#cellsFor !== versions) [this.#cells, this.#cellsFor] = [cellGhosts(ours, theirs), versions];
    const [own, other] = [fixturesOf(ours), fixturesOf(theirs)];
    const fixtures = [
      ...[...other]
        .filter(([key, { state }]) => own.get(key)?.state !== state)
        .map(([, { area, name, state }]) => ({
          area,
          text: state ? `${name}: ${state}` : name,
          isEmpty: false,
        })),
      ...[...own]
        .filter(([key]) => !other.has(key))
        .map(([, { area, name }]) => ({ area, text: `no ${name}`, isEmpty: true })),
    ];
    // A solid prop's cells are wall, and its own ghost says more.
    return [
      ...fixtures,
      ...this.#cells.filter((cells) => !fixtures.some(({ area }) => holds(area, cells.area))),
    ];
  }
}
