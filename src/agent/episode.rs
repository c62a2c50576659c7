//! One walk from a reset, followed in the tree and in the hypothesis together.

use rand::RngExt;

use super::coverage::Coverage;
use super::search::Regime;
use super::survey::Survey;
use super::view_map::ViewMap;
use crate::automaton::{SeededRng, StateId, Symbol, Word};
use crate::learn::{Hypothesis, Leads, Learner, NodeId, Oracle, Output, Purpose, Routes, Separator, Stop};

/// A longer run of the fingerprint's first action counts as a test all the same, or a loop of it would never be done.
const LONG_BLIND_RUN: usize = 8;

/// What the searches share from one episode to the next.
pub(super) struct Navigator {
    pub survey: Survey,
    pub coverage: Coverage,
    pub routes: Routes,
    pub separator: Separator,
    pub rng: SeededRng,
    /// States that route-finding has looked at, less those that the steps walked have paid for.
    pub search_debt: i64,
    /// The steps of all episodes since the hypothesis last changed.
    pub quiet_steps: usize,
    numbering: Option<u32>,
    /// The revision at which this round last finished taking every transition.
    covered: Option<u64>,
}

impl Navigator {
    pub fn new(rng: SeededRng) -> Self {
        let (survey, coverage, routes, separator) = Default::default();
        Self {
            survey,
            coverage,
            routes,
            separator,
            rng,
            search_debt: 0,
            quiet_steps: 0,
            numbering: None,
            covered: None,
        }
    }
}

/// A walk that a [`Search`](super::Search) steers. It ends at the first step that the hypothesis gets
/// wrong, and then becomes a counterexample.
pub struct Episode<'a, 'o> {
    learner: &'a mut dyn Learner,
    view_map: Option<&'a mut ViewMap>,
    oracle: &'a mut Oracle<'o>,
    pub(super) navigator: &'a mut Navigator,
    /// As it was when the test began.
    pub(super) regime: Regime,
    word: Word,
    node: NodeId,
    state: Option<StateId>,
    is_surprising: bool,
    is_test: bool,
    length: usize,
    /// The first action of the learner's fingerprint, which tells no states apart that it has not already.
    blind_spot: Option<Symbol>,
    blind_run: usize,
    last_step: Option<(StateId, Symbol)>,
}

#[inline]
fn followed<'a>(learner: &'a dyn Learner, view_map: &'a Option<&mut ViewMap>) -> &'a Hypothesis {
    view_map.as_ref().map_or_else(|| learner.hypothesis(), |map| map.map())
}

impl<'a, 'o> Episode<'a, 'o> {
    pub(super) fn new(
        learner: &'a mut dyn Learner,
        view_map: Option<&'a mut ViewMap>,
        oracle: &'a mut Oracle<'o>,
        navigator: &'a mut Navigator,
    ) -> Self {
        let mut episode = Self {
            blind_spot: learner.leads().fingerprint.first().copied(),
            learner,
            view_map,
            oracle,
            navigator,
            regime: Regime::Blind,
            word: Word::new(),
            node: NodeId::ROOT,
            state: None,
            is_surprising: false,
            is_test: false,
            length: 0,
            blind_run: 0,
            last_step: None,
        };
        let numbering = Some(episode.hypothesis().numbering());
        if std::mem::replace(&mut episode.navigator.numbering, numbering) != numbering {
            (episode.navigator.survey, episode.navigator.coverage) = Default::default();
        }
        episode.restart();
        episode
    }

    /// What the agent expects. Searches find their way by it.
    #[inline]
    pub fn hypothesis(&self) -> &Hypothesis {
        followed(self.learner, &self.view_map)
    }

    /// Where the hypothesis says that the agent is. `None` once the walk cannot go on.
    #[inline]
    pub fn state(&self) -> Option<StateId> {
        self.state
    }

    /// The steps so far.
    pub fn word(&self) -> &[Symbol] {
        &self.word
    }

    /// How many steps to take, for a search that has no length of its own. Each doubling gets the same share of the steps.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The steps of all episodes since the hypothesis last changed.
    pub fn quiet_steps(&self) -> usize {
        self.navigator.quiet_steps
    }

    /// Drawn from the run's seed.
    pub fn rng(&mut self) -> &mut SeededRng {
        &mut self.navigator.rng
    }

