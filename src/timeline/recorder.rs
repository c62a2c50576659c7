//! Runs the learner on a worker thread. The thread that draws only ever swaps a full inbox for an
//! empty one; a full inbox holds the learner back.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::footprints::{Footprints, Tracker};
use super::job::{Record, Truths};
use super::log::MERGE_EVENT_BYTES;
use super::{Ending, Job};
use crate::agent::AgentEvent;
use crate::automaton::Symbol;
use crate::learn::LearnEvent;
use crate::run::Event;

/// The inbox is full at this many events, which a frame can file in about a millisecond.
const INBOX_WEIGHT: usize = 4096;
/// A word of this many symbols weighs as much as an event.
const SYMBOLS_PER_WEIGHT: usize = 64;
/// A slow run wakes the window this often.
const WAKE_INTERVAL: Duration = Duration::from_millis(250);

/// Wakes an idle window from any thread. The default one does nothing.
#[derive(Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }

    pub fn wake(&self) {
        self.0.iter().for_each(|wake| wake());
    }
}

/// What the worker has produced since the last look.
#[derive(Default)]
pub(super) struct Delivery {
    pub truths: Option<Truths>,
    pub records: Vec<Record>,
    pub footprints: Footprints,
    pub ending: Option<Ending>,
    weight: usize,
}

#[derive(Default)]
struct Shared {
    inbox: Mutex<Delivery>,
    changed: Condvar,
    is_unwatched: AtomicBool,
    cancel: AtomicBool,
    abridge: AtomicBool,
}

impl Shared {
    fn inbox(&self) -> MutexGuard<'_, Delivery> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Recorder {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    needs_end: bool,
}

impl Recorder {
    /// The run begins once `previous` has wound down, since both may use one journal.
    pub fn start(job: Job, waker: Waker, previous: Option<JoinHandle<()>>) -> Self {
        let shared = Arc::<Shared>::default();
        let needs_end = job.listener.as_ref().is_some_and(|listener| listener.needs_end);
        let mut worker = Worker { shared: shared.clone(), waker, woken: Instant::now() };
        let thread = std::thread::Builder::new().name("learner".to_owned()).spawn(move || {
            let winding_down = previous.and_then(|previous| match job.options.journal {
                Some(_) => previous.join().ok().and(None),
                None => Some(previous),
            });
            let ending = catch_unwind(AssertUnwindSafe(|| worker.record(&job)))
                .unwrap_or_else(|panic| Ending::failed(format!("the learner broke: {}", panic_message(&*panic))));
            worker.shared.inbox().ending = Some(ending);
            worker.announce();
            winding_down.map(JoinHandle::join);
        });
        let thread =
            thread.map_err(|error| shared.inbox().ending = Some(Ending::failed(format!("no thread: {error}")))).ok();
        Self { shared, thread, needs_end }
    }

    /// Empties the inbox, after waiting up to `patience` for it to fill.
    pub fn take(&self, patience: Duration) -> Delivery {
        let is_filling = |inbox: &mut Delivery| inbox.weight < INBOX_WEIGHT && inbox.ending.is_none();
        let waited = self.shared.changed.wait_timeout_while(self.shared.inbox(), patience, is_filling);
        let delivery = std::mem::take(&mut *waited.unwrap_or_else(PoisonError::into_inner).0);
        self.shared.changed.notify_all();
        delivery
    }

    /// From now on the worker reports nothing but the result.
    pub fn abridge(&self) {
        self.shared.abridge.store(true, Ordering::Relaxed);
    }

    /// Cancels the run, unless a listener needs its end. Joining the handle waits for it and all before it.
    pub fn stop(&mut self) -> Option<JoinHandle<()>> {
        self.shared.is_unwatched.store(true, Ordering::Relaxed);
        self.shared.cancel.store(!self.needs_end, Ordering::Relaxed);
        // Taking the lock keeps the worker from missing the news between its check and its wait.
        drop(self.shared.inbox());
        self.shared.changed.notify_all();
        self.thread.take()
    }
}

/// Waits for the worker, so that a program that it started does not outlive the window.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.stop().map(JoinHandle::join);
    }
}

pub fn panic_message(panic: &(dyn std::any::Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause was given")
}

struct Worker {
    shared: Arc<Shared>,
    waker: Waker,
    woken: Instant,
}

impl Worker {
    fn record(&mut self, job: &Job) -> Ending {
        let truths = job.truths();
        self.shared.inbox().truths = Some(truths);
        let shared = self.shared.clone();
        let tracker = job.target.world().map(|world| Tracker::new(world));
        // The run's two hooks take turns with these.
        let state = RefCell::new((self, tracker, false, None));
        let deliver = |record: Record| {
            let (worker, tracker, is_abridged, withheld) = &mut *state.borrow_mut();
            *is_abridged |= shared.abridge.load(Ordering::Relaxed);
            if !*is_abridged {
                worker.deliver(record, tracker.as_mut());
            } else if matches!(record, Record::Event(Event::Hypothesis(_))) {
                *withheld = Some(record);
            }
        };
        let ending = job.run(&deliver, &shared.cancel);
        let (.., is_abridged, withheld) = state.into_inner();
        shared.inbox().records.extend(withheld);
        Ending { is_abridged, ..ending }
    }

    fn deliver(&mut self, record: Record, tracker: Option<&mut Tracker<'_>>) {
        let event = if let Record::Event(event) = &record { Some(event) } else { None };
        let footprints = match (event, tracker) {
            (Some(Event::Agent(AgentEvent::Walk(walk))), Some(tracker)) => Some(tracker.follow(walk)),
            _ => None,
        };
        let shared = self.shared.clone();
        let is_full =
            |inbox: &mut Delivery| inbox.weight >= INBOX_WEIGHT && !shared.is_unwatched.load(Ordering::Relaxed);
        let mut inbox = shared.changed.wait_while(shared.inbox(), is_full).unwrap_or_else(PoisonError::into_inner);
        if shared.is_unwatched.load(Ordering::Relaxed) {
            return;
        }
        inbox.weight += 1 + event.map_or(0, symbols_in) / SYMBOLS_PER_WEIGHT;
        inbox.records.push(record);
        if let Some(footprints) = footprints {
            inbox.footprints.append(footprints);
        }
        let is_full = is_full(&mut inbox);
        drop(inbox);
        if is_full || self.woken.elapsed() > WAKE_INTERVAL {
            self.announce();
        }
    }

    fn announce(&mut self) {
        self.woken = Instant::now();
        self.shared.changed.notify_all();
        self.waker.wake();
    }
}

fn symbols_in(event: &Event) -> usize {
    match event {
        Event::Agent(AgentEvent::Walk(walk)) => walk.steps.len(),
        Event::Agent(AgentEvent::Example(example)) | Event::Learner(LearnEvent::Surprised { example, .. }) => {
            example.word.len()
        }
        Event::Learner(LearnEvent::NewView { word: Some(word) } | LearnEvent::Split { new: word, .. }) => word.len(),
        Event::Hypothesis(hypothesis) => {
            hypothesis.machine.as_ref().map_or(hypothesis.dfa.len(), |machine| machine.len())
        }
        Event::Learner(LearnEvent::Merge(_)) => MERGE_EVENT_BYTES / size_of::<Symbol>(),
        _ => 0,
    }
}
