import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { folder, testInBrowsers, write } from "./harness.js";
import { until } from "./tab.js";

const SIZE = [24, 10];
const TOKEN = "open+sesame";
const desks = [1, 4, 7].map((y) => ({ id: "desk", at: [0, y] }));
write("studio.json", {
  ticks: 1,
  grid: { size: SIZE },
  rooms: [
    { id: "studio", area: [0, 0, 15, 9], props: [{ id: "whiteboard", at: [6, 0], span: [3, 1] }, ...desks] },
    { id: "vault", area: [19, 0, 23, 4], walled: true },
    { id: "kitchen", area: [16, 5, 23, 9] },
  ],
  npcs: [
    { id: 1, name: "ada", at: [3, 4], speed: 9 },
    { id: 2, name: "ben", at: [14, 2], speed: 9 },
    { id: 3, name: "cy", at: [20, 8] },
  ],
});
write("crowd.json", {
  ticks: 1,
  grid: { size: [80, 60] },
  npcs: [{ id: 1, count: 450, order: { do: "wander" } }],
});
const OFFICE = fileURLToPath(new URL("../../scenarios/office.yaml", import.meta.url));

/** Opens the page of a server that lives as long as the test. */
function served(body, { options = ["studio.json"], query = "" } = {}) {
  return async (tab) => {
    const server = spawn("navsim", ["serve", ...options, "--port", "0", "--token", TOKEN], { cwd: folder });
    const ended = once(server, "exit");
    try {
      const [url] = /http\S+/.exec(await Promise.race([once(server.stdout, "data"), ended]));
      const get = (path) => fetch(url + path, { headers: { Authorization: `Bearer ${TOKEN}` } });
      const state = async () => (await get("/api/state")).json();
      await tab.open(`${url}/?token=${encodeURIComponent(TOKEN)}${query}`);
      await body(tab, { server, url, get, state });
    } finally {
      await tab.page.goto("about:blank");
      server.kill("SIGCONT");
      if (!server.isStopping) server.kill("SIGINT");
      assert.deepEqual(await ended, [0, null]);
    }
  };
}

const LIT = "#to-live[aria-pressed=true]";
const clickCell = async (tab, cell) => tab.click(await tab.pixelOf(cell, SIZE));
const replies = (tab, text) => tab.shows("#reply > :first-child", text);
const newestTick = async (tab) => Number(await tab.property("#timeline", "ariaValueMax"));
const passes = (look, tick) => until(look, (seen) => seen > tick);

async function wallsBecome(tab, cells, expected) {
  const pixels = await Promise.all(cells.map((cell) => tab.pixelOf(cell, SIZE)));
  const walls = () => Promise.all(pixels.map((pixel) => tab.hasColour("#stage", "wall", pixel)));
  await until(walls, (seen) => String(seen) === String(expected));
}

