// The site as a student and a teacher use it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";

import { DIST, SCENE_TEXT, Site, Tab, eventually, ownLink } from "./site.mjs";

const scene = (name, row) => `Scene(name: "${name}", map: ["${row}"])`;

let site;
before(async () => (site = await Site.open()));
after(() => site.close());

async function textOf(tab) {
  await tab.shows(/· Edit ·/);
  return tab.copied(async () => {
    await tab.click(...SCENE_TEXT);
    await tab.press("Control+a", "Control+c");
  });
}

function drop(tab, name, text) {
  return tab.page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [name, text]);
}

test("the whole site is within 6 MB, gzipped", () => {
  const files = readdirSync(DIST, { recursive: true }).map((name) => join(DIST, name)).filter((path) => statSync(path).isFile());
  const bytes = files.reduce((bytes, path) => bytes + gzipSync(readFileSync(path)).length, 0);
  assert.ok(bytes <= 6_000_000, `${bytes} bytes`);
});

test("a first visit shows a picture and progress, greets, plays to the end and then rests", () =>
  site.visit({}, async (open, context) => {
    let release;
    const held = new Promise((done) => (release = done));
    await context.route("**/modules.packed", (route) => held.then(() => route.continue()));
    await context.addInitScript(() => {
      const { flush, clear } = WebGL2RenderingContext.prototype;
      globalThis.clears = 0;
      Object.assign(WebGL2RenderingContext.prototype, {
        flush() { clears++; flush.call(this); },
        clear(mask) { clears++; clear.call(this, mask); },
      });
    });
    const tab = await open();
    await eventually(() => tab.page.evaluate(() => document.images[0].naturalWidth));
    assert.ok(await tab.page.locator("progress").isVisible());
    await tab.photograph("loading");
    release();
    await eventually(() => tab.page.evaluate(() => document.querySelector("progress").position === 1));
    await tab.shows(/^Key and door .* paused/);
    await tab.photograph("greeting");
    await tab.press("Enter");
    await tab.shows(/playing/);
    await tab.press(..."++++++++++++");
    await tab.shows(/exact: 18 states/);
    await tab.photograph("learned");
    const drawsIn = (frames) => tab.page.evaluate(async (frames) => {
      const before = clears;
      while (frames--) await new Promise(requestAnimationFrame);
      return before > 0 ? clears - before : NaN;
    }, frames);
    await eventually(async () => (await drawsIn(120)) === 0);
  }));

test("a taught word is learned from, and travels in a link", () =>
  site.visit({}, async (open) => {
    const tab = await open("#scene=key-and-door&examples=class&mode=teach");
    await tab.shows(/Teach .* 0 examples/);
    await tab.press(..."Down Down Right Up Right Right Right".split(" ").map((way) => `Arrow${way}`), "Enter");
    await tab.shows(/playing/);
    await tab.press("End");
    const title = await tab.shows(/1 example, /);
    await tab.photograph("taught");
    const link = await tab.share();
    assert.match(link, /taught=0:DDRURRR/);
    assert.equal(await (await open(link)).shows(/1 example, /), title);
  }));

test("a moment is shared, and survives a reload", () =>
  site.visit({}, async (open) => {
    const tab = await open("#scene=chimes&seed=3&at=start");
    await tab.shows(/^Chimes .* paused/);
    await tab.press("PageDown", "PageDown", "ArrowRight");
    const title = await tab.shows(/paused: .*, [1-9]\d* actions/);
    const link = await tab.share();
    await tab.says(/copied/);
    await eventually(() => tab.page.url() === link);
    await tab.page.reload();
    assert.equal(await tab.shows(/paused/), title);
    assert.equal(await (await open(link)).shows(/paused/), title);
  }));

test("an edit is typed, shared, reloaded and downloaded, and its text stays text", async () => {
  const name = "</title><img src=x> é";
  let link;
  await site.visit({}, async (open) => {
    const tab = await open("#scene=corridor&mode=edit");
    await tab.shows(/Edit/);
    await tab.retype(`Scene(map: ["@..G"], name: "`);
    await tab.page.keyboard.type(`${name}")`);
    await tab.settle();
    link = await tab.share();
    await tab.photograph("edited");
    await tab.page.reload();
    const text = await textOf(tab);
    assert.equal(text, `Scene(map: ["@..G"], name: "${name}")`);
    assert.deepEqual(await tab.downloaded(() => tab.press("Control+s")), ["corridor.ron", Buffer.from(text)]);
  });
  await site.visit({}, async (open) => {
    const tab = await open(link);
    await tab.shows(/Edit/);
    await tab.press("Control+1", "End");
    assert.ok((await tab.shows(/exact: 4 states/)).startsWith(name));
    assert.equal(await tab.page.locator("img").count(), 1);
  });
});

test("two tabs keep their own edits of one scene", () =>
  site.visit({}, async (open) => {
    const first = await open("#scene=corridor&mode=edit");
    await first.shows(/Edit/);
    await first.retype(scene("First", "@.G"));
    const second = await open("#scene=corridor&mode=edit");
    assert.equal(await textOf(second), scene("First", "@.G"));
    await second.retype(scene("Second", "@G"));
    for (const [tab, text] of [[first, scene("First", "@.G")], [second, scene("Second", "@G")]]) {
      await tab.page.bringToFront();
      await tab.page.reload();
      assert.equal(await textOf(tab), text);
    }
  }));

