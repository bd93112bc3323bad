// A real browser, Chromium or Firefox as BLACKJACK_BROWSER says, and what a person does in it.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Sandbox, packageOf } from "./support.mjs";

export const IS_FIREFOX = process.env.BLACKJACK_BROWSER === "firefox";

/** It stands for this machine. Unlike `localhost`, it gives a page none of what HTTPS would. */
export const HOST = "table.test";

export async function eventually(condition, what = String(condition)) {
  for (const start = Date.now(); Date.now() - start < 60_000; await sleep(15)) {
    const result = await condition();
    if (result) return result;
  }
  return assert.fail(`never: ${typeof what === "function" ? await what() : what}`);
}

export async function launch({ language = "en-US", preferences = {} } = {}) {
  const downloads = fs.mkdtempSync(`${new Sandbox().folder}/downloads-`);
  const found = (names) => execSync(`command -v ${names.join(" || command -v ")}`, { encoding: "utf8" }).trim();
  const browser = await packageOf("tests/web", "puppeteer-core").launch(
    IS_FIREFOX
      ? {
          browser: "firefox",
          executablePath: found(["firefox-esr", "firefox"]),
          extraPrefsFirefox: {
            "network.dns.localDomains": HOST,
            "intl.accept_languages": language,
            "dom.security.https_first": false,
            "browser.download.dir": downloads,
            "browser.download.folderList": 2,
            "browser.download.alwaysOpenPanel": false,
            ...preferences,
          },
        }
      : {
          executablePath: found(["chromium", "chromium-browser"]),
          downloadBehavior: { policy: "allow", downloadPath: downloads },
          args: [
            `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
            `--accept-lang=${language}`,
            "--disable-quic",
            "--disable-component-update",
            ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
          ], // it will not start as root else
        },
  );
  return { close: () => browser.close(), newTab: async () => new Tab(await browser.newPage(), downloads) };
}

class Tab {
  /** Uncaught errors, and whatever the page's policy has blocked. */
  complaints = [];

  constructor(page, downloads) {
    this.page = page;
    this.downloads = downloads;
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && this.complaints.push(message.text()),
    );
  }

  async open(url, selector, { width = 1200, height = 900 } = {}) {
    await this.page.bringToFront();
    await this.page.setViewport({ width, height });
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.shows(selector);
    return this;
  }

  /** The text of each match that can be seen. */
  texts(selector) {
    return this.page.$$eval(selector, (all) =>
      all.filter((each) => each.checkVisibility({ visibilityProperty: true })).map((each) => each.innerText),
    );
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  shows(selector, pattern = /(?:)/) {
    return eventually(
      async () => (await this.texts(selector)).some((text) => pattern.test(text)),
      async () => `${selector} ${pattern} in: ${await this.text("body")} ${this.complaints}`,
    );
  }

  async click(selector) {
    await this.shows(selector);
    await this.page.click(selector);
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  paste(selector, text) {
    return this.page.$eval(
      selector,
      (field, value) => {
        field.value = value;
        field.dispatchEvent(new Event("input"));
      },
      text,
    );
  }

  drop(name, content) {
    return this.page.evaluate(
      (file, base64) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], file));
        document
          .querySelector("main")
          .dispatchEvent(
            Object.defineProperty(new Event("drop", { bubbles: true, cancelable: true }), "dataTransfer", {
              value: dataTransfer,
            }),
          );
      },
      name,
      Buffer.from(content).toString("base64"),
    );
  }

  /** The text of the file that a click saves. */
  async download(selector) {
    await this.click(selector);
    const isWhole = (name) =>
      !/\.(crdownload|part)$|^\./.test(name) && fs.statSync(`${this.downloads}/${name}`).size > 0;
    const [name] = await eventually(() => {
      const names = fs.readdirSync(this.downloads);
      return names.length === 1 && isWhole(names[0]) && names;
    });
    const text = fs.readFileSync(`${this.downloads}/${name}`, "utf8");
    fs.rmSync(`${this.downloads}/${name}`);
    return text;
  }

  /** Fails on what axe-core finds against WCAG 2.2 AA, and if anything sticks out at the side. */
  async mustBeUsable() {
    await this.page.evaluate(packageOf("tests/web", "axe-core").source);
    const found = await this.page.evaluate(async () => {
      // What is still fading in has too little contrast.
      await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
      const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      const { violations } = await window.axe.run({ runOnly, preload: false });
      const overflowing = [...document.querySelectorAll("html, button, .felt, dialog")].filter(
        (each) => each.scrollWidth > each.clientWidth + 1,
      );
      return [
        ...violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`),
        ),
        ...overflowing.map((each) => `overflows: ${each.outerHTML.slice(0, 120)}`),
      ];
    });
    assert.deepEqual(found, []);
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.complaints, []);
  }
}
