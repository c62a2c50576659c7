//! Reads and analyses the text on other threads as it changes. Reading has a thread of its own, so
//! the map keeps up with the brush however long an analysis takes.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use super::sketch::with_pictures;
use super::{Edit, Sketch};
use crate::author::check::Analysis;
use crate::author::expectations::unmet;
use crate::automaton::{Dfa, Word};
use crate::files::{InputError, Problem, Source};
use crate::world::{Scene, TooLarge, World};

/// One revision of the text, read.
#[derive(Debug)]
pub struct Reading {
    pub revision: u64,
    pub world: Result<Arc<World>, InputError>,
    /// If even the map cannot be read, the last one that could.
    pub sketch: Option<Sketch>,
}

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
        let analysis = Analysis::of_world(&world, Inspector::MAX_STATES)?;
        let (expect, actual) = (world.expect(), analysis.expect());
        // That a world has no solution is among the warnings already.
        let written = unmet(&world, &analysis.truth).filter(|unmet| world.spans().expect.contains_key(unmet.field));
        let mut problems: Vec<_> = written.map(|unmet| Problem::at(unmet.span, unmet.message)).collect();
        let update = (!problems.is_empty()).then(|| update_of(&world, &analysis.truth));
        problems.extend(analysis.warnings.iter().map(|warning| warning.problem.clone()));
        Ok(Self {
            problems,
            update,
            has_counts: (expect.states, expect.shortest, expect.is_unsolvable())
                == (actual.states, actual.shortest, actual.is_unsolvable()),
            shortest: analysis.shortest().cloned(),
            stuck: analysis.stuck,
            truth: Arc::new(analysis.truth),
            world,
        })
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

#[derive(Default)]
struct Latest {
    reading: Option<Arc<Reading>>,
    verdict: Option<Verdict>,
}

/// Its threads end when it is dropped.
pub struct Inspector {
    texts: Sender<(u64, Source, Option<PathBuf>)>,
    latest: Arc<Mutex<Latest>>,
    asked: Option<u64>,
    folder: Option<PathBuf>,
}

impl Inspector {
    /// A world with more states than this, before minimising, is left to `check`.
    pub const MAX_STATES: usize = 300_000;

    /// `on_news` is called from another thread whenever there is a new result.
    pub fn new(on_news: impl Fn() + Clone + Send + 'static) -> Self {
        let latest = Arc::<Mutex<Latest>>::default();
        let post = {
            let latest = latest.clone();
            move |change: &dyn Fn(&mut Latest)| {
                change(&mut latest.lock().unwrap_or_else(PoisonError::into_inner));
                on_news();
            }
        };
        let post_verdict = post.clone();
        let worlds = serve_the_latest(move |(revision, world)| {
            let findings = Findings::of(world).map(Arc::new);
            post_verdict(&|latest| latest.verdict = Some((revision, findings.clone())));
        });
        let mut sketch = None;
        let texts = serve_the_latest(move |(revision, source, folder): (u64, Source, Option<PathBuf>)| {
            let world = World::parse(&source).and_then(|world| with_pictures(world, folder.as_deref())).map(Arc::new);
            let drawn = match &world {
                Ok(world) => Some(Sketch::of_world(world.clone())),
                Err(_) => {
                    Scene::parse(&source).ok().and_then(|(scene, _)| Sketch::of_faulty(&scene, folder.as_deref()))
                }
            };
            sketch = drawn.or(sketch.take());
            let reading = Arc::new(Reading { revision, world, sketch: sketch.clone() });
            post(&|latest| latest.reading = Some(reading.clone()));
            if let Ok(world) = &reading.world {
                worlds.send((revision, world.clone())).ok();
            }
        });
        Self { texts, latest, asked: None, folder: None }
    }

    /// From now on the scene's pictures are read from this folder.
    pub fn read_pictures_from(&mut self, folder: &Path) {
        if self.folder.as_deref() != Some(folder) {
            (self.folder, self.asked) = (Some(folder.to_owned()), None);
        }
    }

    /// Starts on a revision, unless it is the one last asked for.
    pub fn inspect(&mut self, revision: u64, source: impl FnOnce() -> Source) {
        if self.asked.replace(revision) != Some(revision) {
            self.texts.send((revision, source(), self.folder.clone())).ok();
        }
    }

    /// The newest results. Either can be of an earlier revision than the one last asked for.
    pub fn latest(&self) -> (Option<Arc<Reading>>, Option<Verdict>) {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        (latest.reading.clone(), latest.verdict.clone())
    }
}

/// A thread that skips the jobs which newer ones have overtaken.
fn serve_the_latest<Job: Send + 'static>(mut work: impl FnMut(Job) + Send + 'static) -> Sender<Job> {
    let (sender, jobs) = channel();
    std::thread::spawn(move || {
        while let Ok(job) = jobs.recv() {
            work(jobs.try_iter().last().unwrap_or(job));
        }
    });
    sender
}
