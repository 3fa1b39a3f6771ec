// A replay shows the tick and the agent that were asked for, or says why not.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { logOf, navsim, pageOf, testInBrowsers, urlOf, write } from "./harness.js";

const SIZE = [20, 12];
const farm = {
  ticks: 300,
  grid: { size: SIZE },
  doors: [{ id: "gate", at: [17, 2] }],
  rooms: [{ id: "shed", area: [13, 6, 19, 11], props: [{ id: "bench", at: [1, 2], span: [2, 1] }] }],
  exits: [[0, 12]],
  bugs: [{ id: 4, at: [0, 0] }],
  npcs: [
    { id: 1, name: "shepherd", role: "scout", at: [2, 2], order: { do: "go_to", to: [12, 2] } },
    { id: 2, name: "Zoë", tags: ["flock"], at: [4, 6] },
    { id: 7, name: "sheep", tags: ["flock"], at: [6, 8] },
  ],
  commands: [
    { tick: 20, do: "teleport", npc: 7, to: [8, 8] },
    { tick: 30, do: "stop", npc: "shepherd" },
    { tick: 40, do: "look_at", npc: "flock", angle: 90 },
    { tick: 50, do: "teleport", npc: 2, to: [14, 8] },
    { tick: 60, do: "spawn_npc", id: 9, name: "lamb", at: [9, 10] },
    { tick: 60, do: "set", npc: "lamb", speed: 1 },
    { tick: 70, do: "remove", npc: "lamb" },
    { tick: 80, do: "spawn_bug", id: 5, at: [1, 11] },
  ],
  expect: [
    { event: "teleported", count: 0 },
    { event: "arrived", npc: "Zoë", by: 200 },
    { event: "door_opened" },
    { event: "bug_advanced", bug: 4, min: 99 },
  ],
};

/** It has too many ticks for a page. */
const patrol = { do: "patrol", points: [1, 8].map((x) => [x, 1]) };
const long = {
  ticks: 500_001,
  tick_rate: 50,
  grid: { size: [10, 5] },
  npcs: [{ id: 1, at: [1, 1], order: patrol }],
  commands: [
    { tick: 605, do: "teleport", npc: 1, to: [0, 4] },
    { tick: 901, do: "say", npc: 1, text: "hello" },
    { tick: 2000, do: "remove", npc: 1 },
  ],
  expect: [{ event: "teleported", count: 0 }],
};

const meets = (label, [x, y], reach) =>
  Math.abs(label.x - x) < label.width / 2 + reach && Math.abs(label.y - y) < label.height / 2 + reach;

