// Large worlds and long runs: the page stays alive, and says so when it cannot go on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";

import { DIST, Site, eventually, ownLink } from "./site.mjs";

/** A small frame is quick to draw without a graphics card. */
const SMALL = { viewport: { width: 480, height: 270 } };
const ruled = (pattern) => `Scene(name: "Ruled", map: ["@."], rules: {"r": Actions("${pattern}")}, accept: Rule("r"))`;

let site;
before(async () => (site = await Site.open()));
after(() => site.close());

/** Takes all but `mebibytes` of what a module may still have. Pages that are never written to cost nothing. */
function leaveOnly(memory, mebibytes, mostMebibytes) {
  const pagesInMebibyte = 16;
  memory.grow((mostMebibytes - mebibytes) * pagesInMebibyte - memory.grow(0));
}

/** Keeps the name of each errand that the page starts, and counts the workers that it ends. */
function watchWorkers() {
  const { postMessage, terminate } = Worker.prototype;
  Object.assign(globalThis, { errands: [], ended: 0 });
  Object.assign(Worker.prototype, {
    postMessage(message) { errands.push(message.name); postMessage.call(this, message); },
    terminate() { ended++; terminate.call(this); },
  });
}

test("a learner that runs out of memory ends with a message, keeps its timeline, and the page goes on", () =>
  site.visit({}, async (open, context) => {
    await context.route("**/worker.js", (route) => {
      const script = readFileSync(DIST + route.request().url().match(/\/app[^/]*\/worker\.js$/)[0]);
      const squeeze = `addEventListener("message", ({ data }) => data.module && (${leaveOnly})(exported.memory, 16, 1024));`;
      return route.fulfill({ body: `${script}\n${squeeze}` });
    });
    const tab = await open("#scene=random:30000,2,1&at=end");
    await tab.says(/^The run failed: this is too large for a browser's memory/);
    await tab.shows(/paused: [\d,]+ states, [\d,]+ examples, \d+,[\d,]+ actions/);
    await tab.photograph("learner-out-of-memory");
    await tab.follow("scene=chimes&at=end");
    await tab.shows(/^Chimes .* exact/);
  }));

test("a page that runs out of memory says so, and starts again", () =>
  site.visit({ ...SMALL, expectedFault: /unreachable/ }, async (open, context) => {
    await context.addInitScript(() => {
      const { instantiate } = WebAssembly;
      WebAssembly.instantiate = async (...parts) => (globalThis.instance = await instantiate(...parts));
    });
    const tab = await open("#scene=corridor&at=end");
    await tab.shows(/exact/);
    await tab.page.evaluate(`(${leaveOnly})(instance.exports.memory, 1, 1536)`);
    await tab.follow("scene=random:30000,2,1&at=end");
    await tab.page.getByText("too large for a browser's memory").waitFor();
    await tab.photograph("page-out-of-memory");
    await tab.page.getByText("Start again").click();
    await tab.shows(/^Key and door/);
  }));

test("a scene's text is read, and a guess is judged, by a worker", () =>
  site.visit({}, async (open, context) => {
    await context.addInitScript(watchWorkers);
    const tab = await open(`${ownLink(ruled(".*R"))}&mode=edit`);
    await tab.shows(/Edit/);
    await tab.retype(ruled(".*R.{30}"));
    await tab.press("Control+1");
    await tab.says(/this rule is too large/);
    await tab.follow("scene=chimes&mode=guess");
    await tab.shows(/^A secret world/);
    await tab.press("Enter");
    await tab.shows(/ 1 check/);
    const names = await tab.page.evaluate(() => errands);
    assert.ok(names.includes("reader") && names.includes("judge"), `${names}`);
  }));

test("a long run is held back while it is paused, and then goes on to the same end", () =>
  site.visit(SMALL, async (open, context) => {
    await context.addInitScript(watchWorkers);
    const tab = await open("#scene=labyrinth&learner=iid&max-actions=30000000&at=start");
    await tab.shows(/^Labyrinth .* paused/);
    await tab.page.evaluate(() => (ended = 0));
    await eventually(() => tab.page.evaluate(() => ended));
    await tab.press("End");
    await tab.shows(/ 30,000,000 actions/);
  }));
