// When the viewer draws. While it only waits for the learner it rests between frames: without a graphics card, or
// with few cores, each frame is time that the learner does not get. The user's input still has a frame at once.

import * as viewer from "./viewer.js";
import { hasUntakenBatches } from "./workers.js";

const REST_MS = 250;

let isWaking = false;
/** The timer that ends the rest, during one. */
let rest;

export function wakeSoon() {
  if (isWaking) return;
  isWaking = true;
  requestAnimationFrame(() => {
    isWaking = false;
    if (!rest) viewer.wake();
  });
}

export function hearWorker(hasEnded) {
  if (hasEnded || !rest) viewer.wake();
}

/** Says whether a rest begins, which will end with a frame. */
export function endFrame(isWaiting) {
  clearTimeout(rest);
  rest = isWaiting && !hasUntakenBatches() ? setTimeout(viewer.wake, REST_MS) : undefined;
  return rest !== undefined;
}
