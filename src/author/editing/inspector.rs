//! Reads and analyses the text as it changes. Reading does not wait for an analysis, so the map keeps up with the
//! brush however long that takes.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use bincode::{Decode, Encode};

use super::{Edit, Pictures, Reading, Revision};
use crate::author::check::Analysis;
use crate::author::expectations::unmet;
use crate::automaton::{Dfa, Word};
use crate::files::{Problem, Source};
use crate::platform::{Errand, Outbox, Waker, Worker};
use crate::world::{TooLarge, World};

/// What is true of one revision's world.
#[derive(Debug)]
pub struct Findings {
    pub world: Arc<World>,
    pub truth: Arc<Dfa>,
    pub shortest: Option<Word>,
    /// A shortest word after which the agent is alive but cannot win.
    pub stuck: Option<Word>,
    /// Expectations that do not hold, and then what `check` warns of.
    pub problems: Vec<Problem>,
    /// Whether `expect` has the right `states` and `shortest`.
    pub has_counts: bool,
    /// If `expect` says something that is not so, the edit that brings all of it up to date.
    pub update: Option<Edit>,
}

impl Findings {
    pub fn of(world: Arc<World>) -> Result<Self, TooLarge> {
        Ok(Examined::of(&world)?.findings(world))
    }
}

/// The errand of analysing a world.
#[derive(Encode, Decode)]
pub struct Examination(Arc<World>);

impl Errand for Examination {
    const NAME: &'static str = "analysis";
    type Answer = Result<Examined, TooLarge>;

    fn run(self, outbox: &Outbox<Self::Answer>) {
        outbox.send(Examined::of(&self.0), 0);
    }
}

/// The [`Findings`] without their world, which the asker has.
#[derive(Encode, Decode)]
pub struct Examined {
    truth: Dfa,
    shortest: Option<Word>,
    stuck: Option<Word>,
    problems: Vec<Problem>,
    has_counts: bool,
    is_outdated: bool,
}

impl Examined {
    fn of(world: &World) -> Result<Self, TooLarge> {
        let analysis = Analysis::of_world(world, Inspector::MAX_STATES)?;
        let (expect, actual) = (world.expect(), analysis.expect());
        // That a world has no solution is among the warnings already.
        let written = unmet(world, &analysis.truth).filter(|unmet| world.spans().expect.contains_key(unmet.field));
        let mut problems: Vec<_> = written.map(|unmet| Problem::at(unmet.span, unmet.message)).collect();
        let is_outdated = !problems.is_empty();
        problems.extend(analysis.warnings.iter().map(|warning| warning.problem.clone()));
        Ok(Self {
            problems,
            is_outdated,
            has_counts: (expect.states, expect.shortest, expect.is_unsolvable())
                == (actual.states, actual.shortest, actual.is_unsolvable()),
            shortest: analysis.shortest().cloned(),
            stuck: analysis.stuck,
            truth: analysis.truth,
        })
    }

    fn findings(self, world: Arc<World>) -> Findings {
        let Self { truth, shortest, stuck, problems, has_counts, is_outdated } = self;
        let update = is_outdated.then(|| update_of(&world, &truth));
        Findings { world, truth: Arc::new(truth), shortest, stuck, problems, has_counts, update }
    }
}

/// Each word on the wrong list changes over. If that would leave no solution listed, a shortest one is.
fn update_of(world: &World, truth: &Dfa) -> Edit {
    let (expect, alphabet, solution) = (world.expect(), world.alphabet(), truth.shortest_accepted());
    let is_accepted = |text: &String| alphabet.parse(text).is_ok_and(|word| truth.accepts(&word));
    let lost = expect.accepts.iter().filter(|word| !is_accepted(word)).map(|word| (word.clone(), false));
    let mut words: Vec<_> = lost.collect();
    let is_emptied = !words.is_empty() && words.len() == expect.accepts.len();
    words.extend(expect.rejects.iter().filter(|word| is_accepted(word)).map(|word| (word.clone(), true)));
    words.extend(solution.as_ref().filter(|_| is_emptied).map(|word| (alphabet.spell(word), true)));
    Edit::UpdateExpect { states: truth.len(), shortest: solution.map(|word| word.len()), words }
}