testInBrowsers("the live page", {
  "sends an NPC by a click, and in words": served(async (tab) => {
    await clickCell(tab, [3, 4]);
    await tab.shows("#agent-name", "ada");
    await clickCell(tab, [6, 4]);
    await replies(tab, "ada arrived at 6, 4.");
    await tab.shows("#events li:not(.coming) b", /^arrived$/);
    await tab.shows("#events .command", "do: go_to, to: [6, 4]");
    assert.ok(Math.abs(Number((await tab.state())["pos.x"]) - 6) < 0.4);

    await tab.enter("#order", "go to the piano");
    await tab.shows("#reply .bad", "fits 'go to the piano'");
    await tab.enter("#order", "go to the whiteboard");
    await replies(tab, "ada arrived at the Whiteboard.");
    await tab.shows("#state", "arrived_at_prop");

    await tab.press("Escape", "Home");
    assert.deepEqual((await tab.state())["pos.x"], ["3"]);
    await tab.click("#to-live");
    await tab.shows(LIT, "Live");
  }),

  "sends a group in formation, queues an order, and holds": served(async (tab, { get }) => {
    const withShift = async (cell) => {
      await tab.page.keyboard.down("Shift");
      await clickCell(tab, cell);
      await tab.page.keyboard.up("Shift");
    };
    await clickCell(tab, [3, 4]);
    await tab.hides("#formation");
    await withShift([14, 2]);
    await tab.page.select("#formation", "line");
    await tab.click("#together");
    await clickCell(tab, [8, 6]);
    await replies(tab, "The group of 2 arrived at 8, 6.");
    await tab.shows("#events .command", /formation: line, together: true/);

    await tab.press("h");
    await replies(tab, "The group of 2 is holding.");
    await withShift([12, 8]);
    await replies(tab, "The group of 2 will then go to 12, 8.");
    await tab.shows("#details", /thendo: go_to, to: \[12, 8\].*queue: true/);
    const { activity, orders } = await (await get("/api/npcs/ben")).json();
    assert.deepEqual([activity, orders.length], ["holding", 2]);
    await tab.press("Escape");
    await tab.hides("#formation");
  }),

  "says how each order ended": served(async (tab, { url }) => {
    await tab.go("#npc=3");
    await clickCell(tab, [21, 2]);
    await tab.shows("#reply .bad", "cy gave up going to 21, 2: there is no way there.");
    await clickCell(tab, [2, 9]);
    await tab.enter("#order", "whiteboard in the studio");
    await tab.shows("#reply li", "cy got another order before reaching 2, 9.");
    await replies(tab, "cy is going to the Whiteboard.");
    await tab.enter("#order", "desk 1 in the studio");
    await tab.shows("#reply li", "cy got another order before reaching the Whiteboard.");
    const body = JSON.stringify({ do: "stop", npc: "cy" });
    await fetch(`${url}/api/commands?token=${TOKEN}`, { method: "POST", body });
    await replies(tab, "cy was stopped before reaching the Desk.");
    await tab.go("#npc=2");
    await clickCell(tab, [19, 2]);
    await replies(tab, "ben arrived at the wall at 19, 2.");
  }),

  "names the prop that it chose and the others, and a room by its name": served(async (tab) => {
    await tab.go("#npc=1");
    await tab.enter("#order", "desk");
    await replies(tab, /desk-2 \(west\) in the Studio\. Others fit too: 1 desk-1 \(northwest\)3 desk-3/);
    await tab.click("#reply button", "desk-3");
    await replies(tab, /ada .* desk-3/);
    await tab.enter("#order", "go to the kitchen");
    await replies(tab, "the middle of the Kitchen");
  }),

  "takes a number as the answer to a question": served(
    async (tab, { state }) => {
      await tab.go("#npc=1");
      await tab.enter("#order", "desk");
      await replies(tab, "Which one?");
      await tab.enter("#order", "4");
      await replies(tab, "Choose 1 or 2 or 3.");
      await tab.enter("#order", "3");
      await replies(tab, "ada arrived at desk-3");
      assert.ok(Math.abs((await state()).npcs[0].pos[1] - 7) < 1.5);
    },
    { options: ["studio.json", "--set", "rooms.ambiguity=ask"] },
  ),

  ...Object.fromEntries(
    [
      ["studio", "studio.json", 3],
      ["office", OFFICE, 5],
    ].map(([name, file, count]) => [
      `suggests only orders that are accepted, in the ${name}`,
      served(
        async (tab) => {
          assert.match(await tab.property("#order", "placeholder"), /^Select an NPC/);
          for (let npc = 1; npc <= count; ++npc) {
            await tab.go(`#npc=${npc}`);
            await tab.enter("#order", await tab.property("#order", "placeholder"));
            await tab.shows("#reply li", new RegExp(`^${await tab.text("#agent-name")} (is|arrived)`));
          }
        },
        { options: [file, "--set", "rooms.ambiguity=ask", "--set", "rooms.search=room"] },
      ),
    ]),
  ),

  "selects an NPC by its bubble": served(async (tab) => {
    await tab.go("#npc=1");
    const { x, y } = (await tab.labels()).find(({ text }) => text.startsWith("ben"));
    await tab.click([x, y]);
    assert.equal(await tab.text("#agent-name"), "ben");
    assert.doesNotMatch(await tab.text("#reply"), /ada/);
  }),

  "places and removes walls, and says where it could not": served(async (tab) => {
    tab.expectsFailures = true;
    const row = [8, 9, 10, 11].map((x) => [x, 5]);
    const drag = async (from, to) => tab.drag(await tab.pixelOf(from, SIZE), await tab.pixelOf(to, SIZE));
    await tab.press("b");
    await drag(row[0], row[2]);
    await wallsBecome(tab, row, [true, true, true, false]);
    await clickCell(tab, row[1]);
    await replies(tab, "Removed a wall at 9, 5.");
    await drag([12, 2], [16, 2]);
    await tab.shows("#reply .bad", "Placed 4 walls. Not at 14, 2: that would bury an agent.");
    await tab.page.reload();
    await tab.shows("#tick", "tick");
    await wallsBecome(tab, row, [true, false, true, false]);
  }),

  "places no wall for a pinch": served(async (tab) => {
    await tab.press("b");
    const [[x, y], [right]] = [await tab.pixelOf([9, 7], SIZE), await tab.pixelOf([12, 7], SIZE)];
    const first = await tab.page.touchscreen.touchStart(x, y);
    await first.move(x - 10, y);
    const second = await tab.page.touchscreen.touchStart(right, y);
    await second.move(right + 60, y);
    await second.end();
    await first.end();
    await tab.press("0");
    await clickCell(tab, [5, 7]);
    await wallsBecome(
      tab,
      [5, 9, 12].map((column) => [column, 7]),
      [true, false, false],
    );
  }),

  "has room for its replies and its timeline in a narrow window": served(async (tab) => {
    for (const width of [765, 700, 360]) {
      await tab.resize(width, 740);
      for (const part of ["#reply", "#timeline", "#order"]) {
        const box = await tab.box(part);
        assert.ok(box.width >= 200 && box.right <= width, `${part} is ${box.width} wide in ${width}`);
      }
    }
  }),

  "asks for its token": served(async (tab, { url }) => {
    tab.expectsFailures = true;
    await tab.page.goto(url);
    await tab.shows("p", "This server needs a token.");
    await tab.enter("input", "guess");
    await tab.shows("p", "That token is wrong.");
    await tab.enter("input", TOKEN);
    await tab.shows(LIT, "Live");
    await tab.open(`${url}/?token=${TOKEN}`);
  }),

  "keeps its place when another viewer joins": served(async (tab, { get }) => {
    await tab.press("n", "Home");
    const paused = await tab.tick();
    await (await get("/viewer/stream")).body.cancel();
    await passes(() => newestTick(tab), (await newestTick(tab)) + 30);
    assert.equal(await tab.tick(), paused);
    for (const key of ["End", "Home"]) {
      await tab.press(key);
      assert.ok(await tab.hasColour("#stage", "prop"));
    }
  }),

  "holds a pause for longer than its history, and says so": served(
    async (tab) => {
      await tab.press("Space");
      const paused = await tab.tick();
      await passes(() => newestTick(tab), paused + 100);
      assert.equal(await tab.tick(), paused);
      await tab.shows(
        "#notice",
        `Paused at tick ${paused.toLocaleString("en-US")}. The page keeps only the last 1 s`,
      );
      await tab.press("Space");
      await tab.shows("#notice", "Skipped from tick");
    },
    { query: "&history=1" },
  ),

  "comes back from a hidden tab to the present or to its pause, with what it missed": served(
    async (tab, { state }) => {
      const npcOf = async () => (await state()).npcs[2];
      await tab.go("#npc=3");
      await clickCell(tab, [11, 8]);
      await replies(tab, "cy is going");
      await tab.hideWhile(() => until(npcOf, ({ pos, activity }) => pos[0] < 12 && activity === "idle"));
      const { tick } = await state();
      await replies(tab, "cy arrived at 11, 8.");
      await tab.shows(LIT, "Live");
      await passes(() => tab.tick(), tick);

      await tab.press("Space");
      const paused = await tab.tick();
      await tab.hideWhile(() => passes(async () => (await state()).tick, paused + 120));
      await passes(() => newestTick(tab), paused + 120);
      assert.equal(await tab.tick(), paused);
    },
  ),

  "keeps to the present on a slow CPU, and skips to it after a freeze": served(
    async (tab, { state }) => {
      await tab.throttle(4);
      const look = async () => {
        const { tick } = await state();
        const [shown, isLit] = await tab.page.evaluate(() => [
          Number(document.getElementById("tick").textContent.replace(/\D/g, "")),
          document.getElementById("to-live").ariaPressed === "true",
        ]);
        return { tick, behind: tick - shown, isLit };
      };
      await tab.page.evaluate(() => {
        for (const end = performance.now() + 3000; performance.now() < end;);
      });
      const start = (await state()).tick;
      const seen = [];
      await until(look, (now) => seen.push(now) && now.tick > start + 240 && now.isLit);
      assert.deepEqual(
        seen.slice(1).filter(({ isLit, behind }) => isLit && behind > 180),
        [],
      );
    },
    { options: ["crowd.json"] },
  ),

  "says when the server hangs, and waits for its order": served(async (tab, { server }) => {
    await tab.go("#npc=1");
    server.kill("SIGSTOP");
    await clickCell(tab, [6, 4]);
    await tab.shows("#problem", "The server is not answering");
    await tab.hides(LIT);
    await replies(tab, "may still carry it out");
    assert.doesNotMatch(await tab.text("#reply"), /pages|windows/);
    server.kill("SIGCONT");
    await replies(tab, "ada arrived at 6, 4.");
    await tab.hides("#problem");
    await tab.shows(LIT, "Live");
  }),

  "says when the server has stopped": served(async (tab, { server }) => {
    tab.expectsFailures = server.isStopping = true;
    await tab.go("#npc=1");
    server.kill("SIGINT");
    await tab.shows("#problem", "The server has stopped");
    await tab.hides(LIT);
    await clickCell(tab, [6, 4]);
    await tab.shows("#reply .bad", "Not sent. The server has stopped");
  }),
});
