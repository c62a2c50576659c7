//! An errand in a Web Worker. It and its answers cross as bytes, and `workers.js` keeps the queue.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::time::Duration;

use bincode::error::DecodeError;
use bincode::{Decode, Encode};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::platform::wire::FORMAT;
use crate::platform::{Delivery, Errand, Instant, Waker};

/// A frame can file this much of a run's events in about a millisecond.
const BATCH_BYTES: usize = 128 << 10;
/// A slow errand sends what it has this often.
const BATCH_INTERVAL: Duration = Duration::from_millis(100);

// A global, since a worker, which is built from this too, imports no modules.
#[wasm_bindgen(js_namespace = automazeWorkers)]
extern "C" {
    fn start(name: &str, errand: &[u8]) -> u32;
    fn takeBatch(id: u32) -> Option<Vec<u8>>;
    fn takeFailure(id: u32) -> Option<String>;
    fn stop(id: u32);
}

// In `web/worker.js`.
#[wasm_bindgen]
extern "C" {
    fn postBatch(bytes: &[u8], answers: u32);
}

/// Dropping it ends the errand.
pub struct Worker<E: Errand> {
    /// Or why the errand could not be sent.
    id: Result<u32, String>,
    errand: PhantomData<fn(E)>,
}

impl<E: Errand> Worker<E> {
    /// A page has one window, which the script wakes.
    pub fn start(errand: E, _waker: Waker) -> Self {
        let bytes = bincode::encode_to_vec(errand, FORMAT).map_err(|error| error.to_string());
        Self { id: bytes.map(|bytes| start(E::NAME, &bytes)), errand: PhantomData }
    }

    /// The next batch. A page cannot wait for one.
    pub fn take(&self, _patience: Duration) -> Delivery<E::Answer> {
        let taken = self.id.clone().and_then(|id| match takeBatch(id) {
            Some(batch) => answers_in(&batch).map_err(|error| error.to_string()),
            None => takeFailure(id).map_or(Ok(Vec::new()), Err),
        });
        Delivery { failure: taken.as_ref().err().cloned(), answers: taken.unwrap_or_default() }
    }

    pub fn dismiss(&self) {
        self.id.iter().for_each(|&id| stop(id));
    }

    pub fn join(&mut self) {
        self.dismiss();
    }
}

impl<E: Errand> Drop for Worker<E> {
    fn drop(&mut self) {
        self.dismiss();
    }
}

fn answers_in<A: Decode<()>>(mut batch: &[u8]) -> Result<Vec<A>, DecodeError> {
    let mut answers = Vec::new();
    while !batch.is_empty() {
        let (answer, length) = bincode::decode_from_slice(batch, FORMAT)?;
        answers.push(answer);
        batch = &batch[length..];
    }
    Ok(answers)
}

/// The worker's side. The page has the first `known` answers from an earlier run.
pub fn serve<E: Errand>(errand: &[u8], known: u32) {
    let (errand, _): (E, _) = bincode::decode_from_slice(errand, FORMAT).expect("the page is of the same build");
    let batch = Batch { bytes: Vec::new(), answers: 0, known, begun: Instant::now() };
    let outbox = Outbox { batch: RefCell::new(batch), answer: PhantomData };
    errand.run(&outbox);
    outbox.flush();
}

struct Batch {
    bytes: Vec<u8>,
    answers: u32,
    known: u32,
    begun: Instant,
}

/// Where an errand puts its answers.
pub struct Outbox<A> {
    batch: RefCell<Batch>,
    answer: PhantomData<fn(A)>,
}

impl<A: Encode> Outbox<A> {
    pub fn send(&self, answer: A, _bytes: usize) {
        let mut batch = self.batch.borrow_mut();
        if batch.known > 0 {
            return batch.known -= 1;
        }
        bincode::encode_into_std_write(answer, &mut batch.bytes, FORMAT).expect("an answer is plain data");
        batch.answers += 1;
        // Reading the clock is a call into the browser, which costs as much as several steps of a world.
        let reads_clock = batch.answers < 64 || batch.answers.is_multiple_of(64);
        if batch.bytes.len() >= BATCH_BYTES || (reads_clock && batch.begun.elapsed() > BATCH_INTERVAL) {
            drop(batch);
            self.flush();
        }
    }

    /// Has what was sent looked at now.
    pub fn flush(&self) {
        let batch = &mut *self.batch.borrow_mut();
        if batch.answers > 0 {
            postBatch(&batch.bytes, batch.answers);
        }
        batch.bytes.clear();
        (batch.answers, batch.begun) = (0, Instant::now());
    }
}
