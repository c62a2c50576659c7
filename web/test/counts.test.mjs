// The worker's learner is the desktop's: the same scene, options and seed give the same counts.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, before, test } from "node:test";

import { Site, eventually, nativeReport } from "./site.mjs";

const SCENES = readdirSync(new URL("../../scenes", import.meta.url)).flatMap((file) => file.match(/^(.*)\.ron$/)?.[1] ?? []);
/** ALL_COUNTS=1 tries every option on every scene, which takes about half an hour. */
const IS_THOROUGH = Boolean(process.env.ALL_COUNTS);
const BUDGET = "max-actions=100000";
const OPTIONS = [
  "blind", "unaided", "no-reset", "noisy", "machine=moore", "machine=mealy&unaided", "examples=random",
  "examples=teacher&learner=id", "learner=iid", "learner=lazy-iid", "learner=rpni", "learner=blue-fringe",
  "learner=lstar", "learner=kv", "extra-states=1",
];
const OPTION_SCENES = IS_THOROUGH ? SCENES : ["chimes", "three-keys"];

let site;
before(async () => (site = await Site.open()));
after(() => site.close());

function compare(runs) {
  // A small frame is quick to draw without a graphics card.
  return site.visit({ viewport: { width: 480, height: 270 } }, async (open) => {
    const [tab, differences, refused] = [await open("#mode=puzzles"), [], []];
    for (const [scene, options] of runs) {
      const report = nativeReport(scene, ...options.split("&").map((option) => `--${option}`));
      if (!report) {
        refused.push(`${scene}&${options}`);
        continue;
      }
      await tab.follow("mode=puzzles");
      await tab.shows(/^Puzzles/);
      await tab.follow(`scene=${scene}&${options}&at=end`);
      const ending = / (exact|differs|unverified|nothing is accepted): (.*) · automaze$/;
      const [, verdict, counts] = await eventually(async () => (await tab.page.title()).match(ending), () => `${scene}&${options}`);
      const found = [verdict, ...counts.split(", ").map((count) => Number(count.replace(/\D/g, "")))];
      const expected = [report.verdict, report.states, report.examples, report.steps + report.resets];
      // While the automaton accepts nothing, the title counts the states of the map.
      const compared = (values) => (report.states === 1 ? values.slice(2) : values).join(" ");
      if (compared(found) !== compared(expected)) differences.push(`${scene}&${options}: ${found}, and not ${expected}`);
    }
    assert.deepEqual(differences, []);
    // Some options do not go with some scenes.
    assert.ok(refused.length <= runs.length / 10, `${refused}`);
  });
}

test("every built-in scene", () => compare(SCENES.map((scene, index) => [scene, `seed=${1 + (index % 5)}&${BUDGET}`])));

test("every learner and option", () => {
  return compare(OPTION_SCENES.flatMap((scene) => OPTIONS.map((options) => [scene, `seed=3&${options}&${BUDGET}`])));
});

test("patterns and random automata", () => {
  const targets = ["regex:b|(aa)+", "random:60,3,1", "random:400,2,7"];
  return compare(targets.flatMap((target) => ["seed=1", "unaided", "no-reset"].map((options) => [target, options])));
});

test("an automaton whose pairs of states do not fit in 32 bits", () => compare([["random:120000,2,1", "seed=1"]]));
