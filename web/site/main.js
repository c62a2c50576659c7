// Checks the browser, fetches the two modules, and starts the viewer.

import * as curtain from "./curtain.js";
import { start } from "./page.js";
import { Unpacker } from "./unpack.js";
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
async function fetchModules() {
  const unpacker = new Unpacker();
  const write = (chunk) => {
    curtain.addProgress(chunk.length);
    unpacker.take(chunk);
  };
  await (await fetchPart("modules.packed")).body.pipeTo(new WritableStream({ write }));
  return Promise.all(unpacker.finish().map((bytes) => WebAssembly.compile(bytes)));
}

async function load() {
  const fetchScript = async () => (await fetchPart("worker.js")).text();
  const [script, [worker, viewer]] = await Promise.all([fetchScript(), fetchModules()]);
  prepare(script, worker);
  await initViewer({ module_or_path: viewer });
}

const lacking = lack();
if (lacking) {
  const advice = "Try another browser, or turn on hardware acceleration in this one's settings.";
  curtain.fail(`automaze needs ${lacking}, which this browser does not offer. ${advice}`, { offersRestart: false });
} else {
  load().then(start, (error) => curtain.fail(`automaze could not be loaded: ${error.message}.`));
}
