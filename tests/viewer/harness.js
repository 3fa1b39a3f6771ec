// A folder to work in, the built program, and pages in Chromium and Firefox that fail a test on any error.
// BROWSERS=firefox picks one browser, and ONLY=TEXT the tests whose names have that text.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { Tab } from "./tab.js";

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "navsim viewer é "));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

export const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
export const urlOf = (name) => pathToFileURL(path.join(folder, name)).href;

/** An object is written as JSON, which is a scenario too. */
export function write(name, content) {
  fs.writeFileSync(path.join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
}

/** The arguments are a list, or a line that is split at its spaces. */
export function navsim(line, status = 0) {
  const result = spawnSync("navsim", Array.isArray(line) ? line : line.split(" "), {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(result.status, status, result.stderr);
  return result.stdout;
}

/** Writes a scenario and its page, unless an earlier test or browser has, and gives the page's URL. */
export function pageOf(name, scenario, options = "") {
  if (!fs.existsSync(path.join(folder, `${name}.html`))) {
    write(`${name}.json`, scenario);
    navsim(`view ${name}.json --out ${name}.html ${options}`.trim());
  }
  return urlOf(`${name}.html`);
}

/** The records of `navsim run --log state`, by tick. */
export function logOf(line, status = 0) {
  navsim(`run ${line} --log state --out log`, status);
  return read("log/ticks.jsonl").trim().split("\n").map(JSON.parse);
}

const programOf = (name) => execSync(`command -v ${name}`).toString().trim();

/** Chromium is driven by its own protocol, which can throttle it, and Firefox by WebDriver BiDi. */
const LAUNCHERS = {
  chromium: () => puppeteer.launch({ executablePath: programOf("chromium"), args: ["--no-sandbox"] }),
  firefox: () =>
    puppeteer.launch({ browser: "firefox", executablePath: programOf("firefox-esr"), networkEnabled: false }),
};

async function runInTab(tab, body) {
  tab.expectsFailures = false;
  await tab.resize(1000, 700);
  try {
    await body(tab);
  } finally {
    await tab.throttle(1);
    assert.deepEqual(tab.faults.splice(0), []);
  }
}

/** Runs the tests, which are by name, in one browser after the other. */
export function testInBrowsers(title, tests) {
  const chosen = Object.entries(tests).filter(([name]) => name.match(process.env.ONLY ?? ""));
  for (const name of chosen.length > 0 ? (process.env.BROWSERS?.split(",") ?? Object.keys(LAUNCHERS)) : []) {
    test(`${title}, in ${name}`, async (suite) => {
      const browser = await LAUNCHERS[name]();
      try {
        const tab = await Tab.open(browser, name);
        for (const [what, body] of chosen) await suite.test(what, () => runInTab(tab, body));
      } finally {
        await browser.close();
      }
    });
  }
}
