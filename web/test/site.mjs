// The built site on a plain host, under a sub-path, and Chromium to visit it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

// Unlike `import`, this looks in NODE_PATH, so the package can be kept outside the clone.
const { chromium } = createRequire(import.meta.url)("playwright-core");

export const DIST = process.env.SITE ?? fileURLToPath(new URL("../dist", import.meta.url));
const SUB_PATH = "/courses/cs%20101/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
/** Only a failure waits this long. */
const PATIENCE_MS = 180_000;
/** At this size a point of the interface is a pixel. */
export const VIEWPORT = { width: 1400, height: 788 };
/** A place in the Edit tab's text. */
export const SCENE_TEXT = [1100, 200];

/** What `probe` gives, once that is truthy. */
export async function eventually(probe, describe = () => `${probe}`) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (Date.now() > deadline) assert.fail(`gave up waiting for ${await describe()}`);
    await pause(50);
  }
}

/** What the desktop program reports of a run, unless it refuses the options. */
export function nativeReport(...options) {
  const command = [process.env.AUTOMAZE ?? "automaze", ["run", "--json", ...options], { maxBuffer: 1 << 30, stdio: "pipe" }];
  try {
    return JSON.parse(execFileSync(...command));
  } catch (error) {
    if (error.status === 2) return undefined;
    // A run that is not exact still has its report.
    if (error.status !== 1) throw error;
    return JSON.parse(error.stdout);
  }
}

/** The link to a scene of one's own. */
export function ownLink(text) {
  const file = Buffer.concat([Buffer.from(`${Buffer.byteLength(text)} own.ron\n`), Buffer.from(text)]);
  return `#own=1${deflateSync(file).toString("base64url")}`;
}

export class Site {
  /** Further pages on the host, by name. */
  extras = {};

  static async open() {
    const site = new Site();
    site.server = createServer((request, response) => site.serve(request, response));
    await new Promise((done) => site.server.listen(0, "127.0.0.1", done));
    site.address = `http://127.0.0.1:${site.server.address().port}${SUB_PATH}`;
    site.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    });
    return site;
  }

  serve(request, response) {
    const name = new URL(request.url, this.address).pathname.replace(SUB_PATH, "") || "index.html";
    try {
      const body = this.extras[name] ?? readFileSync(join(DIST, name));
      response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  }

  /** Gives `use` a browser profile of its own, and checks that its pages asked no other host and raised no unexpected error. */
  async visit({ expectedFault, ...options }, use) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await this.browser.newContext({ viewport: VIEWPORT, permissions, ...options });
    const faults = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(this.address).origin) || faults.push(request.url()));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const open = async (rest = "") => {
      const tab = new Tab(await context.newPage());
      await tab.page.goto(rest.startsWith("http") ? rest : this.address + rest);
      return tab;
    };
    try {
      await use(open, context);
    } finally {
      await context.close();
      assert.deepEqual(faults.filter((fault) => !expectedFault?.test(fault)), []);
    }
  }

  async close() {
    await this.browser.close();
    this.server.close();
  }
}

/** The canvas has no text to read, but the title says where a run stands. */
export class Tab {
  /** `frame` is where the viewer is, if that is within the page. */
  constructor(page, frame = page) {
    Object.assign(this, { page, frame });
  }

  async shows(pattern) {
    const isShown = async () => pattern.test(await this.frame.title()) && this.frame.locator("#curtain").isHidden();
    const state = async () => `${await this.frame.title()} (${await this.frame.locator("#status").textContent()})`;
    await eventually(isShown, async () => `${pattern}; there is ${await state()}`);
    return this.frame.title();
  }

  /** Goes to another link, with no reload. */
  follow(hash) {
    return this.page.evaluate((hash) => (location.hash = hash), hash);
  }

  /** Lets the viewer draw what it has been sent. */
  async settle() {
    for (let frame = 0; frame < 4; frame++) await this.frame.evaluate(() => new Promise(requestAnimationFrame));
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.settle();
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  /** Pastes `text` over all that is in the Edit tab. */
  async retype(text) {
    await this.page.bringToFront();
    await this.click(...SCENE_TEXT);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.press("Control+a", "Control+v");
  }

  /** What `act` puts on the clipboard. */
  async copied(act) {
    await this.page.bringToFront();
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await act();
    return eventually(() => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  share() {
    return this.copied(() => this.click(this.page.viewportSize().width - 46, 24));
  }

  /** The name and the bytes of what `act` downloads. */
  async downloaded(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
  }

  /** The message on screen, which the page repeats for screen readers. */
  async says(pattern) {
    const said = () => this.frame.locator("#notice").textContent();
    await eventually(async () => pattern.test(await said()), async () => `${pattern}; it says ${await said()}`);
  }

  /** Keeps a picture in the folder SCREENSHOTS, if that is set. */
  async photograph(name) {
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await this.settle();
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