testInBrowsers("what a replay points at", {
  async "selects the agent of a failure or a refusal, or nobody"(tab) {
    await tab.open(pageOf("farm", farm));
    for (const [failure, tick, name] of [
      ["teleported", 20, "sheep"],
      ["arrived", 200, "Zoë"],
      ["door_opened", 300, ""],
      ["bug_advanced", 300, "Bug 4"],
    ]) {
      await tab.go("#tick=0&npc=1");
      await tab.click("#failure-list button", `{event: ${failure}`);
      assert.deepEqual([await tab.tick(), await tab.text("#agent-name")], [tick, name]);
    }
    await tab.go("#tick=45&npc=1");
    await tab.press(".");
    await tab.hasFragment("#tick=50&npc=2");
  },

  async "keeps a failure's tick and agent when it is thinned"(tab) {
    await tab.open(pageOf("long", long));
    await tab.shows("#thinned", "one tick in 3");
    assert.equal(await tab.tick(), 605);
    const expect = [1, 2].map((npc) => ({ npc, activity: "walking", tick: 1 }));
    await tab.open(
      pageOf("throng", { ticks: 2, grid: { size: [400, 400] }, npcs: [{ id: 1, count: 20_001 }], expect }),
    );
    await tab.shows("#thinned", "one agent in 2");
    for (const npc of [1, 2]) {
      await tab.click("#failure-list button", `npc: ${npc}`);
      assert.deepEqual([await tab.text("#agent-name"), (await tab.state()).activity], [`NPC ${npc}`, ["idle"]]);
    }
  },

  async "has one tick on its clock, in its panel and in its URL"(tab) {
    await tab.open(pageOf("long", long) + "#tick=702&npc=1");
    const log = logOf("long.json --ticks 1000", 1);
    for (const key of ["Shift+ArrowRight", "ArrowRight", "Shift+ArrowLeft", "ArrowLeft"]) {
      const before = await tab.tick();
      await tab.press(key);
      const tick = await tab.tick();
      assert.equal(Math.sign(tick - before), key.endsWith("Right") ? 1 : -1);
      assert.deepEqual((await tab.state())["pos.x"], [String(log[tick].npcs[0].pos[0])]);
      await tab.hasFragment(`#tick=${tick}&npc=1`);
      await tab.go(`#tick=${tick}&npc=1`);
      assert.deepEqual([await tab.tick(), await tab.text("#notice")], [tick, ""]);
    }
    await tab.click("#events button", "hello");
    await tab.shows("#notice", /Tick 901 is thinned out.* tick 903/);
  },

  async "says that a tick or an agent is not on the page"(tab) {
    await tab.open(pageOf("late", farm, "--from 100"));
    assert.equal(await tab.tick(), 200);
    await tab.click("#failure-list button", "{event: teleported");
    await tab.shows("#notice", "Tick 20 is not on this page, which has ticks 100 to 300");
    assert.equal(await tab.tick(), 200);
    await tab.press("ArrowRight");
    assert.equal(await tab.text("#notice"), "");
    await tab.go("#tick=5000&bug=999");
    await tab.shows("#notice", /Tick 5,000 is not on this page.* no bug 999/);
    assert.equal(await tab.text("#agent-name"), "");
  },

  async "lists the commands that an NPC got, by any of its names"(tab) {
    await tab.open(pageOf("farm", farm));
    for (const [npc, expected] of [
      [1, [/^0command do: go_to, to: \[12, 2\]$/, /^30command do: stop$/]],
      [2, [/^40.*look_at/, /^50.*teleport.*refused: /]],
      [9, [/^60.*spawn_npc/, /^60.*do: set/, /^70.*remove/]],
    ]) {
      await tab.go(`#tick=0&npc=${npc}`);
      const commands = await tab.texts("#events .command");
      assert.equal(commands.length, expected.length, String(commands));
      commands.forEach((text, i) => assert.match(text, expected[i]));
    }
    navsim("run farm.json --ticks 10 --trace farm.navtrace");
    navsim("view farm.navtrace --out traced.html");
    await tab.open(urlOf("traced.html") + "#tick=0&npc=1");
    await tab.shows("#no-commands", "a trace stores no commands");
  },

  async "counts the events that a long list does not show, and shows them on request"(tab) {
    const commands = Array.from({ length: 250 }, (_, i) => ({
      tick: i + 1,
      do: "say",
      npc: 2,
      text: `no. ${i}`,
    }));
    await tab.open(pageOf("talk", { ...farm, commands, expect: [] }) + "#tick=0&npc=2");
    await tab.shows("#event-count", "500 events");
    await tab.click("#events .more", "350 later events");
    await tab.click("#events .more", "200 later events");
    assert.equal((await tab.texts("#events time")).length, 500);
    await tab.press("End");
    await tab.shows("#events .more", "350 earlier events");
  },

  async "finds part of a name, or a role, and keeps the selection on a miss"(tab) {
    await tab.open(pageOf("farm", farm));
    for (const [text, name, note] of [
      ["shep", "shepherd", /^$/],
      ["zoe", "Zoë", /^$/],
      ["scout", "shepherd", /^$/],
      ["bug 5", "Bug 5", /^$/],
      ["npc 7", "sheep", /^$/],
      ["wolf", "sheep", /No agent/],
      ["bug 999", "sheep", /No agent/],
      ["she", "shepherd", /^1 of 2/],
    ]) {
      await tab.enter("#find", text);
      assert.equal(await tab.text("#agent-name"), name, text);
      assert.match(await tab.text("#found"), note);
    }
    await tab.press("Enter");
    assert.equal(await tab.text("#agent-name"), "sheep");
  },

  async "has ghosts of the other run's cells, doors, props and exits, and notes its tick rate"(tab) {
    const still = { ...farm, npcs: [], bugs: [], commands: [], expect: [] };
    const commands = [
      { do: "set_cell", area: [5, 3, 5, 5], cell: "#" },
      { do: "set_door", door: "gate", state: "open" },
      { do: "remove_prop", room: "shed", prop: "bench" },
      { do: "set_exits", exits: [[9, 12]] },
    ].map((command) => ({ tick: 10, ...command }));
    write("changed.json", { ...still, commands, tick_rate: 30 });
    await tab.open(pageOf("still", still, "--against changed.json") + "#tick=9");
    await tab.shows("#difference", "60 and 30 ticks a second");
    assert.equal(await tab.hasColour("#stage", "ghost"), false);
    const before = (await tab.labels()).map(({ text }) => text);
    await tab.press("ArrowRight");
    const added = (await tab.labels()).map(({ text }) => text).filter((text) => !before.includes(text));
    assert.deepEqual(added.sort(), ["exit", "gate: open", "no Bench", "no exit", "wall"]);
    assert.ok(await tab.hasColour("#stage", "ghost", await tab.pixelOf([4.5, 4], SIZE), 8));
  },

  async "names every door and prop in a small window, and keeps the doors clear"(tab) {
    const office = fileURLToPath(new URL("../../scenarios/office.yaml", import.meta.url));
    navsim(["view", office, "--out", "office.html"]);
    await tab.resize(800, 600);
    await tab.open(urlOf("office.html") + "#tick=0");
    const texts = (await tab.labels()).map(({ text }) => text);
    for (const name of ["workshop-door-1, 2", "kitchen-door-1, 2", "Fridge", "Whiteboard", "Reception Desk"])
      assert.ok(texts.includes(name), `${name} is not among ${texts}`);

    const npcs = [{ id: 1, name: "doorkeeper", at: [17, 3] }];
    await tab.open(pageOf("porch", { ...farm, npcs, commands: [], expect: [] }) + "#tick=0");
    const [labels, door] = [await tab.labels(), await tab.pixelOf([17, 2], SIZE)];
    assert.ok(["doorkeeper", "gate"].every((name) => labels.some(({ text }) => text.startsWith(name))));
    assert.ok(!labels.some((label) => meets(label, door, 10)));
    await tab.page.mouse.move(...door);
    assert.equal(await tab.property("#stage", "title"), "gate: closed");
  },

  async "keeps the events in sight below several failures"(tab) {
    await tab.resize(800, 600);
    await tab.open(pageOf("farm", farm) + "#tick=100&npc=1");
    const [events, side] = [await tab.box("#events"), await tab.box("aside")];
    assert.ok(events.height >= 80 && events.bottom <= side.bottom, JSON.stringify([events, side]));
  },

  async "plays on from its place after its tab was hidden, and on a slow CPU"(tab) {
    await tab.open(pageOf("long", long) + "#tick=700");
    await tab.press("Space");
    await tab.hideWhile(() => {});
    await tab.throttle(4);
    const back = await tab.tick();
    await tab.press("Shift+ArrowRight");
    assert.equal(await tab.property("#play", "ariaPressed"), "true");
    assert.ok(back >= 700 && (await tab.tick()) > back);
  },
});
