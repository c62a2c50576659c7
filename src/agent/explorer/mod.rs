//! Finds examples: first by trying every action everywhere, then by looking for a word that the
//! hypothesis gets wrong.

mod coverage;
mod discover;
mod legs;
mod patience;
mod survey;
mod test;

use rand::RngExt;

use super::{Purpose, Surroundings, Walker};
use crate::automaton::{Acceptor, SeededRng, StateId, Symbol, Word, random_word, seeded_rng};
use crate::learn::{Chart, Guide, NodeId, ObservationTree, Stop};
use discover::Discoverer;
use patience::Patience;
use test::Tester;

/// What the explorer expects of the world.
pub(super) trait Mind {
    fn chart(&self) -> &Chart;

    /// Takes in the step from `from` that ended on `node`. `None` if it is a surprise.
    fn follow(&mut self, from: StateId, node: NodeId, guide: &mut impl Guide) -> Option<StateId>;

    /// A suffix likely to show it if the word of `node` does not really lead to `state`.
    fn telltale(&mut self, state: StateId, node: NodeId, tree: &ObservationTree, rng: &mut SeededRng) -> Option<Word>;

    /// Whether it knows of places where a hidden memory changes.
    fn knows_events(&self) -> bool {
        false
    }

    /// A way to one of those, from a state and the action that led to it.
    fn route_to_event(&mut self, _start: (StateId, Symbol), _rng: &mut SeededRng) -> Option<Word> {
        None
    }

    /// A way through a step at which a hidden memory shows.
    fn route_to_reveal(&mut self, _start: (StateId, Symbol), _rng: &mut SeededRng) -> Option<Word> {
        None
    }

    /// Present where the verdict changes so often that an error shows within a few steps, unless
    /// the first of them is this action.
    fn blind_spot(&self) -> Option<Symbol> {
        None
    }

    /// Short words on which the hypothesis has been wrong before, oldest first.
    fn motifs(&self) -> &[Word] {
        &[]
    }

    /// Offers the hypothesis, if exploring alone can change it.
    fn show(&self, guide: &mut impl Guide) -> Result<(), Stop>;
}

/// One walk, followed in the tree and in the chart together.
struct Episode<'a, 'w, M, S> {
    mind: &'a mut M,
    walker: &'a mut Walker<'w, S>,
    node: NodeId,
    /// `None` after a surprise.
    state: Option<StateId>,
    steps: usize,
}

impl<'a, 'w, M: Mind, S: Surroundings> Episode<'a, 'w, M, S> {
    fn new(mind: &'a mut M, walker: &'a mut Walker<'w, S>) -> Self {
        Self { mind, walker, node: NodeId::ROOT, state: Some(StateId::START), steps: 0 }
    }

    /// The present state, while the episode can go on.
    #[inline]
    fn live(&self) -> Option<StateId> {
        self.state.filter(|&state| !self.mind.chart().sight(state).over())
    }

    /// Does nothing once the episode cannot go on.
    #[inline]
    fn step(&mut self, symbol: Symbol) -> Result<(), Stop> {
        if let Some(from) = self.live() {
            self.node = self.walker.step(self.node, symbol)?;
            self.state = self.mind.follow(from, self.node, self.walker);
            self.steps += 1;
        }
        Ok(())
    }
}

/// Where an episode ended.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub end: NodeId,
    pub surprised: bool,
}

pub(super) struct Explorer {
    rng: SeededRng,
    discoverer: Discoverer,
    tester: Tester,
    patience: Patience,
}

impl Explorer {
    /// With an `effort` it decides for itself when to stop.
    pub fn new(seed: u64, effort: Option<f64>) -> Self {
        Self {
            rng: seeded_rng(seed),
            discoverer: Discoverer::default(),
            tester: Tester::default(),
            patience: Patience::new(effort),
        }
    }

    pub fn rng(&mut self) -> &mut SeededRng {
        &mut self.rng
    }

    /// To be called when the chart has been replaced by one with other numbers.
    pub fn forget_chart(&mut self) {
        (self.discoverer, self.tester) = Default::default();
    }

    /// Whether it has looked long enough since the hypothesis became `revision`.
    pub fn is_satisfied(&mut self, revision: u64) -> bool {
        self.patience.is_spent(revision)
    }

    pub fn explore(&mut self, mind: &mut impl Mind, walker: &mut Walker<impl Surroundings>) -> Result<Finding, Stop> {
        let known = walker.tree().len();
        let mut episode = Episode::new(mind, walker);
        // An untried action can lie behind a step that only sometimes works, and then testing must find out when.
        if self.rng.random_ratio(self.patience.idle_episodes().min(4), 8) || !self.discoverer.discover(&mut episode)? {
            episode = Episode::new(episode.mind, episode.walker);
            episode.walker.intend(Purpose::Test)?;
            if self.patience.is_round_long_enough(episode.mind.chart()) {
                self.tester.cover_the_rest(&mut episode, &mut self.rng)?;
            } else {
                let length = self.patience.episode_length(episode.mind.chart(), &mut self.rng);
                self.tester.test(&mut episode, length, &mut self.rng)?;
            }
        }
        let learned = episode.walker.tree().len() > known;
        if self.patience.spend(
            episode.steps,
            learned,
            self.tester.has_covered(episode.mind.chart()),
            episode.mind.chart(),
        ) {
            self.tester.begin_round(&mut self.rng);
        }
        Ok(Finding { end: episode.node, surprised: episode.state.is_none() })
    }

    /// A uniform random walk, which ends early on a surprise.
    pub fn wander(&mut self, mind: &mut impl Mind, walker: &mut Walker<impl Surroundings>) -> Result<Finding, Stop> {
        let known = walker.tree().len();
        walker.intend(Purpose::Wander)?;
        let longest = self.patience.episode_length(mind.chart(), &mut self.rng);
        let word =
            random_word(mind.chart().alphabet(), self.rng.random_range(0..=longest as u32) as usize, &mut self.rng);
        let mut episode = Episode::new(mind, walker);
        word.into_iter().try_for_each(|symbol| episode.step(symbol))?;
        self.patience.spend(episode.steps, episode.walker.tree().len() > known, true, episode.mind.chart());
        Ok(Finding { end: episode.node, surprised: episode.state.is_none() })
    }
}
