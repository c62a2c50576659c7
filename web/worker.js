// A worker's program. web/build puts the module's bindings, which are `wasm_bindgen`, before it.

let exported;
let panic;

function notePanic(message) {
  panic = message;
}

function postBatch(bytes, answers) {
  const batch = bytes.slice();
  postMessage({ batch, answers }, [batch.buffer]);
}

onmessage = ({ data: { module, name, errand, known } }) => {
  if (module) {
    exported = wasm_bindgen.initSync({ module });
    return;
  }
  try {
    wasm_bindgen.serve(name, errand, known);
    postMessage({ memory: exported.memory.buffer.byteLength });
  } catch {
    const tooLarge = "this is too large for a browser's memory, though the desktop program may manage it";
    postMessage({ failure: panic ? `the ${name} broke: ${panic}` : tooLarge });
  }
};
