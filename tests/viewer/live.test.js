import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { folder, testInBrowser, write } from "./harness.js";

const SIZE = [16, 10];
write("studio.json", {
  ticks: 1,
  grid: { size: SIZE },
  rooms: [{ id: "studio", area: [0, 0, 15, 9], props: [{ id: "whiteboard", at: [6, 0], span: [3, 1] }] }],
  npcs: [
    { id: 1, name: "ada", at: [2, 4] },
    { id: 2, name: "ben", at: [14, 1] },
  ],
});

/** Opens the page of a server that lives as long as the test. */
const served = (body) => async (tab, faults) => {
  const server = spawn("navsim", ["serve", "studio.json", "--port", "0", "--token", "sesame"], { cwd: folder });
  const ended = once(server, "exit");
  try {
    const [url] = /http\S+/.exec(await once(server.stdout, "data"));
    await tab.open(`${url}/?token=sesame`);
    await body(tab, { server, faults, url });
  } finally {
    await tab.page.goto("about:blank");
    if (!server.killed) server.kill("SIGINT");
    assert.deepEqual(await ended, [0, null]);
  }
};

testInBrowser("the live page", {
  "sends an NPC by a click, and in words": served(async (tab) => {
    const { page } = tab;
    await page.mouse.click(...(await tab.pixelOf([2, 4], SIZE)));
    await tab.shows("#agent-name", "ada");
    await page.mouse.click(...(await tab.pixelOf([6, 4], SIZE)));
    await tab.shows("#events li:not(.coming) b", /^arrived$/);
    assert.ok(Math.abs(Number((await tab.state())["pos.x"]) - 6) < 0.4);

    await page.fill("#order", "go to the piano");
    await tab.press("Enter");
    await tab.shows("#reply.bad", "piano");
    await page.fill("#order", "go to the whiteboard");
    await tab.press("Enter");
    await tab.shows("#reply", "Going to the Whiteboard");
    await tab.shows("#state", "arrived_at_prop");

    await tab.press("Escape", "Home");
    assert.deepEqual((await tab.state())["pos.x"], ["2"]);
    await page.click("#to-live");
    await tab.shows("#to-live[aria-pressed=true]", "Live");
  }),

  "places and removes walls": served(async (tab) => {
    const { mouse } = tab.page;
    const pixels = await Promise.all([8, 9, 10, 11].map((x) => tab.pixelOf([x, 5], SIZE)));
    const wallsBecome = async (expected) => {
      const walls = () => Promise.all(pixels.map((pixel) => tab.hasColour("#stage", "wall", pixel)));
      for (let tries = 0; tries < 300 && String(await walls()) !== String(expected); ++tries) await tab.drawn();
      assert.deepEqual(await walls(), expected);
    };
    await tab.press("b");
    await mouse.move(...pixels[0]);
    await mouse.down();
    await mouse.move(...pixels[2]);
    await mouse.up();
    await wallsBecome([true, true, true, false]);
    await mouse.click(...pixels[1]);
    await wallsBecome([true, false, true, false]);
    await tab.page.reload();
    await tab.shows("#tick", "tick");
    await wallsBecome([true, false, true, false]);
  }),

  "keeps its place when another viewer joins": served(async (tab, { url }) => {
    await tab.press("n", "Home");
    const paused = await tab.tick();
    await (await fetch(`${url}/viewer/stream?token=sesame`)).body.cancel();
    const timeline = tab.page.locator("#timeline");
    const later = Number(await timeline.getAttribute("aria-valuemax")) + 30;
    await tab.page.waitForFunction((tick) => document.getElementById("timeline").ariaValueMax > tick, later);
    assert.equal(await tab.tick(), paused);
    for (const key of ["End", "Home"]) {
      await tab.press(key);
      assert.ok(await tab.hasColour("#stage", "prop"));
    }
  }),

  "says when the server has gone": served(async (tab, { server, faults }) => {
    server.kill("SIGINT");
    await tab.shows("#problem", "does not answer");
    await tab.page.goto("about:blank");
    faults.splice(0, Infinity, ...faults.filter((text) => !text.includes("net::ERR_")));
  }),
});
