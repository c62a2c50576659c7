// Joins the viewer to the page. The exports are called from src/viewer/host/browser.rs.

import * as address from "./address.js";
import * as curtain from "./curtain.js";
import * as files from "./files.js";
import * as frames from "./frames.js";
import * as keyboard from "./keyboard.js";
import * as viewer from "./viewer.js";
import * as workers from "./workers.js";

export { keepPlace } from "./address.js";
export { chooseFiles } from "./files.js";
export { endFrame, wakeSoon } from "./frames.js";
export { copy, setTyping } from "./keyboard.js";

const canvas = document.getElementById("viewer");
const isEmbedded = new URLSearchParams(location.search).has("embed");

export function start() {
  document.documentElement.classList.toggle("embedded", isEmbedded);
  explainCrashes();
  mendEmulatedPixels();
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("wheel", takeWheel, { capture: true, passive: false });
  globalThis.automazeWorkers = workers;
  workers.onNews(frames.hearWorker);
  keyboard.listen(viewer, isEmbedded);
  files.listen(viewer);
  address.follow(viewer, isEmbedded);
  viewer.open(isEmbedded);
}

/** Until it is clicked, a frame lets the notes round it scroll. */
function takeWheel(event) {
  if (event.target !== canvas) return;
  if (isEmbedded && !document.hasFocus()) event.stopPropagation();
  else event.preventDefault();
}

/** Where Chromium emulates a screen, as for a tablet in its tools, it tells winit the pixels of the real one. */
function mendEmulatedPixels() {
  const measure = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, "devicePixelContentBoxSize")?.get;
  if (!measure) return;
  Object.defineProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize", {
    get() {
      const { width, height } = this.contentRect;
      const [inlineSize, blockSize] = [width, height].map((length) => Math.round(length * devicePixelRatio));
      const measured = measure.call(this);
      return Math.abs(measured[0].inlineSize - inlineSize) <= 1 ? measured : [{ inlineSize, blockSize }];
    },
  });
}

function explainCrashes() {
  const crash = (cause) => {
    workers.stopAll();
    address.forgetPlace();
    curtain.fail(`${cause} Your edits and puzzles are kept.`);
  };
  globalThis.notePanic = (message) => crash(`automaze broke, which is a bug: ${message}.`);
  const onError = (error) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      crash("This world is too large for a browser's memory. The desktop program may manage it.");
    }
  };
  addEventListener("error", (event) => onError(event.error));
  addEventListener("unhandledrejection", (event) => onError(event.reason));
  canvas.addEventListener("webglcontextlost", () => loseGraphics("the browser has taken them away"));
}

export function loseGraphics(cause) {
  curtain.fail(`The graphics have stopped: ${cause}. Reload the page to go on.`, { offersRestart: false });
}

export function showViewer() {
  curtain.lift();
  if (!isEmbedded && document.activeElement === document.body) canvas.focus();
}

/** Repeats the viewer's message where a screen reader finds it. */
export function announce(title, text) {
  if (document.title !== title) document.title = title;
  const notice = document.getElementById("notice");
  if (notice.textContent !== text) notice.textContent = text;
}

export async function share(fragment) {
  const link = address.linkTo(fragment);
  if (await keyboard.copy(link)) return viewer.inform("The link is copied.");
  const dialog = document.getElementById("link-dialog");
  dialog.querySelector("textarea").value = link;
  dialog.showModal();
  dialog.querySelector("textarea").select();
}

export function openFullWindow(fragment) {
  open(address.linkTo(fragment), "_blank", "noopener");
}
