// A folder to work in, the built program, and pages in Chromium that fail a test on any console error.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "navsim viewer é "));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

export const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
export const urlOf = (name) => pathToFileURL(path.join(folder, name)).href;

/** An object is written as JSON, which is a scenario too. */
export function write(name, content) {
  fs.writeFileSync(path.join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
}

export function navsim(line, status = 0) {
  const result = spawnSync("navsim", line.split(" "), { cwd: folder, encoding: "utf8" });
  assert.equal(result.status, status, result.stderr);
  return result.stdout;
}

/** The records of `navsim run --log state`, by tick. */
export function logOf(line) {
  navsim(`run ${line} --log state --out log`);
  return read("log/ticks.jsonl").trim().split("\n").map(JSON.parse);
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  async open(url) {
    await this.page.goto(url);
    await this.shows("#tick", /tick/);
  }

  /** Waits for the text to be on the page. */
  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  isAt(tick) {
    return this.shows("#tick", new RegExp(`^tick ${tick.toLocaleString("en-US")}$`));
  }

  async tick() {
    await this.drawn();
    return Number((await this.page.textContent("#tick")).replace(/\D/g, ""));
  }

  drawn() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  async go(fragment) {
    await this.page.evaluate((hash) => {
      history.replaceState(null, "", hash);
      dispatchEvent(new HashChangeEvent("hashchange"));
    }, fragment);
    await this.drawn();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.drawn();
  }

  /** The inspector's table: for each field, its value in each run. */
  async state() {
    const rows = await this.page.$$eval("#state tr:has(td)", (lines) =>
      lines.map((line) => [...line.children].map((cell) => cell.textContent)),
    );
    return Object.fromEntries(rows.map(([name, ...values]) => [name, values]));
  }

  /** On the page, for a map of one level that is fitted to the window. */
  async pixelOf([x, y], [width, height]) {
    const box = await this.page.locator("#stage").boundingBox();
    const scale = Math.min((box.width - 56) / width, (box.height - 56) / (height + 1), 64);
    return [
      box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.y + box.height / 2 + (y - height / 2) * scale,
    ];
  }

  /** Whether a canvas has exactly this colour: at a pixel of the page, or anywhere. */
  hasColour(selector, colour, pixel) {
    return this.page.$eval(
      selector,
      (canvas, [name, at]) => {
        const { x, y } = canvas.getBoundingClientRect();
        const area = at ? [at[0] - x, at[1] - y, 1, 1] : [0, 0, canvas.width, canvas.height];
        // From a copy, as Chromium warns of a canvas that is read again and again.
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        context.drawImage(canvas, 0, 0);
        const { data } = context.getImageData(...area);
        const wanted = parseInt(getComputedStyle(canvas).getPropertyValue(`--${name}`).slice(1), 16);
        return data.some(
          (red, i) => i % 4 === 0 && ((red << 16) | (data[i + 1] << 8) | data[i + 2]) === wanted,
        );
      },
      [colour, pixel],
    );
  }
}

/** Runs the tests, which are by name, in one browser. */
export function testInBrowser(title, tests) {
  test(title, async (suite) => {
    const browser = await chromium.launch({
      executablePath: execSync("command -v chromium").toString().trim(),
    });
    try {
      for (const [name, body] of Object.entries(tests)) {
        await suite.test(name, async () => {
          const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
          const faults = [];
          page.setDefaultTimeout(20_000);
          page.on("console", (message) => faults.push(message.text()));
          page.on("pageerror", (error) => faults.push(error.message));
          page.on(
            "request",
            (request) =>
              /^(file|data|http:\/\/127\.0\.0\.1):/.test(request.url()) || faults.push(request.url()),
          );
          try {
            await body(new Tab(page), faults);
          } finally {
            await page.close();
            assert.deepEqual(faults, []);
          }
        });
      }
    } finally {
      await browser.close();
    }
  });
}
