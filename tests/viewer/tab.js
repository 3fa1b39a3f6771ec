// One browser tab, with what a user can do in it and see on it.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 30_000);

/** Waits until `look` gives something that `isWanted`, and returns that. */
export async function until(look, isWanted = Boolean) {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(25)) {
    // A page cannot be looked at while it reloads.
    const seen = await look().catch((error) => error);
    if (!(seen instanceof Error) && isWanted(seen)) return seen;
    assert.ok(
      Date.now() < end,
      `waited in vain for ${isWanted}; last saw ${seen.message ?? JSON.stringify(seen)}`,
    );
  }
}

/** Runs in the page. It notes the box of each text that is on a canvas, as `canvas.texts`. */
function watchPage() {
  // The page's policy blocks every request to elsewhere, and this reports any that it tries.
  addEventListener("securitypolicyviolation", ({ blockedURI }) => console.log(blockedURI));
  const context = CanvasRenderingContext2D.prototype;
  const { clearRect, drawImage, fillText } = context;
  context.clearRect = function (...args) {
    this.canvas.texts = [];
    clearRect.apply(this, args);
  };
  context.drawImage = function (image, ...args) {
    this.canvas.texts?.push(...(image.texts ?? []));
    drawImage.call(this, image, ...args);
  };
  context.fillText = function (text, x, y) {
    this.canvas.texts.push({ text, x, y, width: this.measureText(text).width, height: parseInt(this.font) });
    fillText.call(this, text, x, y);
  };
}

/** Runs in the page. Each animation frame takes `factor` times as long as its work does. */
function slowFrames(factor) {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const start = performance.now();
      draw(now);
      const end = start + factor * (performance.now() - start);
      while (performance.now() < end);
    });
}

export class Tab {
  /** Console messages, errors, and requests to anywhere else. */
  faults = [];
  /** Set it where a test makes a request fail or a file unreadable, which the browser logs. */
  expectsFailures = false;

  static async open(browser, browserName) {
    const tab = Object.assign(new Tab(), { page: await browser.newPage(), browserName });
    const { page, faults } = tab;
    await page.evaluateOnNewDocument(watchPage);
    page.on("console", (message) => {
      if (!tab.expectsFailures || !/^Failed to (load|read)/.test(message.text())) faults.push(message.text());
    });
    page.on(
      "pageerror",
      (error) => (tab.expectsFailures && /^Failed to read/.test(error.message)) || faults.push(error.message),
    );
    return tab;
  }

  resize(width, height) {
    const old = this.page.viewport();
    return old?.width === width && old.height === height ? null : this.page.setViewport({ width, height });
  }

  async open(url) {
    // A URL that differs only in its fragment would not load the page again.
    if (url.split("#")[0] === this.page.url().split("#")[0]) await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.shows("#tick", /tick/);
  }

  /** The text of each such element that is not hidden. */
  texts(selector) {
    return this.page.evaluate(
      (all) =>
        [...document.querySelectorAll(all)]
          .filter((one) => one.checkVisibility())
          .map((one) => one.textContent),
      selector,
    );
  }

  async text(selector) {
    await this.drawn();
    return (await this.texts(selector)).join("\n");
  }

  /** Waits for the text to be on the page. */
  async shows(selector, wanted) {
    const fits = (text) => (typeof wanted === "string" ? text.includes(wanted) : wanted.test(text));
    const isWanted = Object.assign((texts) => texts.some(fits), { toString: () => `${wanted} in ${selector}` });
    await until(() => this.texts(selector), isWanted);
  }

  hides(selector) {
    return until(
      () => this.texts(selector),
      (texts) => texts.length === 0,
    );
  }

  property(selector, name) {
    return this.page.evaluate((one, key) => document.querySelector(one)[key], selector, name);
  }

  box(selector) {
    return this.page.evaluate((one) => document.querySelector(one).getBoundingClientRect().toJSON(), selector);
  }

  hasFragment(wanted) {
    return until(
      () => this.page.evaluate(() => location.hash),
      (hash) => hash === wanted,
    );
  }

  isAt(tick) {
    return this.shows("#tick", new RegExp(`^tick ${tick.toLocaleString("en-US")}$`));
  }

  async tick() {
    return Number((await this.text("#tick")).replace(/\D/g, ""));
  }

