// Times runs in Chromium beside `automaze run`, after web/build. It needs what .ci/checks/browser.sh needs.
//
// usage: AUTOMAZE=target/release/automaze NODE_PATH=.. node benches/browser.mjs [LINK..]

import { Site, eventually, nativeReport } from "../web/test/site.mjs";

const USUAL = ["scene=warehouse", "scene=dungeon", "scene=random:30000,2,1", "scene=two-crates", "scene=office&unaided"];

/** Notes how long each worker takes, and the longest that the page is kept from a frame. */
function instrument() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.name === "learner") {
      const started = performance.now();
      const note = ({ data }) => data.batch || (globalThis.workerMs = performance.now() - started);
      this.addEventListener("message", note);
      Object.assign(globalThis, { started, longestMs: 0 });
    }
    postMessage.call(this, message);
  };
  new PerformanceObserver((tasks) => {
    globalThis.longestMs = Math.max(globalThis.longestMs, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}

const site = await Site.open();
await site.visit({ viewport: { width: 700, height: 394 } }, async (open, context) => {
  await context.addInitScript(instrument);
  const tab = await open("#scene=chimes&at=end");
  await tab.shows(/exact/);
  console.log(`ready after ${Math.round(await tab.page.evaluate(() => performance.now()))} ms`);
  for (const link of process.argv.length > 2 ? process.argv.slice(2) : USUAL) {
    const [scene, ...options] = link.replace("scene=", "").split("&");
    const started = performance.now();
    const report = nativeReport(scene, ...options.map((option) => `--${option}`));
    const nativeMs = performance.now() - started;
    await tab.page.evaluate(() => (location.hash = "mode=puzzles"));
    await tab.shows(/^Puzzles/);
    await tab.page.evaluate((hash) => (location.hash = hash), `${link}&at=end`);
    const times = () => tab.page.evaluate(
      () => /(exact|differs|unverified): /.test(document.title) && [workerMs, performance.now() - started, longestMs],
    );
    const [worker, shown, longest] = (await eventually(times)).map(Math.round);
    const actions = (await tab.page.title()).match(/[\d,]+ actions/);
    console.log(`${link}: run takes ${Math.round(nativeMs)} ms for ${report.steps + report.resets} actions`);
    console.log(`  the worker ${worker} ms for ${actions}; on screen after ${shown} ms; longest task ${longest} ms`);
  }
});
await site.close();
