// The example page, opened from a file in real browsers.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { Scenario, World, init } from "navsim";
import puppeteer from "puppeteer-core";

await init();

const BROWSERS = { chrome: ["chromium", "--no-sandbox"], firefox: ["firefox-esr"] };
const said = (page) => page.$eval("output", (output) => output.value);

/** Runs in the page: the mean of the squad's blue pixels, as shares of the canvas. */
function squadCentre(canvas) {
  const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const blue = [...Array(width * height).keys()].filter((i) => data[4 * i] === 0x15 && data[4 * i + 2] === 0xd0);
  const mean = (of) => blue.reduce((sum, i) => sum + of(i), 0) / blue.length;
  return [mean((i) => i % width) / width, mean((i) => i / width) / height];
}

for (const [name, [program, ...args]] of Object.entries(BROWSERS)) {
  test(`the crowd runs in ${name} with Node's digests, and goes where it is clicked`, async (context) => {
    const executablePath = execSync(`command -v ${program}`, { encoding: "utf8" }).trim();
    const browser = await puppeteer.launch({ browser: name, executablePath, args });
    context.after(() => browser.close());
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(String(pathToFileURL("browser/index.html")));
    await page.waitForFunction(() => /^tick \d{3}|Error/.test(document.querySelector("output").value));

    const [, tick, digest] = (await said(page)).match(/^tick (\d+), digest (\w+)/) ?? assert.fail(await said(page));
    const world = new World(new Scenario(readFileSync("browser/market.yaml")));
    world.step(Number(tick));
    assert.equal(digest, world.digest);

    const box = await (await page.$("canvas")).boundingBox();
    await page.mouse.click(box.x + 0.3 * box.width, box.y + 0.35 * box.height);
    await page.waitForFunction(() => document.querySelector("output").value.endsWith("30 of 30 arrived"), {
      timeout: 90_000,
    });
    const [x, y] = await page.$eval("canvas", squadCentre);
    assert.ok(Math.abs(x - 0.3) < 0.1 && Math.abs(y - 0.35) < 0.15, `${x}, ${y}`);
    assert.deepEqual(errors, []);
  });
}