    pub fn leads(&self) -> Leads<'_> {
        self.learner.leads()
    }

    pub fn oracle(&self) -> &Oracle<'o> {
        self.oracle
    }

    /// Does nothing once the walk cannot go on.
    #[inline]
    pub fn step(&mut self, symbol: Symbol) -> Result<(), Stop> {
        let Some(from) = self.state.take() else { return Ok(()) };
        let node = self.oracle.step(self.node, symbol)?;
        if let Some(node) = node {
            self.word.push(symbol);
            self.node = node;
            let output = self.oracle.tree().output(node);
            let next = self.follow(from, symbol, output)?;
            (self.state, self.is_surprising) = (next.filter(|_| !output.over()), next.is_none());
        }
        if self.is_test {
            self.note_taken(from, symbol);
        }
        Ok(())
    }

    /// Takes no more steps.
    pub(super) fn abandon(&mut self) {
        self.state = None;
    }

    pub fn walk(&mut self, word: &[Symbol]) -> Result<(), Stop> {
        word.iter().try_for_each(|&symbol| self.step(symbol))
    }

    #[inline]
    fn follow(&mut self, from: StateId, symbol: Symbol, output: Output) -> Result<Option<StateId>, Stop> {
        if let Some(map) = &mut self.view_map {
            return Ok(map.follow(from, symbol, output, self.learner));
        }
        let mut expected = self.learner.hypothesis().step(from, symbol);
        if expected.is_none() {
            self.learner.extend(from, self.node, self.oracle)?;
            expected = self.learner.hypothesis().step(from, symbol);
        }
        Ok(expected.filter(|step| step.output == output).map(|step| step.target))
    }

    /// A step is tested by what follows it, so where there is a blind spot it counts only after the next.
    #[inline]
    fn note_taken(&mut self, from: StateId, symbol: Symbol) {
        let (steps, is_live) = (self.word.len(), self.state.is_some());
        let blind_spot = self.avoided_action();
        self.blind_run = if blind_spot == Some(symbol) { self.blind_run + 1 } else { 0 };
        let is_telling = blind_spot.is_some() && !(1..LONG_BLIND_RUN).contains(&self.blind_run);
        let last = self.last_step.replace((from, symbol)).filter(|_| is_telling || !is_live);
        let this = (blind_spot.is_none() || !is_live).then_some((from, symbol));
        let (hypothesis, navigator) = self.parts();
        last.into_iter()
            .chain(this)
            .for_each(|(from, symbol)| navigator.coverage.take(hypothesis, from, symbol, steps));
    }

    #[inline]
    pub(super) fn avoided_action(&self) -> Option<Symbol> {
        self.blind_spot
            .filter(|_| self.navigator.coverage.avoids_fingerprint() && self.hypothesis().alphabet().len() > 1)
    }

    /// Whether outputs change so often that an error shows within a few steps.
    pub(super) fn is_dense(&self) -> bool {
        self.blind_spot.is_some()
    }

    /// Whether the views are places, so that walks can be planned on a map.
    pub(super) fn has_map(&self) -> bool {
        self.hypothesis().start().has_view()
            && (self.is_factored() || self.view_map.is_some() || self.survey().is_map())
    }

    /// For a learner that goes by the accept bit: a way to a goal from a state that it has given up.
    pub(super) fn familiar_route(&self) -> Option<Word> {
        let state = self.state.filter(|&state| !self.survey().is_hopeful(state))?;
        self.view_map.as_ref()?.familiar_route((state, *self.word.last()?), |output| self.survey().is_goal(output))
    }

    pub(super) fn is_factored(&self) -> bool {
        self.hypothesis().factors().is_some()
    }

    /// Whether anything is known by which a wrong state could show.
    pub(super) fn has_probes(&self) -> bool {
        let is_telling = match self.hypothesis().factors() {
            Some(factors) => factors.memory_states > 1,
            None => self.view_map.is_none() && self.survey().views() > 2,
        };
        is_telling || self.survey().has_two_verdicts()
    }

    #[inline]
    pub(super) fn parts(&mut self) -> (&Hypothesis, &mut Navigator) {
        (followed(self.learner, &self.view_map), self.navigator)
    }

    pub(super) fn survey(&self) -> &Survey {
        &self.navigator.survey
    }

    /// What the agent sees now.
    pub(super) fn output(&self) -> Output {
        self.oracle.tree().output(self.node)
    }

    /// Whether the last step may have been a bump, or a move that changed nothing in view.
    pub(super) fn is_unsettled(&self) -> bool {
        self.oracle.tree().is_unsettled(self.node)
    }

    pub(super) fn is_surprising(&self) -> bool {
        self.is_surprising
    }

    pub(super) fn chance(&mut self, in_every: u32, of: u32) -> bool {
        self.rng().random_ratio(in_every, of)
    }

    pub(super) fn set_length(&mut self, length: usize) {
        self.length = length;
    }

    pub(super) fn intend(&mut self, purpose: Purpose) -> Result<(), Stop> {
        self.oracle.intend(purpose)
    }

    /// Offers the hypothesis, if exploring alone can change it.
    pub(super) fn offer(&mut self) -> Result<(), Stop> {
        if self.view_map.is_some() { Ok(()) } else { self.oracle.offer(self.learner.hypothesis()) }
    }

    /// Goes back to the empty word. The reset is made only when a step needs it.
    pub(super) fn restart(&mut self) {
        self.word.clear();
        (self.node, self.is_surprising) = (NodeId::ROOT, false);
        self.state = (!self.hypothesis().start().over()).then_some(StateId::START);
    }

    pub(super) fn begin_test(&mut self, purpose: Purpose) -> Result<(), Stop> {
        self.restart();
        self.is_test = true;
        let is_dense = self.is_dense();
        let (hypothesis, navigator) = self.parts();
        navigator.survey.keep_fresh(hypothesis, is_dense);
        navigator.coverage.begin_episode();
        if navigator.coverage.is_complete(hypothesis) {
            navigator.covered = Some(hypothesis.revision());
            navigator.coverage = Coverage::new(navigator.rng.random());
        }
        self.regime = Regime::of(self);
        self.intend(purpose)
    }

    /// Whether this round has taken every transition.
    pub(super) fn has_covered(&self) -> bool {
        self.navigator.covered == Some(self.hypothesis().revision())
            || self.navigator.coverage.is_complete(self.hypothesis())
    }

    pub(super) fn begin_round(&mut self) {
        (self.navigator.coverage, self.navigator.covered) = (Coverage::new(self.navigator.rng.random()), None);
    }

    /// The word, its node, and whether its last step was a surprise.
    pub(super) fn end(self) -> (Word, NodeId, bool) {
        (self.word, self.node, self.is_surprising)
    }
}
