// Checks the browser, fetches the two modules, and starts the viewer.

import * as curtain from "./curtain.js";
import { start } from "./page.js";
import { unpacking } from "./unpack.js";
import initViewer from "./viewer.js";
import { prepare } from "./workers.js";

/** What the browser lacks, if anything. */
function lack() {
  if (!globalThis.WebAssembly) return "WebAssembly";
  const graphics = document.createElement("canvas").getContext("webgl2");
  if (!graphics) return "WebGL2";
  const drawsFloats = graphics.getExtension("EXT_color_buffer_float");
  graphics.getExtension("WEBGL_lose_context")?.loseContext();
  return drawsFloats ? undefined : "WebGL2 with floating-point colours";
}

async function fetchPart(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  return response;
}

/** The modules are stored compressed, so they are small on a host that compresses nothing. */
async function compile(name) {
  const counted = new TransformStream({
    transform(chunk, stream) {
      curtain.addProgress(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const bytes = (await fetchPart(name)).body.pipeThrough(counted).pipeThrough(unpacking());
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

async function load() {
  const script = fetchPart("worker.js").then((response) => response.text());
  const workers = Promise.all([script, compile("worker.wasm.packed")]).then((parts) => prepare(...parts));
  const viewer = compile("viewer.wasm.packed").then((module) => initViewer({ module_or_path: module }));
  await Promise.all([workers, viewer]);
}

const lacking = lack();
if (lacking) {
  const advice = "Try another browser, or turn on hardware acceleration in this one's settings.";
  curtain.fail(`automaze needs ${lacking}, which this browser does not offer. ${advice}`, { offersRestart: false });
} else {
  load().then(start, (error) => curtain.fail(`automaze could not be loaded: ${error.message}.`));
}