/// An analysis, and the revision that it is of.
pub type Verdict = (u64, Result<Arc<Findings>, TooLarge>);

/// One reading and one analysis are under way at a time. Revisions that newer ones overtake meanwhile are skipped.
#[derive(Default)]
struct Progress {
    unread: Option<(u64, Source)>,
    being_read: Option<(u64, Worker<Revision>)>,
    reading: Option<Arc<Reading>>,
    unexamined: Option<(u64, Arc<World>)>,
    being_examined: Option<(u64, Arc<World>, Worker<Examination>)>,
    verdict: Option<Verdict>,
}

pub struct Inspector {
    progress: Mutex<Progress>,
    waker: Waker,
    asked: Option<u64>,
    pictures: Pictures,
}

impl Inspector {
    /// A world with more states than this, before minimising, is left to `check`.
    pub const MAX_STATES: usize = 300_000;

    /// `on_news` is called, maybe from another thread, whenever [`latest`](Self::latest) has more to say.
    pub fn new(on_news: impl Fn() + Send + Sync + 'static) -> Self {
        Self { progress: Mutex::default(), waker: Waker::new(on_news), asked: None, pictures: Pictures::None }
    }

    /// The revision that was last asked for is then read again.
    pub fn take_pictures_from(&mut self, pictures: Pictures) {
        (self.pictures, self.asked) = (pictures, None);
    }

    pub fn pictures(&self) -> &Pictures {
        &self.pictures
    }

    /// Starts on a revision, unless it is the one last asked for.
    pub fn inspect(&mut self, revision: u64, source: impl FnOnce() -> Source) {
        if self.asked.replace(revision) != Some(revision) {
            let progress = self.progress.get_mut().unwrap_or_else(PoisonError::into_inner);
            progress.unread = Some((revision, source()));
            progress.read(&self.pictures, &self.waker);
        }
    }

    /// The newest results. Either can be of an earlier revision than the one last asked for.
    pub fn latest(&self) -> (Option<Arc<Reading>>, Option<Verdict>) {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        progress.read(&self.pictures, &self.waker);
        progress.examine(&self.waker);
        (progress.reading.clone(), progress.verdict.clone())
    }
}

impl Progress {
    fn read(&mut self, pictures: &Pictures, waker: &Waker) {
        if let Some(answer) = self.being_read.as_ref().and_then(|(_, worker)| worker.answer(Duration::ZERO))
            && let Some((revision, _)) = self.being_read.take()
        {
            let mut reading = answer.map_or_else(|cause| Reading::failed(revision, cause), Reading::from);
            reading.sketch = reading.sketch.or_else(|| self.reading.as_ref()?.sketch.clone());
            self.unexamined = reading.world.clone().ok().map(|world| (revision, world));
            self.reading = Some(Arc::new(reading));
        }
        if let Some((number, source)) = self.unread.take_if(|_| self.being_read.is_none()) {
            let revision = Revision { number, source, pictures: pictures.clone() };
            self.being_read = Some((number, Worker::start(revision, waker.clone())));
        }
    }

    fn examine(&mut self, waker: &Waker) {
        if let Some(answer) = self.being_examined.as_ref().and_then(|(.., worker)| worker.answer(Duration::ZERO))
            && let Some((revision, world, _)) = self.being_examined.take()
        {
            let broken = |cause| Err(TooLarge { limit: Inspector::MAX_STATES, cause: format!(", and {cause}") });
            let findings = answer.unwrap_or_else(broken).map(|examined| Arc::new(examined.findings(world)));
            self.verdict = Some((revision, findings));
        }
        if let Some((revision, world)) = self.unexamined.take_if(|_| self.being_examined.is_none()) {
            self.being_examined = Some((revision, world.clone(), Worker::start(Examination(world), waker.clone())));
        }
    }
}
