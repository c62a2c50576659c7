//! An errand on a thread. Whoever started it only ever swaps a full inbox for an empty one, and a full inbox holds
//! the errand back.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::platform::{Delivery, Errand, Waker, panic_message};

/// A frame can file this much of a run's events in about a millisecond.
const INBOX_BYTES: usize = 256 << 10;
/// A slow errand wakes the window this often.
const WAKE_INTERVAL: Duration = Duration::from_millis(250);

struct Inbox<A> {
    delivery: Delivery<A>,
    bytes: usize,
    has_ended: bool,
    is_dismissed: bool,
}

struct Shared<A> {
    inbox: Mutex<Inbox<A>>,
    changed: Condvar,
}

impl<A> Shared<A> {
    fn inbox(&self) -> MutexGuard<'_, Inbox<A>> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Dropping it does not wait for the errand, which is left to end by itself.
pub struct Worker<E: Errand> {
    shared: Arc<Shared<E::Answer>>,
    thread: Option<JoinHandle<()>>,
}

impl<E: Errand> Worker<E> {
    pub fn start(errand: E, waker: Waker) -> Self {
        let inbox = Inbox { delivery: Delivery::default(), bytes: 0, has_ended: false, is_dismissed: false };
        let shared = Arc::new(Shared { inbox: Mutex::new(inbox), changed: Condvar::new() });
        let outbox = || Outbox { shared: shared.clone(), waker: waker.clone(), woken: Cell::new(Instant::now()) };
        let own = outbox();
        let thread = std::thread::Builder::new().name(E::NAME.to_owned()).spawn(move || {
            let broken = catch_unwind(AssertUnwindSafe(|| errand.run(&own))).err();
            own.end(broken.map(|panic| format!("the {} broke: {}", E::NAME, panic_message(&*panic))));
        });
        let thread = thread.map_err(|error| outbox().end(Some(format!("no thread: {error}")))).ok();
        Self { shared, thread }
    }

    /// Empties the inbox, after waiting up to `patience` for it to fill.
    pub fn take(&self, patience: Duration) -> Delivery<E::Answer> {
        let is_filling = |inbox: &mut Inbox<_>| inbox.bytes < INBOX_BYTES && !inbox.has_ended;
        let waited = self.shared.changed.wait_timeout_while(self.shared.inbox(), patience, is_filling);
        let mut inbox = waited.unwrap_or_else(PoisonError::into_inner).0;
        inbox.bytes = 0;
        self.shared.changed.notify_all();
        std::mem::take(&mut inbox.delivery)
    }

    /// From now on its answers are dropped, and nothing holds it back.
    pub fn dismiss(&self) {
        self.shared.inbox().is_dismissed = true;
        self.shared.changed.notify_all();
    }

    /// Dismisses it, and waits until it has ended.
    pub fn join(&mut self) {
        self.dismiss();
        self.thread.take().map(JoinHandle::join);
    }
}

impl<E: Errand> Drop for Worker<E> {
    fn drop(&mut self) {
        self.dismiss();
    }
}

/// Where an errand puts its answers.
pub struct Outbox<A> {
    shared: Arc<Shared<A>>,
    waker: Waker,
    woken: Cell<Instant>,
}

impl<A> Outbox<A> {
    /// The answer takes about so many `bytes`. An errand with few answers may say 0.
    pub fn send(&self, answer: A, bytes: usize) {
        let is_full = |inbox: &mut Inbox<A>| inbox.bytes >= INBOX_BYTES && !inbox.is_dismissed;
        let waited = self.shared.changed.wait_while(self.shared.inbox(), is_full);
        let mut inbox = waited.unwrap_or_else(PoisonError::into_inner);
        if inbox.is_dismissed {
            return;
        }
        inbox.bytes += bytes;
        inbox.delivery.answers.push(answer);
        let is_full = is_full(&mut inbox);
        drop(inbox);
        if is_full || self.woken.get().elapsed() > WAKE_INTERVAL {
            self.flush();
        }
    }

    /// Has what was sent looked at now.
    pub fn flush(&self) {
        self.woken.set(Instant::now());
        self.shared.changed.notify_all();
        self.waker.wake();
    }

    fn end(&self, failure: Option<String>) {
        let mut inbox = self.shared.inbox();
        (inbox.delivery.failure, inbox.has_ended) = (failure, true);
        drop(inbox);
        self.flush();
    }
}