test("a guess link hides its secret, and the work on it survives a reload", async () => {
  let link;
  await site.visit({}, async (open) => {
    const tab = await open("#scene=chimes&mode=guess");
    await tab.shows(/^A secret world/);
    link = await tab.share();
  });
  assert.doesNotMatch(link, /chimes/);
  await site.visit({}, async (open) => {
    const tab = await open(link);
    await tab.shows(/^A secret world .* 0 actions/);
    await tab.press("ArrowDown", "ArrowRight", "ArrowRight");
    await tab.shows(/ 4 actions/);
    await tab.page.reload();
    await tab.shows(/^A secret world .* 4 actions/);
    await tab.photograph("guess");
    assert.equal(tab.page.url(), link);
  });
});

test("files open by the picker and by a drop, and pictures download", () =>
  site.visit({}, async (open) => {
    const tab = await open("#scene=corridor&at=end");
    await tab.shows(/exact/);
    // Playwright does not wait for the browser to start passing pickers on, and a busy one might open its own.
    const picker = tab.page.waitForEvent("filechooser");
    await tab.settle();
    await tab.press("Control+o");
    await (await picker).setFiles({ name: "mine.ron", mimeType: "text/plain", buffer: Buffer.from(scene("Picked", "@.G")) });
    await tab.shows(/^Picked/);
    await drop(tab, "broken.ron", "Scene(\n  map: 3,\n)");
    await tab.says(/broken\.ron:2:8/);
    await drop(tab, "even.dot", "digraph { s [shape=none]; s -> e; e [shape=doublecircle]; e -> o [label=a]; o -> e [label=a] }");
    await tab.shows(/^even\.dot/);
    await tab.press("End");
    await tab.shows(/exact: 2 states/);
    await tab.page.reload();
    await tab.shows(/^even.* exact: 2 states/);
    for (const [row, start] of [[0, /^.PNG/], [1, /^<(\?xml|svg)/], [2, /^digraph/]]) {
      await tab.click(1175, 24);
      const [, bytes] = await tab.downloaded(() => tab.click(1190, 59 + 32 * row));
      assert.match(bytes.toString("latin1"), start);
      await tab.press("Escape");
    }
    await tab.press("g");
    await tab.photograph("gallery");
  }));

test("a bad link gets a message, and the page goes on", () =>
  site.visit({}, async (open) => {
    const tab = await open(ownLink(scene("Cut", "@.G")).slice(0, -9));
    await tab.says(/damaged/);
    await tab.photograph("damaged");
    for (const [hash, message] of [
      [`#scene=${"a".repeat(70_000)}`, /too long/],
      [ownLink(" ".repeat(30 << 20)), /too large/],
      ["#scene=chime", /did you mean `chimes`/],
      ["#scene=random:4000000,16,1", /too large for a browser|past the limit/],
    ]) {
      await tab.follow(hash);
      await tab.says(message);
    }
    await tab.follow(`${ownLink(scene("Whole", "@.G"))}&at=end`);
    await tab.shows(/^Whole .* exact/);
  }));

test("on a tablet it is sharp, follows a turn, and takes touches and typing", () =>
  site.visit({ viewport: { width: 1024, height: 768 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true }, async (open) => {
    const tab = await open("#scene=corridor&at=start");
    const hasPixels = (size) => eventually(async () => (await tab.page.evaluate(() => `${viewer.width}x${viewer.height}`)) === size, () => size);
    // The interface is scaled to 3/4 here.
    const tap = (x, y) => tab.page.touchscreen.tap(0.75 * x, 0.75 * y).then(() => tab.settle());
    await tab.shows(/paused/);
    await hasPixels("2048x1536");
    await tap(155, 997);
    await tab.shows(/exact/);
    await tab.photograph("tablet");
    await tap(974, 24);
    await tab.shows(/Edit/);
    await tap(1250, 450);
    await eventually(() => tab.page.evaluate(() => document.activeElement.id === "keyboard"));
    await tab.page.keyboard.insertText("// 迷路");
    await eventually(() => tab.page.evaluate(() => Object.values(localStorage).join().includes("// 迷路")));
    await tab.page.setViewportSize({ width: 768, height: 1024 });
    await hasPixels("1536x2048");
    await tab.photograph("tablet-upright");
  }));

test("in course notes it leaves the focus and the wheel alone, and leads to a full window", () => {
  const frame = `<iframe src="index.html?embed#scene=chimes&at=end&theme=light" width="840" height="480"></iframe>`;
  site.extras["notes.html"] = `<!doctype html><link rel="icon" href="data:,"><h1>Week 3</h1>${frame}<div style="height: 3000px"></div>`;
  return site.visit({}, async (open, context) => {
    const { page } = await open("notes.html");
    const tab = new Tab(page, page.frames()[1]);
    await tab.shows(/^Chimes .* exact/);
    await tab.photograph("embedded");
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    const box = await page.locator("iframe").boundingBox();
    const [full] = await Promise.all([context.waitForEvent("page"), tab.click(box.x + box.width - 50, box.y + 20)]);
    assert.equal(full.url(), `${site.address}index.html#scene=chimes&at=end&theme=light`);
    await full.close();
    await page.click("h1");
    await page.mouse.move(box.x + 500, box.y + 200);
    await page.mouse.wheel(0, 100);
    await eventually(() => page.evaluate(() => scrollY > 0));
  });
});

test("without WebGL2 it says so", () =>
  site.visit({}, async (open, context) => {
    await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    const tab = await open();
    await tab.page.getByText("needs WebGL2").waitFor();
    await tab.photograph("no-webgl");
  }));
