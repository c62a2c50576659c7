//! Runs the learner in a worker, which sends back what the log is made from.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};

use super::footprints::{Footprints, Tracker};
use super::job::{Record, Truths};
use super::{Ending, Job};
use crate::agent::AgentEvent;
use crate::platform::{Errand, MOST_LOG_BYTES, Outbox, Waker, Worker, wire};
use crate::run::Event;

/// The truths come first, and the ending last.
#[derive(Encode, Decode)]
pub struct Dispatch(pub(super) Item);

#[derive(Encode, Decode)]
pub(super) enum Item {
    Truths(Truths),
    Record(Record, Footprints),
    Ending(Box<Ending>),
}

pub(super) struct Recorder {
    /// Until the next run takes it over.
    worker: Option<Worker<Recording>>,
    cancel: Arc<AtomicBool>,
    needs_end: bool,
}

impl Recorder {
    /// `previous` is stopped, and is waited for along with this one.
    pub fn start(job: Job, waker: Waker, previous: Option<&mut Self>) -> Self {
        let needs_end = job.listener.as_ref().is_some_and(|listener| listener.needs_end);
        let recording = Recording { previous: previous.and_then(Self::stop), ..Recording::of(job) };
        Self { cancel: recording.cancel.clone(), worker: Some(Worker::start(recording, waker)), needs_end }
    }

    /// What there is after waiting up to `patience` for plenty.
    pub fn take(&self, patience: Duration) -> impl ExactSizeIterator<Item = Item> + use<> {
        let mut delivery = self.worker.as_ref().map(|worker| worker.take(patience)).unwrap_or_default();
        delivery.answers.extend(delivery.failure.map(|cause| Dispatch(Item::Ending(Ending::failed(cause).into()))));
        delivery.answers.into_iter().map(|dispatch| dispatch.0)
    }

    /// Cancels the run, unless a listener needs its end.
    fn stop(&mut self) -> Option<Worker<Recording>> {
        self.cancel.store(!self.needs_end, Ordering::Relaxed);
        self.worker.take().inspect(Worker::dismiss)
    }
}

/// Waits for the worker, so that a program that it started does not outlive the window.
impl Drop for Recorder {
    fn drop(&mut self) {
        self.stop().iter_mut().for_each(Worker::join);
    }
}

/// The errand of running a [`Job`].
pub struct Recording {
    job: Job,
    most_bytes: usize,
    cancel: Arc<AtomicBool>,
    previous: Option<Worker<Self>>,
}

impl Recording {
    fn of(job: Job) -> Self {
        Self { job, most_bytes: MOST_LOG_BYTES, cancel: Arc::default(), previous: None }
    }

    /// Once the log is full, it sends nothing but the result.
    fn record(&self, send: impl Fn(Item, usize)) {
        send(Item::Truths(self.job.truths()), 0);
        let tracker = self.job.target.world().map(|world| Tracker::new(world));
        // The run's two hooks take turns with these.
        let state = RefCell::new((tracker, 0, None));
        let deliver = |record: Record| {
            let (tracker, sent_bytes, withheld) = &mut *state.borrow_mut();
            if *sent_bytes <= self.most_bytes {
                let footprints = match (&record, tracker) {
                    (Record::Event(Event::Agent(AgentEvent::Walk(walk))), Some(tracker)) => {
                        std::mem::take(tracker.follow(walk))
                    }
                    _ => Footprints::default(),
                };
                let item = Item::Record(record, footprints);
                let bytes = wire::size(&item);
                *sent_bytes += bytes;
                send(item, bytes);
            } else if matches!(record, Record::Event(Event::Hypothesis(_))) {
                *withheld = Some(Item::Record(record, Footprints::default()));
            }
        };
        let ending = self.job.run(&deliver, &self.cancel);
        let (_, sent_bytes, withheld) = state.into_inner();
        let ending = Item::Ending(Ending { is_abridged: sent_bytes > self.most_bytes, ..ending }.into());
        withheld.into_iter().chain([ending]).for_each(|item| send(item, 0));
    }
}

impl Errand for Recording {
    const NAME: &'static str = "learner";
    type Answer = Dispatch;

    fn run(mut self, outbox: &Outbox<Dispatch>) {
        // Both may use one journal.
        self.previous.iter_mut().filter(|_| self.job.options.journal.is_some()).for_each(Worker::join);
        self.record(|item, bytes| outbox.send(Dispatch(item), bytes));
        outbox.flush();
        self.previous.iter_mut().for_each(Worker::join);
    }
}

/// A Web Worker is cancelled by being ended, and has nobody outside the page to tell.
impl Encode for Recording {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        self.job.encode(encoder)
    }
}

impl Decode<()> for Recording {
    fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, DecodeError> {
        Job::decode(decoder).map(Self::of)
    }
}

/// All but the listener.
impl Encode for Job {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        (&self.target, &self.options, &self.sample).encode(encoder)
    }
}

impl<Context> Decode<Context> for Job {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Self, DecodeError> {
        let (target, options, sample) = Decode::decode(decoder)?;
        Ok(Self { sample, ..Self::new(target, options) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automaton::MachineKind;
    use crate::learn::LearnerKind;
    use crate::run::Options;
    use crate::run::target::Target;

    fn job(spec: &str, change: impl FnOnce(&mut Options)) -> Job {
        let mut job = Job::usual(Target::load(spec, &Default::default()).unwrap());
        change(&mut job.options);
        job
    }

    /// The events and the ending, each after `pass`.
    fn recorded(recording: &Recording, pass: impl Fn(Item) -> Item) -> (Vec<Event>, Ending) {
        let log = RefCell::new((Vec::new(), Ending::default()));
        recording.record(|item, _| match pass(item) {
            Item::Record(Record::Event(event), _) => log.borrow_mut().0.push(event),
            Item::Ending(ending) => log.borrow_mut().1 = *ending,
            _ => {}
        });
        let (events, mut ending) = log.into_inner();
        ending.report.iter_mut().for_each(|report| report.seconds = 0.0);
        (events, ending)
    }

    #[test]
    fn a_run_that_crosses_to_a_worker_and_back_is_the_same_run() {
        for job in [
            job("chimes", |options| options.seed = 3),
            job("key-and-door", |options| options.learner = LearnerKind::Iid),
            job("corridor", |options| options.machine = Some(MachineKind::Mealy)),
            job("wet-floor", |options| options.max_actions = 3_000),
            job("regex:b|(aa)+", |options| options.learner = LearnerKind::BlueFringe),
            job("random:20,2,1", |options| options.no_reset = true),
        ] {
            let recording = Recording::of(job);
            let (events, ending) = recorded(&recording, |item| item);
            let (crossed_events, crossed) = recorded(&wire::crossed(&recording), |item| wire::crossed(&item));
            assert!(ending.report.is_some() && events == crossed_events, "{:?}", recording.job.target);
            assert_eq!(ending.report, crossed.report);
        }
    }

    #[test]
    fn a_full_log_skips_to_the_result() {
        let (all, whole) = recorded(&Recording::of(job("chimes", |_| {})), |item| item);
        let (some, abridged) =
            recorded(&Recording { most_bytes: 500, ..Recording::of(job("chimes", |_| {})) }, |it| it);
        assert!(abridged.is_abridged && !whole.is_abridged && some.len() < all.len() / 2);
        let last_hypothesis = all.iter().rfind(|event| matches!(event, Event::Hypothesis(_)));
        assert_eq!((some.last(), abridged.report), (last_hypothesis, whole.report));
    }
}
