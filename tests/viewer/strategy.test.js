import assert from "node:assert/strict";
import { logOf, navsim, pageOf, testInBrowsers, urlOf, write } from "./harness.js";

const SIZE = [16, 6];
const ROPE = `</script><b>"rope"`;
const scene = {
  ticks: 300,
  preset: "rts",
  grid: { rows: Array(6).fill("....~~~........."), legend: { "~": { speed_factor: 0 } } },
  roles: { bat: { flies: true, mass: 0.25 } },
  links: [{ id: ROPE, from: [2, 1], to: [9, 1], time: 20, one_way: true }],
  npcs: [
    { id: 1, at: [0, 1], order: { do: "go_to", to: [11, 1] } },
    { id: 2, at: [5, 4], role: "bat" },
  ],
  commands: [
    { tick: 2, do: "go_to", npc: 1, to: [13, 3], queue: true },
    { tick: 250, do: "set_link", link: ROPE, open: false },
  ],
};
const page = pageOf("moat", scene);
const log = logOf("moat.json --trace moat.navtrace");
const landing = log.find(({ events }) => events.some(({ type }) => type === "link_left")).tick;

testInBrowsers("links and classes", {
  async "links, water and fliers are drawn and named, from a trace too"(tab) {
    navsim("view moat.navtrace --out traced.html");
    for (const url of [page, urlOf("traced.html")]) {
      await tab.open(`${url}#tick=240`);
      for (const name of ["water", "flier", "open link", "closed link"]) await tab.shows("#legend li", name);
      const entrance = await tab.pixelOf([2, 1], SIZE);
      assert.ok(await tab.hasColour("#stage", "water", await tab.pixelOf([5, 3], SIZE)));
      assert.ok(await tab.hasColour("#stage", "link", entrance));
      await tab.go("#tick=260&npc=2");
      assert.ok(!(await tab.hasColour("#stage", "link", entrance)));
      await tab.shows("#details", "layerairmass0.25");
      await tab.page.mouse.move(0, 0);
      await tab.page.mouse.move(...entrance);
      assert.equal(await tab.property("#stage", "title"), `${ROPE}: closed`);
    }
  },

  async "the inspector has the queued order, and then the post"(tab) {
    await tab.open(`${page}#tick=${landing - 1}&npc=1`);
    await tab.shows("#details", "thendo: go_to, to: [13, 3]");
    assert.deepEqual((await tab.state()).activity, ["crossing"]);
    await tab.shows("#events li", `link_entered link ${ROPE}`);
    await tab.go("#tick=300&npc=1");
    await tab.shows("#details", /mass1post\[1[23][^a-z]*$/);
  },

  async "no trail crosses the water"(tab) {
    await tab.open(`${page}#tick=${landing + 20}&npc=1`);
    const [overWater, behind] = await Promise.all(
      [
        [5, 1],
        [9.8, 1.1],
      ].map((cell) => tab.pixelOf(cell, SIZE)),
    );
    assert.ok(await tab.hasColour("#stage", "water", [overWater[0], overWater[1] - 3]));
    assert.ok(!(await tab.hasColour("#stage", "floor", behind)));
  },

  async "two runs that differ in a link open at it"(tab) {
    write("open.json", { ...scene, commands: scene.commands.slice(0, 1) });
    await tab.open(pageOf("closed", scene, "--against open.json"));
    await tab.shows("#difference-text", /tick 250, link .*rope.*, open: expected true, got false/);
    assert.ok((await tab.labels()).some(({ text }) => text.includes("rope")));
  },
});