  drawn() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done()))),
    );
  }

  async go(fragment) {
    await this.page.evaluate((hash) => {
      history.replaceState(null, "", hash);
      dispatchEvent(new HashChangeEvent("hashchange"));
    }, fragment);
    await this.drawn();
  }

  /** A key may be such as "Shift+ArrowRight". */
  async press(...keys) {
    const { keyboard } = this.page;
    for (const chord of keys.map((key) => key.replace("Space", " ").split("+"))) {
      for (const key of chord) await keyboard.down(key);
      for (const key of chord.reverse()) await keyboard.up(key);
    }
    await this.drawn();
  }

  /** Replaces the text of a field, and presses Enter. */
  async enter(selector, text) {
    await this.page.evaluate(
      (one, value) => {
        const field = Object.assign(document.querySelector(one), { value });
        field.focus();
        field.dispatchEvent(new Event("input"));
      },
      selector,
      text,
    );
    await this.page.keyboard.press("Enter");
  }

  /** Clicks a pixel, or the first such element that has the text. */
  async click(target, text = "") {
    const find = (all, wanted) => {
      const found = [...document.querySelectorAll(all)].find((one) => one.textContent.includes(wanted));
      found.scrollIntoView({ block: "center" });
      const { x, y, width, height } = found.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    await this.page.mouse.click(
      ...(Array.isArray(target) ? target : await this.page.evaluate(find, target, text)),
    );
    await this.drawn();
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to);
    await mouse.up();
  }

  /** Firefox has no way to throttle its CPU, so there the page's frames are made slower. */
  throttle(factor) {
    return this.browserName === "chromium"
      ? this.page.emulateCPUThrottling(factor)
      : this.page.evaluate(slowFrames, factor);
  }

  /** Puts another tab in front of this one while `meanwhile` runs. */
  async hideWhile(meanwhile) {
    const other = await this.page.browser().newPage();
    await other.bringToFront();
    await until(() => this.page.evaluate(() => document.hidden));
    await meanwhile();
    await other.close();
    await this.page.bringToFront();
    await until(() => this.page.evaluate(() => !document.hidden));
  }

  /** The inspector's table: for each field, its value in each run. */
  async state() {
    const rows = await this.page.evaluate(() =>
      [...document.querySelectorAll("#state tr:has(td)")].map((row) =>
        [...row.children].map((cell) => cell.textContent),
      ),
    );
    return Object.fromEntries(rows.map(([name, ...values]) => [name, values]));
  }

  /** The texts on the map, each with its middle on the page and its size. */
  async labels() {
    await this.drawn();
    const [stage, texts] = [await this.box("#stage"), await this.property("#stage", "texts")];
    return texts.map((label) => ({ ...label, x: stage.x + label.x, y: stage.y + label.y }));
  }

  /** On the page, for a map of one level that is fitted to the window. */
  async pixelOf([x, y], [width, height]) {
    const box = await this.box("#stage");
    const scale = Math.min((box.width - 56) / width, (box.height - 56) / (height + 1), 64);
    return [
      box.x + box.width / 2 + (x + 0.5 - width / 2) * scale,
      box.y + box.height / 2 + (y - height / 2) * scale,
    ];
  }

  /** Whether a canvas has exactly this colour: within `reach` of a pixel of the page, or anywhere. */
  hasColour(selector, colour, pixel = null, reach = 0) {
    const look = (one, name, at, far) => {
      const canvas = document.querySelector(one);
      const { x, y } = canvas.getBoundingClientRect();
      const side = 2 * far + 1;
      const area = at ? [at[0] - x - far, at[1] - y - far, side, side] : [0, 0, canvas.width, canvas.height];
      // From a copy, as Chromium warns of a canvas that is read again and again.
      const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      context.drawImage(canvas, 0, 0);
      const { data } = context.getImageData(...area);
      const text = name.startsWith("#") ? name : getComputedStyle(canvas).getPropertyValue(`--${name}`);
      const wanted = parseInt(text.slice(1), 16);
      return data.some((red, i) => i % 4 === 0 && ((red << 16) | (data[i + 1] << 8) | data[i + 2]) === wanted);
    };
    return this.page.evaluate(look, selector, colour, pixel, reach);
  }
}
