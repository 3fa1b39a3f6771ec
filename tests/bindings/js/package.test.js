// What is particular to JavaScript: mistakes, memory that moves, and lifetimes.
import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { NavsimError, Scenario, World, commandText, init, version } from "navsim";
import manifest from "./node_modules/navsim/package.json" with { type: "json" };

const SETUP = { grid: { width: 30, height: 30 }, npcs: [{ id: 1, count: 50, order: { do: "wander" } }] };

const early = Promise.resolve().then(() => new World(SETUP));
await assert.rejects(early, /await init/);
await assert.rejects(init(new Uint8Array(8)));
await init();

test("the package has the engine's version", () => assert.equal(version(), manifest.version));

test("a mistake in an object names its key, and queues nothing", () => {
  const world = new World(SETUP);
  const before = world.save();
  for (const [command, message] of [
    [{ do: "goto" }, /one of .*go_to/],
    [{ do: "go_to", npc: 1 }, /go_to needs `to`/],
    [{ do: "go_to", npc: 1, to: [1, 1], whithin: 2 }, /no `whithin`/],
    [{ do: "go_to", npc: 1, to: [1] }, /go_to.to must be \[x, y\].*not \[1\]$/],
    [{ do: "go_to", npc: 1, to: { x: 1n, y: NaN } }, /not {x: 1n, y: NaN}$/],
    [{ do: "go_to", npc: 1.5, to: [1, 1] }, /go_to.npc\[0\] must be a whole number/],
    [{ do: "hold", npc: 1, urgency: "great" }, /one of none, low/],
    [{ do: "push", npc: 1, velocity: [1, 0], time: 0.5 }, /whole ticks, or { seconds }/],
    [{ do: "say", npc: 1, text: "a\0b" }, /zero character/],
    [null, /`do`/],
  ]) {
    assert.throws(() => world.apply(command), { name: "TypeError", message });
  }
  assert.deepEqual(world.save(), before);
});

test("the engine's refusals have its message and a code", () => {
  assert.throws(() => new Scenario("tocks: 5", { file: "mine.yaml" }), { code: "input", message: /^mine.yaml:1:1/ });
  assert.throws(() => new Scenario("{ticks: 1, grid: {file: a.tmx}}"), { code: "input", message: /navsim bundle/ });
  assert.throws(() => new Scenario("[".repeat(100_000)), { code: "input" });
  assert.throws(() => World.load(new Uint8Array(9)), { code: "input" });
  assert.throws(() => new World(SETUP).step(-1), { code: "argument" });
  assert.throws(() => new World(SETUP).saveFlight(), NavsimError);
});

test("a command can be sent as text", () =>
  assert.equal(commandText({ do: "go_to", npc: "geese", to: [1.5, 2] }), "{do: go_to, npc: geese, to: [1.5, 2]}"));

test("a disposed world throws, and may be disposed again", () => {
  const world = new World(SETUP);
  world[Symbol.dispose]();
  world.dispose();
  assert.throws(() => world.step(), { code: "handle" });
  assert.throws(() => world.npcs.pos, { code: "handle" });
});

test("an array that is kept stays as it was when the memory grows", () => {
  const world = new World(SETUP);
  const { pos } = world.npcs;
  const copy = [...pos];
  world.step(50);
  const large = new World({ grid: { rows: Array(3000).fill(".".repeat(3000)) }, npcs: [{ id: 1, at: [2999, 7] }] });
  assert.deepEqual([...large.npcs.pos], [2999, 7, 0]);
  assert.deepEqual([...pos], copy);
  assert.notDeepEqual(world.npcs.pos, pos);
  large.dispose();
});

test("a field can be read into the game's own array", () => {
  const { npcs } = new World(SETUP);
  assert.deepEqual(npcs.read("pos", new Float32Array(999)), Float32Array.from(npcs.pos));
  assert.throws(() => npcs.read("pos", new Float32Array(149)), RangeError);
});

test("worlds that are forgotten give their memory back", async () => {
  const large = new World({ grid: { width: 2000, height: 2000 }, npcs: [{ id: 1, count: 50_000 }] });
  // Together they are several times what WebAssembly can hold.
  for (let i = 0; i < 150; ++i) {
    large.copy();
    globalThis.gc();
    await setTimeout();
  }
  assert.equal(large.npcs.count, 50_000);
});

test("a run reports its expectations, with another seed", () => {
  const text = "{ticks: 30, grid: {size: [9, 9]}, npcs: [{id: 1, count: 3}], expect: [{event: said}]}";
  const scenario = new Scenario(text, { seed: 2n ** 63n });
  const world = new World(scenario);
  world.step(scenario.ticks);
  const report = scenario.run();
  assert.deepEqual([report.ok, report.expectations[0].standing, report.digest], [false, "failed", world.digest]);
  assert.notEqual(new Scenario(text).run().digest, report.digest);
});
