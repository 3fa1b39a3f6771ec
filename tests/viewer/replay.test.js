import assert from "node:assert/strict";
import fs from "node:fs";
import { logOf, navsim, pageOf, read, testInBrowsers, urlOf, write } from "./harness.js";

const SIZE = [24, 14];
const HOSTILE = `</script><img src=x onerror="console.log('ran')"><!-- {title} &amp; \u2028é`;
const scene = {
  name: "yard",
  ticks: 700,
  grid: { size: SIZE },
  doors: [{ id: "gate", at: [20, 2] }],
  rooms: [{ id: "shed", area: [18, 8, 23, 13], props: [{ id: "bench", at: [1, 1], span: [3, 2] }] }],
  exits: [[2, 14]],
  bugs: [{ id: 1, at: [2, 3], colour: "#0a12fe" }],
  npcs: [
    { id: 1, name: "guard", at: [4, 1], order: { do: "go_to", to: [16, 1] } },
    { id: 2, name: HOSTILE, at: [22, 5] },
    { id: 10, count: 12, area: [5, 5, 14, 12], order: { do: "wander", area: [5, 5, 14, 12] } },
  ],
  commands: [
    { tick: 100, do: "spawn_npc", id: 5, name: "late", at: [1, 0] },
    { tick: 200, do: "set_cell", area: [22, 0, 23, 1], cell: "#" },
    { tick: 250, do: "say", npc: 2, text: HOSTILE },
    { tick: 300, do: "teleport", npc: 5, to: [0, 12] },
    { tick: 400, do: "remove", npc: 5 },
    { tick: 450, do: "set_door", door: "gate", state: "open" },
    { tick: 500, do: "remove_prop", room: "shed", prop: "bench" },
  ],
};
write("yard.json", scene);
const log = logOf("yard.json --trace yard.navtrace");
navsim("view yard.json --out yard.html");

/** A record of the log, as the inspector writes it. */
function fieldsOf(record) {
  const fields = Object.entries(record ?? {}).flatMap(([key, value]) =>
    Array.isArray(value) ? value.map((part, i) => [`${key}.${"xyz"[i]}`, part]) : [[key, value ?? "none"]],
  );
  return Object.fromEntries(fields.slice(1).map(([key, value]) => [key, [String(value)]]));
}

async function agreesWithLog(tab, records, ticks, agents) {
  for (const tick of ticks) {
    for (const [kind, id] of agents) {
      await tab.go(`#tick=${tick}&${kind}=${id}`);
      const record = records[tick][`${kind}s`].find((agent) => agent.id === id);
      assert.deepEqual(await tab.state(), fieldsOf(record), `${kind} ${id} in tick ${tick}`);
    }
  }
}

