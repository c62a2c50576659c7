// The page's side of its workers, for src/platform/browser/worker.rs.
//
// A busy worker hears no message, and without shared memory nothing else can hold it back. So one that is far ahead
// of the page is ended. When its answers run low it is run again, and skips those that the page has had.

const FAR_AHEAD_BYTES = 16 << 20;
/** A page that has taken a batch this lately is keeping up as best it can. */
const ATTENTION_MS = 2000;
const MOST_IDLE = 2;
/** A module's memory never shrinks, so a worker that has grown past this is not used again. */
const REUSABLE_BYTES = 64 << 20;

const errands = new Map();
const idle = [];
let lastId = 0;
let spawn;
let tellNews = () => {};

export function prepare(script, module) {
  // From memory, so that a page that has loaded needs its host no more.
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  spawn = () => {
    const worker = new Worker(address);
    worker.postMessage({ module });
    return worker;
  };
  idle.push(spawn());
}

export function onNews(listener) {
  tellNews = listener;
}

class Errand {
  batches = [];
  queuedBytes = 0;
  answers = 0;
  takenAt = performance.now();
  hasEnded = false;
  failure;
  worker;

  constructor(name, bytes) {
    Object.assign(this, { name, bytes });
    this.run();
  }

  run() {
    this.worker = idle.pop() ?? spawn();
    if (idle.length === 0) idle.push(spawn());
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = (event) => this.hear({ failure: `its worker failed: ${event.message}` });
    this.worker.postMessage({ name: this.name, errand: this.bytes, known: this.answers });
  }

  hear({ batch, answers, failure, memory }) {
    if (batch) {
      this.batches.push(batch);
      this.queuedBytes += batch.length;
      this.answers += answers;
      if (this.queuedBytes > FAR_AHEAD_BYTES && performance.now() - this.takenAt > ATTENTION_MS) this.release(false);
    } else {
      Object.assign(this, { failure, hasEnded: true });
      this.release(!failure && memory <= REUSABLE_BYTES);
    }
    // With a longer queue the page has been told already.
    if (this.hasEnded || this.batches.length <= 1) tellNews(this.hasEnded);
  }

  release(isReusable) {
    if (!this.worker) return;
    this.worker.onmessage = this.worker.onerror = null;
    if (isReusable && idle.length < MOST_IDLE) idle.push(this.worker);
    else this.worker.terminate();
    this.worker = undefined;
  }

  take() {
    const batch = this.batches.shift();
    this.queuedBytes -= batch?.length ?? 0;
    this.takenAt = performance.now();
    if (!this.worker && !this.hasEnded && this.queuedBytes < FAR_AHEAD_BYTES / 2) this.run();
    return batch;
  }
}

export function start(name, bytes) {
  // What the viewer passes is a view of its own memory.
  errands.set(++lastId, new Errand(name, bytes.slice()));
  return lastId;
}

export function takeBatch(id) {
  return errands.get(id)?.take();
}

export function hasUntakenBatches() {
  return [...errands.values()].some((errand) => errand.batches.length > 0);
}

export function takeFailure(id) {
  const failure = errands.get(id)?.failure;
  if (failure) stop(id);
  return failure;
}

export function stop(id) {
  errands.get(id)?.release(false);
  errands.delete(id);
}

export function stopAll() {
  [...errands.keys()].forEach(stop);
}
