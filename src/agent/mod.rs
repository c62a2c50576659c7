//! The agent: a learner, and the searches that find its examples. It knows the world only through
//! the [`Oracle`].

mod coverage;
mod episode;
mod legs;
mod pair_routes;
mod rambler;
mod scheduler;
mod search;
mod stopping;
mod survey;
mod view_map;

pub use crate::learn::{AgentEvent, Purpose, Walk};
pub use episode::Episode;
pub(crate) use rambler::Rambler;
pub use search::Search;
pub use stopping::TestTooLarge;
pub(crate) use stopping::{CompleteTest, Evidence, Minimal, TestResult};

use crate::automaton::{Alphabet, Example, MachineKind, seeded_rng};
use crate::learn::merge::{Merger, Scheme};
use crate::learn::rule::Factoring;
use crate::learn::{Id, Iid, KearnsVazirani, LStar, LazyIid, Learner, LearnerKind, Oracle, Stop, Unbroken};
use episode::Navigator;
use scheduler::Scheduler;
use search::{Discover, Uniform};
use stopping::Patience;
use view_map::ViewMap;

const FACTORING: &str = "factoring";
const RECKONING: &str = "reckoning";

/// The names of the parts that can be left out.
pub(crate) fn parts() -> impl Iterator<Item = &'static str> {
    [FACTORING, RECKONING].into_iter().chain(LazyIid::advisors()).chain(search::names())
}

/// What it takes to make the built-in learners and searches.
pub(crate) struct Recipe<'a> {
    pub kind: LearnerKind,
    pub machine: MachineKind,
    pub seed: u64,
    /// Its examples are a list of words, not episodes.
    pub is_given_words: bool,
    pub never_resets: bool,
    /// Its hypothesis will get the complete test, in which only what is seen may tell states apart.
    pub is_to_be_proved: bool,
    /// Its outputs are read by others than the learner, who must not renumber them.
    pub is_noisy: bool,
    /// Names of parts to leave out.
    pub without: &'a [String],
}

impl Recipe<'_> {
    fn has(&self, part: &str) -> bool {
        !self.without.iter().any(|left_out| left_out == part)
    }

    pub fn searches(&self) -> Vec<Box<dyn Search>> {
        search::built_in(self.without)
    }

    pub fn learner(&self, alphabet: &Alphabet) -> Box<dyn Learner> {
        match self.kind {
            LearnerKind::Id => Box::new(Id::new(alphabet.clone())),
            LearnerKind::Iid => Box::new(Iid::new(alphabet.clone())),
            LearnerKind::LazyIid if self.never_resets => {
                Box::new(Unbroken::new(alphabet, self.machine, self.seed, self.has(RECKONING)))
            }
            LearnerKind::LazyIid => {
                let whole = LazyIid::new(alphabet, self.machine, self.seed, self.without);
                let is_wary = self.machine == MachineKind::Mealy;
                let may_reckon = self.has(RECKONING) && !self.is_to_be_proved && !self.is_given_words && !self.is_noisy;
                match self.has(FACTORING) {
                    true => Box::new(Factoring::new(self.seed, may_reckon && !is_wary, is_wary, whole)),
                    false => Box::new(whole),
                }
            }
            LearnerKind::LStar => Box::new(LStar::new(alphabet.clone(), self.machine)),
            LearnerKind::KearnsVazirani => Box::new(KearnsVazirani::new(alphabet.clone(), self.machine)),
            LearnerKind::Rpni | LearnerKind::BlueFringe => {
                let merger = if self.is_given_words { Merger::new } else { Merger::observing };
                Box::new(merger(alphabet.clone(), Scheme::of(self.kind)))
            }
        }
    }
}

/// Finds examples: first by trying every action everywhere, then by looking for a counterexample.
pub(crate) struct Explorer {
    discover: Discover,
    scheduler: Scheduler,
    navigator: Navigator,
    patience: Patience,
    view_map: Option<ViewMap>,
    /// It only walks at random.
    is_aimless: bool,
}

impl Explorer {
    /// With an `effort` it decides for itself when to stop. With no `searches` it walks at random.
    pub fn new(seed: u64, effort: Option<f64>, machine: MachineKind, searches: Option<Vec<Box<dyn Search>>>) -> Self {
        Self {
            discover: Discover::default(),
            is_aimless: searches.is_none(),
            scheduler: Scheduler::new(searches.unwrap_or_else(|| vec![Box::new(Uniform)])),
            navigator: Navigator::new(seeded_rng(seed)),
            patience: Patience::new(effort, machine == MachineKind::Dfa),
            view_map: None,
        }
    }

    /// Whether it has looked long enough since the hypothesis became `revision`, or has no word left to walk.
    pub fn is_done(&mut self, revision: u64) -> bool {
        self.patience.is_spent(revision)
    }

    /// Whether it would be done by now, if some word had been accepted.
    pub fn has_waited_as_usual(&self) -> bool {
        self.patience.has_waited(1.0)
    }

    pub fn quiet_actions(&self, revision: u64) -> u64 {
        self.patience.quiet_actions(revision)
    }

    /// Walks one episode.
    pub fn next_example(&mut self, learner: &mut dyn Learner, oracle: &mut Oracle) -> Result<Example, Stop> {
        let root = oracle.root()?;
        let (start, before) = (oracle.tree().output(root), oracle.actions());
        if learner.hypothesis().is_language() {
            if learner.asks() && learner.hypothesis().start().accepted() != start.accepted() {
                return Ok(Example { word: Vec::new(), accepted: start.accepted() });
            }
            self.view_map.get_or_insert_with(|| ViewMap::new(learner, start)).keep_up_with(learner);
        }
        let Self { discover, scheduler, navigator, patience, view_map, is_aimless } = self;
        let way_out = patience.way_out(learner.hypothesis().alphabet().len(), oracle)?;
        let mut episode = Episode::new(learner, view_map.as_mut(), oracle, navigator);
        // An untried action can lie behind a step that only sometimes works, and then testing must find out when.
        let tests_first = *is_aimless || episode.chance(patience.idle_episodes().min(4), 8);
        if let Some(word) = way_out {
            episode.begin_test(Purpose::Test)?;
            stopping::go_beyond(&word, &mut episode)?;
        } else if tests_first || !discover.walk(&mut episode)? {
            episode.begin_test(if *is_aimless { Purpose::Wander } else { Purpose::Test })?;
            if !*is_aimless && patience.idle_episodes() % 2 == 0 && patience.is_round_long_enough(&episode) {
                search::cover_the_rest(&mut episode)?;
            } else {
                let length = patience.episode_length(&mut episode);
                episode.set_length(length);
                episode.navigator.quiet_steps = patience.quiet_steps();
                scheduler.walk(&mut episode)?;
            }
        }
        // A time limit can put a transition out of reach.
        let has_covered = *is_aimless || episode.has_covered() || episode.oracle().horizon() != usize::MAX;
        if patience.spend(&episode, episode.oracle().actions() - before, has_covered) {
            episode.begin_round();
            scheduler.begin_round();
        }
        let (word, end, is_surprising) = episode.end();
        let accepted = oracle.tree().output(end).accepted();
        if let Some(map) = view_map.as_mut().filter(|_| accepted && start.has_view()) {
            map.note_accepted(&word);
        }
        match view_map {
            Some(map) if is_surprising => map.counterexample(word, learner.hypothesis(), oracle),
            _ => Ok(Example { word, accepted }),
        }
    }
}
