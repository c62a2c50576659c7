//! What the scripts in `web/site/` call. With `gui` the crate is the page, and without it a worker.

#[cfg(feature = "gui")]
mod page;
#[cfg(not(feature = "gui"))]
mod worker;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    fn notePanic(message: &str);
}

/// A panic and a lack of memory both end in the same trap. Only a panic leaves a message.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| notePanic(&panic.to_string())));
}