testInBrowsers("a replay", {
  async "holds the state of the log, from a scenario and from its trace"(tab) {
    navsim("view yard.navtrace --out trace.html");
    for (const page of ["yard.html", "trace.html"]) {
      await tab.open(urlOf(page));
      await agreesWithLog(
        tab,
        log,
        [700, 0, 99, 100, 256, 257, 300, 400],
        [
          ["npc", 5],
          ["npc", 14],
          ["bug", 1],
        ],
      );
    }
  },

  async "draws a bug in its own colour"(tab) {
    await tab.open(urlOf("yard.html"));
    await tab.go("#tick=0");
    assert.ok(await tab.hasColour("#stage", "#0a12fe", await tab.pixelOf([2, 3], SIZE)));
  },

  async "draws an NPC in the colour of its mood, and counts it"(tab) {
    for (const [name, field, colour] of [
      ["sprint", "sprinting", "sprint"],
      ["recovery", "stuck", "stuck"],
    ]) {
      write(
        "moods.yaml",
        fs.readFileSync(new URL(`../../scenarios/npcs/${name}.yaml`, import.meta.url), "utf8"),
      );
      const counts = logOf("moods.yaml").map(({ npcs }) => npcs.filter((npc) => npc[field]).length);
      const tick = counts.findIndex((count) => count > 0);
      navsim(`view moods.yaml --out ${name}.html`);
      await tab.open(urlOf(`${name}.html`));
      await tab.go(`#tick=${tick - 1}`);
      assert.equal(await tab.hasColour("#stage", colour), false);
      await tab.go(`#tick=${tick}`);
      assert.ok(await tab.hasColour("#stage", colour));
      await tab.shows("#census", `${counts[tick]} ${field}`);
    }
  },

  async "plays, pauses, steps and scrubs, and keeps its place in the URL"(tab) {
    const { page } = tab;
    await tab.open(urlOf("yard.html"));
    await tab.shows("#tick", /tick [1-9]/);
    await tab.press("Space");
    const paused = await tab.tick();
    await tab.press("ArrowRight", "ArrowRight", "ArrowLeft", "Shift+ArrowRight");
    assert.equal(await tab.tick(), paused + 61);
    const bar = await tab.box("#timeline");
    await tab.drag([bar.x + 20, bar.y + 25], [bar.x + bar.width / 2, bar.y + 25]);
    assert.ok(Math.abs((await tab.tick()) - 350) <= 1);
    await tab.press("Home", ".");
    await tab.hasFragment("#tick=300&npc=5");
    assert.ok(await tab.hasColour("#timeline", "stuck"));
    await page.reload();
    await tab.isAt(300);
    await tab.shows("#agent-name", "late");
    await page.select("#speed", "64");
    await tab.click("#play");
    await tab.isAt(700);
  },

  async "selects by a click or by name, and lists the agent's events"(tab) {
    await tab.open(urlOf("yard.html") + "#tick=60");
    await tab.click(await tab.pixelOf(log[60].npcs[0].pos, SIZE));
    await tab.shows("#agent-name", "guard");
    assert.deepEqual(await tab.texts("#events b"), ["command", "path_found", "arrived"]);
    await tab.click("#events li:last-child button");
    await tab.isAt(
      log.findIndex(({ events }) => events.some(({ type, npc }) => type === "arrived" && npc === 1)),
    );
    await tab.click(await tab.pixelOf([22, 12], SIZE)); // No agent or label comes near it.
    await tab.shows("#overview", "Legend");
    for (const [text, name] of [
      ["LATE", "late"],
      ["bug 1", "Bug 1"],
      ["12", "NPC 12"],
    ]) {
      await tab.enter("#find", text);
      await tab.shows("#agent-name", name);
    }
  },

  async "winds cells, doors and props both ways, in either theme"(tab) {
    await tab.open(urlOf("yard.html"));
    for (const tick of [0, 199, 200, 450, 500, 499, 449, 0]) {
      await tab.go(`#tick=${tick}`);
      await tab.press("t");
      const has = async (colour, place) => tab.hasColour("#stage", colour, await tab.pixelOf(place, SIZE));
      assert.deepEqual(
        [await has("wall", [23, 1]), await has("door", [20, 2]), await has("prop", [19, 9])],
        [tick >= 200, tick < 450, tick < 500],
      );
    }
  },

  async "zooms around the pointer, pans and fits"(tab) {
    const { mouse } = tab.page;
    await tab.open(urlOf("yard.html") + "#tick=300");
    const [x, y] = await tab.pixelOf([20, 2], SIZE);
    const doorsAt = (...offsets) =>
      Promise.all(offsets.map((right) => tab.hasColour("#stage", "door", [x + right, y])));
    assert.deepEqual(await doorsAt(0, 28), [true, false]);
    await mouse.move(x, y);
    await mouse.wheel({ deltaY: -500 });
    await tab.drawn();
    assert.deepEqual(await doorsAt(0, 28), [true, true]);
    await mouse.down();
    await mouse.move(x - 200, y);
    await mouse.up();
    await tab.press("d");
    assert.deepEqual(await doorsAt(0, -280), [false, true]);
    await tab.press("0");
    assert.deepEqual(await doorsAt(0, 28), [true, false]);
  },

  async "keeps a scenario's text as text"(tab) {
    await tab.open(urlOf("yard.html") + "#tick=260&npc=2");
    assert.equal(await tab.text("#agent-name"), HOSTILE);
    assert.ok((await tab.text("#events")).includes(HOSTILE));
    assert.equal((await tab.texts("img")).length, 0);
  },

  async "opens an overlay at the first difference, with that agent selected"(tab) {
    const nudge = { tick: 123, do: "teleport", npc: 2, to: [22, 6] };
    write("nudged.json", { ...scene, commands: [...scene.commands, nudge] });
    navsim("view nudged.json --against yard.navtrace --out overlay.html");
    await tab.open(urlOf("overlay.html"));
    await tab.hasFragment("#tick=123&npc=2");
    await tab.shows("#difference", /tick 123, NPC 2.*expected 5, got 6/s);
    assert.deepEqual((await tab.state())["pos.y"], ["6", "5"]);
    assert.deepEqual(await tab.texts("tr.differs th"), ["pos.y"]);
    assert.ok(await tab.hasColour("#stage", "ghost"));
    await tab.click("#ghosts");
    await tab.press("ArrowLeft");
    assert.equal(await tab.hasColour("#stage", "ghost"), false);
    assert.equal((await tab.texts("tr.differs")).length, 0);
  },

  async "overlays runs that start and end apart"(tab) {
    navsim("run yard.json --ticks 200 --save half.navsave");
    navsim("run yard.json --resume half.navsave --trace late.navtrace");
    write("short.json", { ...scene, ticks: 300 });
    navsim("view short.json --against late.navtrace --out apart.html");
    await tab.open(urlOf("apart.html") + "#tick=140");
    await tab.press("ArrowLeft");
    await tab.isAt(139);
    await tab.press("End");
    await tab.isAt(700);
    await tab.shows("#census", /^this run ended at tick 300$/);
    await tab.click(await tab.pixelOf([22, 5], SIZE));
    await tab.drawn();
    assert.deepEqual((await tab.state())["pos.x"], ["absent", "22"]);

    navsim("view nudged.json --against yard.navtrace --ticks 100 --out early.html");
    await tab.open(urlOf("early.html"));
    await tab.shows("#difference", "not on this page");
    await tab.open(urlOf("overlay.html"));
    await tab.shows("#events .differs", "teleported (this run only)");
  },

  async "is thinned by the whole run's size, and not by its scenery"(tab) {
    const removal = { tick: 430, do: "remove", npc: "all" };
    const npcs = [{ id: 1, count: 10_000, tags: ["all"] }];
    await tab.open(pageOf("brief", { ticks: 20_000, grid: { size: [300, 300] }, npcs, commands: [removal] }));
    await tab.shows("#thinned", "one tick in 3.");

    const commands = Array.from({ length: 900 }, (_, i) => ({
      tick: i + 1,
      do: "add_prop",
      room: "hall",
      prop: "box",
      at: [i % 30, Math.floor(i / 30)],
    }));
    pageOf("props", { ticks: 900, rooms: [{ id: "hall", area: [0, 0, 29, 29] }], commands });
    assert.ok(read("props.html").length < read("yard.html").length + 50 * commands.length);
  },

  async "is what verify leaves for a failure"(tab) {
    const checked = { ...scene, expect: [{ event: "door_opened", count: 1 }] };
    write("checked.json", checked);
    navsim("verify checked.json --update");
    const close = { tick: 440, do: "remove_door", door: "gate" };
    write("checked.json", { ...checked, commands: [...scene.commands, close] });
    const [, page] = /watch it: +(.*)/.exec(navsim("verify checked.json --out failures", 1));
    await tab.open(urlOf(page));
    await tab.isAt(440);
    await tab.shows("#difference", "gate");
    await tab.click("#failure-list button", "door_opened");
    await tab.isAt(700);
    await tab.enter("#find", "late");
    await tab.shows("#events li:not(.differs)", "do: remove");
  },

  async "says when it is thinned, and keeps the tick and the agent of the first difference"(tab) {
    const crowd = { ticks: 3, grid: { size: [400, 400] }, npcs: [{ id: 1, count: 30_000 }] };
    write("crowd.json", crowd);
    const commands = [{ tick: 2, do: "look_at", npc: 1, angle: 90 }];
    await tab.open(pageOf("crowd2", { ...crowd, commands }, "--against crowd.json"));
    await tab.shows("#thinned", "one agent in 2");
    await tab.shows("tr.differs", "facing");

    const patrol = {
      do: "patrol",
      points: [
        [1, 1],
        [8, 3],
      ],
    };
    const long = { ticks: 260_001, grid: { size: [10, 5] }, npcs: [{ id: 1, at: [1, 1], order: patrol }] };
    write("long.json", long);
    const teleport = { tick: 777, do: "teleport", npc: 1, to: [0, 4] };
    await tab.open(pageOf("long2", { ...long, commands: [teleport] }, "--against long.json"));
    await tab.shows("#events", "do: teleport");
    await tab.shows("#thinned", "one tick in 2");
    await tab.isAt(777);
    await tab.go("#tick=1000&npc=1");
    const expected = fieldsOf(logOf("long2.json --ticks 1000")[1000].npcs[0]);
    assert.deepEqual(
      Object.values(await tab.state()).map(([own]) => own),
      Object.values(expected).flat(),
    );
  },

  async "says so when the file is cut short"(tab) {
    tab.expectsFailures = true;
    const whole = read("yard.html");
    for (const end of [whole.length - 500, whole.lastIndexOf("\n", whole.length - 500)]) {
      write("cut.html", whole.slice(0, end));
      await tab.page.goto(urlOf("cut.html"));
      await tab.shows("#problem", "damaged or cut short");
    }
  },
});
