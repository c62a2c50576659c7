// Times runs in Chromium beside `automaze run`, by the clock, after web/build. It needs what .ci/checks/browser.sh needs.
//
// Each link gets a page of its own. Its first run there includes the browser's compiling of the code that it uses, and
// its later runs do not. Both sides read the scene, work out its true automaton and learn it; the worker also records.
//
// usage: AUTOMAZE=target/release/automaze NODE_PATH=.. node benches/browser.mjs [LINK..]

import { setTimeout as pause } from "node:timers/promises";

import { Site, nativeReport } from "../web/test/site.mjs";

const USUAL = ["scene=warehouse", "scene=dungeon", "scene=random:30000,2,1", "scene=random:100000,2,1", "scene=two-crates&unaided"];
/** Without a graphics card, drawing a larger frame would take the cores that are measured. */
const SMALL = { viewport: { width: 700, height: 394 } };
const REPEATS = 3;
/** Lets the frames and the compiling of what went before come to an end. */
const CALM_MS = 2000;

/** `timeRun` waits within the page, since asking from outside would take the worker's cores. */
function instrument() {
  const { postMessage } = Worker.prototype;
  let started, workerMs, longestMs;
  Worker.prototype.postMessage = function (message) {
    if (message.name === "learner") {
      [started, longestMs] = [performance.now(), 0];
      const note = ({ data }) => {
        if (data.batch) return;
        workerMs = performance.now() - started;
        this.removeEventListener("message", note);
      };
      this.addEventListener("message", note);
    }
    postMessage.call(this, message);
  };
  new PerformanceObserver((tasks) => {
    longestMs = Math.max(longestMs, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  globalThis.timeRun = (link) =>
    new Promise((done) => {
      const look = () => {
        const actions = document.title.match(/: .*, ([\d,]+) actions/)?.[1].replaceAll(",", "");
        if (actions) done({ workerMs, shownMs: performance.now() - started, longestMs, actions: Number(actions) });
      };
      new MutationObserver(look).observe(document.querySelector("title"), { childList: true });
      location.hash = `${link}&at=end`;
    });
}

function timeNative(link) {
  const [scene, ...options] = link.replace("scene=", "").split("&");
  const started = performance.now();
  const report = nativeReport(scene, ...options.map((option) => `--${option}`));
  return { ms: performance.now() - started, actions: report.steps + report.resets };
}

const median = (runs, field) => runs.map((run) => run[field]).sort((one, other) => one - other)[runs.length >> 1];

const site = await Site.open();
console.log("Milliseconds, with the worker's share of native speed in brackets.\n");
console.log("| link | page ready | `run` | the worker, first | the worker, later | on screen, later | longest task |");
console.log("| --- | --: | --: | --: | --: | --: | --: |");
for (const link of process.argv.length > 2 ? process.argv.slice(2) : USUAL) {
  await site.visit(SMALL, async (open, context) => {
    await context.addInitScript(instrument);
    const tab = await open("#scene=chimes&at=end");
    await tab.shows(/exact/);
    const [readyMs, runs, natives] = [await tab.page.evaluate(() => performance.now()), [], []];
    while (runs.length <= REPEATS) {
      await tab.follow("mode=puzzles");
      await tab.shows(/^Puzzles/);
      await pause(CALM_MS);
      natives.push(timeNative(link));
      runs.push(await tab.page.evaluate((link) => timeRun(link), link));
    }
    const [[first, ...later], nativeMs] = [runs, median(natives.slice(1), "ms")];
    if (first.actions !== natives[0].actions) throw new Error(`${link}: the site and $AUTOMAZE are of different versions`);
    const withShare = (ms) => `${Math.round(ms)} (${(nativeMs / ms).toFixed(2)})`;
    const workers = [first.workerMs, median(later, "workerMs")].map(withShare);
    const pages = [median(later, "shownMs"), Math.max(...runs.map((run) => run.longestMs))].map(Math.round);
    console.log(`| ${[link, Math.round(readyMs), Math.round(nativeMs), ...workers, ...pages].join(" | ")} |`);
  });
}
await site.close();
