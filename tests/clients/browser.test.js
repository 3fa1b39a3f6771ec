// A web front end on another origin, with Chromium's own fetch and EventSource.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import test from "node:test";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

/**
 * Runs in the page: makes an NPC speak, and returns what the event stream says of it.
 * @param {string} url
 */
async function speakAndListen(url) {
  const stream = new EventSource(`${url}/api/events?token=secret`);
  await new Promise((resolve) => (stream.onopen = stream.onerror = resolve));
  const heard = new Promise((resolve) => stream.addEventListener("said", resolve));
  await fetch(`${url}/api/commands`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: "Bearer secret" },
    body: JSON.stringify({ do: "say", npc: "ada", text: "déjà vu" }),
  });
  return JSON.parse((await heard).data).text;
}

test("a page of an allowed origin calls the server, and one of another cannot", async (context) => {
  const site = http.createServer((_, reply) => reply.end("<!doctype html>")).listen(0, "127.0.0.1");
  context.after(() => site.close());
  await once(site, "listening");
  const origin = `http://127.0.0.1:${site.address().port}`;

  const office = fileURLToPath(new URL("../../scenarios/office.yaml", import.meta.url));
  const options = ["--port", "0", "--token", "secret", "--allow-origin", origin];
  const server = spawn("navsim", ["serve", office, ...options], { stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  assert.match(String(line), /http:/);
  const url = String(line).trim().split(" ").at(-1);

  const browser = await puppeteer.launch({
    executablePath: execSync("command -v chromium").toString().trim(),
    args: ["--no-sandbox"],
  });
  try {
    const page = await browser.newPage();
    await page.goto(origin);
    assert.equal(await page.evaluate(speakAndListen, url), "déjà vu");
    await page.goto(origin.replace("127.0.0.1", "localhost"));
    await assert.rejects(page.evaluate(speakAndListen, url), /Failed to fetch/);
  } finally {
    await browser.close();
  }
});
