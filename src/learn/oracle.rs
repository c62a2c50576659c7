//! The one way to ask the world anything. Known words are free; for any other the agent really
//! walks, without a reset when it already stands on the way.

use rustc_hash::FxHashSet;

use super::reckoning::Odometry;
use super::{AgentEvent, Hypothesis, LearnEvent, NodeId, ObservationTree, Purpose, Walk};
use crate::automaton::{Dfa, Example, Symbol, Word, stable_hash};
use crate::environment::{DfaEnvironment, Environment, Observation};

/// How many words the agent may remember: about a gigabyte.
pub(crate) const MOST_WORDS: usize = 50_000_000;

/// The run is over: a budget, a cancel or the referee. A learner is not told which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run was stopped")]
pub struct Stop;

/// Everything outside the agent. Any call can end the run.
pub(crate) trait Surroundings {
    /// A step, or a reset for `None`. Gives nothing if the episode was cut off.
    fn act(&mut self, action: Option<Symbol>, purpose: Purpose) -> Result<Option<Observation>, Stop>;

    /// Hears of a word that is about to be walked, which may save it work.
    fn foresee(&mut self, _tree: &ObservationTree, _prefix: NodeId, _suffix: &[Symbol]) {}

    /// Where steps slip, walks roughly `word` and gives the word that it really walked. That has the same events, and
    /// ends in the same state of the hypothesis.
    fn stand_in(&mut self, _word: &[Symbol], _: &Hypothesis, _: &ObservationTree) -> Result<Option<Word>, Stop> {
        Ok(None)
    }

    /// Puts a hypothesis up for scoring.
    fn offer(&mut self, _hypothesis: &Hypothesis, _tree: &ObservationTree) -> Result<(), Stop> {
        Ok(())
    }

    /// A word that the hypothesis gets wrong, in a run whose examples come from a teacher.
    fn counterexample(&mut self, _hypothesis: &Hypothesis, _tree: &ObservationTree) -> Option<Word> {
        None
    }

    /// Ends the run for a reason that the agent found.
    fn give_up(&mut self, _trouble: Trouble) -> Stop {
        Stop
    }

    /// Whether its counterexamples come with their detours cut out.
    fn shortens(&self) -> bool {
        false
    }

    fn is_watched(&self) -> bool {
        false
    }

    fn agent_event(&mut self, _event: AgentEvent) {}

    fn learner_event(&mut self, _event: LearnEvent) {}

    /// Lets a cancel through while no action is being taken.
    fn poll(&mut self) -> Result<(), Stop> {
        Ok(())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Trouble {
    /// The same word gave two observations.
    Contradiction { word: Word, before: Observation, now: Observation },
    /// The agent remembers as much as it may.
    MemoryFull,
}

impl Surroundings for DfaEnvironment<'_> {
    fn act(&mut self, action: Option<Symbol>, _: Purpose) -> Result<Option<Observation>, Stop> {
        let seen = match action {
            Some(action) => self.step(action),
            None => self.reset(),
        };
        seen.map(Some).map_err(|_| Stop)
    }
}

/// Answers membership queries by walking them, and remembers every answer.
pub struct Oracle<'a> {
    surroundings: Box<dyn Surroundings + 'a>,
    is_watched: bool,
    /// After the first.
    may_reset: bool,
    tree: ObservationTree,
    /// The word walked since the last reset, unless its episode was cut off.
    at: Option<NodeId>,
    steps_since_reset: usize,
    longest_episode: usize,
    /// The most steps that an episode has been allowed before it was cut off.
    horizon: usize,
    cut_off: FxHashSet<(NodeId, Symbol)>,
    path: Vec<NodeId>,
    purpose: Purpose,
    suffix_from: Option<u32>,
    /// The walk that is not yet in the log.
    walk: Option<Walk>,
    /// The tree's size when the present query began.
    known_before: usize,
    /// Queries that go past the end of an episode: where it ends, and a hash of the rest.
    asked_beyond: FxHashSet<(NodeId, u64)>,
    offered: Option<u64>,
    actions: u64,
    examples: u64,
    queries: u64,
}

impl<'a> Oracle<'a> {
    /// An oracle that holds its target, for trying a learner outside a run.
    pub fn new(target: &'a Dfa) -> Self {
        Self::within(DfaEnvironment::new(target))
    }

    pub(crate) fn within(surroundings: impl Surroundings + 'a) -> Self {
        Self {
            is_watched: surroundings.is_watched(),
            surroundings: Box::new(surroundings),
            may_reset: true,
            tree: ObservationTree::default(),
            at: None,
            steps_since_reset: 0,
            longest_episode: 0,
            horizon: usize::MAX,
            cut_off: FxHashSet::default(),
            path: Vec::new(),
            purpose: Purpose::Discover,
            suffix_from: None,
            walk: None,
            known_before: 0,
            asked_beyond: FxHashSet::default(),
            offered: None,
            actions: 0,
            examples: 0,
            queries: 0,
        }
    }

    /// It resets once, at the start. Any word but an extension of the one walked is then cut off.
    pub(crate) fn never_resetting(self) -> Self {
        Self { may_reset: false, ..self }
    }

    pub(super) fn is_watched(&self) -> bool {
        self.is_watched
    }

    pub(super) fn may_reset(&self) -> bool {
        self.may_reset
    }

    /// Every [`Output`](super::Output) from before then means nothing.
    pub(super) fn reckon_by(&mut self, odometry: Option<Odometry>) {
        self.tree.reckon_by(odometry);
    }

    /// It starts with these words, and has yet to reset.
    pub(crate) fn knowing(self, tree: ObservationTree) -> Self {
        Self { tree, ..self }
    }

    #[inline]
    pub fn tree(&self) -> &ObservationTree {
        &self.tree
    }

    /// How many distinct words the learner has asked about, walked or not.
    pub fn queries(&self) -> u64 {
        self.queries
    }

    /// The steps and resets so far.
    pub fn actions(&self) -> u64 {
        self.actions
    }

    /// The length past which the environment cuts an episode off, once it has done so.
    pub fn horizon(&self) -> usize {
        self.horizon
    }

    /// The word from which a step would need no reset.
    pub fn position(&self) -> Option<NodeId> {
        self.at
    }

    /// The empty word, which takes a reset the first time.
    pub fn root(&mut self) -> Result<NodeId, Stop> {
        if self.tree.is_empty() {
            let seen = self.act(None)?.ok_or(Stop)?;
            self.at = Some(self.tree.add(NodeId::ROOT, Symbol::default(), seen));
        }
        Ok(NodeId::ROOT)
    }

    /// Whether `prefix` followed by `suffix` is in the language.
    pub fn accepts(&mut self, prefix: &[Symbol], suffix: &[Symbol]) -> Result<bool, Stop> {
        self.begin_query(Purpose::Cell, |_| prefix.len())?;
        let word = [prefix, suffix].concat();
        let root = self.root()?;
        let (end, rest) = self.follow(root, &word)?;
        if rest.is_empty() {
            self.finish(end);
        } else if self.asked_beyond.insert((end, stable_hash(rest))) {
            self.count_query();
        }
        Ok(rest.is_empty() && self.tree.output(end).accepted())
    }

    /// Asks about `suffix` after `prefix`, or as much of it as the episode lasts. Gives the last node reached.
    pub fn query(&mut self, purpose: Purpose, prefix: NodeId, suffix: &[Symbol]) -> Result<NodeId, Stop> {
        self.begin(purpose, prefix)?;
        let (end, _) = self.follow(prefix, suffix)?;
        self.finish(end);
        Ok(end)
    }

    /// Starts a walk that is steered [`step`](Self::step) by step, whose suffix follows `prefix`.
    pub fn begin(&mut self, purpose: Purpose, prefix: NodeId) -> Result<(), Stop> {
        let walked = (self.at == Some(prefix)).then_some(self.steps_since_reset);
        self.begin_query(purpose, |tree| walked.unwrap_or_else(|| tree.prefixes(prefix).count()))
    }

    /// The word one symbol longer. `None` if the episode is over, or is cut off there.
    #[inline]
    pub fn step(&mut self, from: NodeId, symbol: Symbol) -> Result<Option<NodeId>, Stop> {
        if let Some(known) = self.tree.child(from, symbol) {
            return Ok(Some(known));
        }
        if self.tree.output(from).over() || (self.horizon != usize::MAX && self.is_past_horizon(from, symbol)) {
            return Ok(None);
        }
        let is_there = self.at == Some(from) || self.go_to(from)?;
        let seen = if is_there { self.act(Some(symbol))? } else { None };
        self.at = seen.map(|seen| self.tree.add(from, symbol, seen));
        if seen.is_none() {
            self.cut_off.insert((from, symbol));
        }
        Ok(self.at)
    }

    /// Ends a walk, which asked about the word of `end`.
    pub fn finish(&mut self, end: NodeId) {
        if self.purpose.is_query() && self.tree.mark_asked(end) {
            self.count_query();
        }
    }

    /// Tells whoever is watching. `event` is called only if somebody is.
    pub fn note(&mut self, event: impl FnOnce(&ObservationTree) -> LearnEvent) -> Result<(), Stop> {
        if self.is_watched {
            self.end_walk();
            self.surroundings.learner_event(event(&self.tree));
        }
        self.surroundings.poll()
    }

    /// Shows a hypothesis to the window and the referee, who may end the run.
    pub fn offer(&mut self, hypothesis: &Hypothesis) -> Result<(), Stop> {
        if self.offered.replace(hypothesis.revision()) != Some(hypothesis.revision()) {
            self.end_walk();
        }
        self.surroundings.offer(hypothesis, &self.tree)
    }

    pub(crate) fn counterexample(&mut self, hypothesis: &Hypothesis) -> Option<Word> {
        self.surroundings.counterexample(hypothesis, &self.tree)
    }

    pub(crate) fn examples(&self) -> u64 {
        self.examples
    }

    pub(crate) fn count_example(&mut self, example: &Example) {
        self.examples += 1;
        self.log(|| AgentEvent::Example(example.clone()));
    }

    /// Walks a word that was given, and labels it.
    pub(crate) fn label(&mut self, word: &[Symbol]) -> Result<Example, Stop> {
        self.intend(Purpose::Given)?;
        let root = self.root()?;
        let (end, rest) = self.follow(root, word)?;
        Ok(Example { word: word.to_vec(), accepted: rest.is_empty() && self.tree.output(end).accepted() })
    }

    /// Says what the next steps are for.
    pub(crate) fn intend(&mut self, purpose: Purpose) -> Result<(), Stop> {
        self.end_walk();
        (self.purpose, self.suffix_from) = (purpose, None);
        if self.tree.len() + self.asked_beyond.len() > MOST_WORDS {
            return Err(self.surroundings.give_up(Trouble::MemoryFull));
        }
        self.surroundings.poll()
    }

    /// Ends the log, and gives up what was observed.
    pub(crate) fn into_tree(mut self) -> ObservationTree {
        self.end_walk();
        self.tree
    }

    /// The end of `word` in the tree, or the point at which its episode ended, and what is left of it there.
    pub(crate) fn follow<'w>(&mut self, from: NodeId, word: &'w [Symbol]) -> Result<(NodeId, &'w [Symbol]), Stop> {
        self.foresee(from, word);
        let mut node = from;
        for (index, &symbol) in word.iter().enumerate() {
            let Some(next) = self.step(node, symbol)? else { return Ok((node, &word[index..])) };
            node = next;
        }
        Ok((node, &[]))
    }

    pub(super) fn has_short_examples(&self) -> bool {
        self.surroundings.shortens()
    }

    /// A word that is cheaper to ask about than `word`, and that `hypothesis` cannot tell from it.
    pub(super) fn stand_in(&mut self, word: &[Symbol], hypothesis: &Hypothesis) -> Result<Option<Word>, Stop> {
        self.surroundings.stand_in(word, hypothesis, &self.tree)
    }

    pub(super) fn foresee(&mut self, prefix: NodeId, suffix: &[Symbol]) {
        self.surroundings.foresee(&self.tree, prefix, suffix);
    }

    #[cold]
    fn is_past_horizon(&self, from: NodeId, symbol: Symbol) -> bool {
        let length = if self.at == Some(from) { self.steps_since_reset } else { self.tree.prefixes(from).count() };
        // The step on which other words are cut off may still end an episode, as a success does.
        length > self.horizon || self.cut_off.contains(&(from, symbol))
    }

    fn begin_query(&mut self, purpose: Purpose, prefix: impl FnOnce(&ObservationTree) -> usize) -> Result<(), Stop> {
        self.intend(purpose)?;
        self.known_before = self.tree.len();
        if self.is_watched {
            self.suffix_from = Some(prefix(&self.tree) as u32);
        }
        Ok(())
    }

    #[inline]
    fn end_walk(&mut self) {
        if let Some(walk) = self.walk.take() {
            self.surroundings.agent_event(AgentEvent::Walk(walk));
        }
    }

    #[inline]
    fn log(&mut self, event: impl FnOnce() -> AgentEvent) {
        if self.is_watched {
            self.end_walk();
            self.surroundings.agent_event(event());
        }
    }

    fn count_query(&mut self) {
        self.queries += 1;
        let walked = self.tree.len() > self.known_before;
        self.log(|| AgentEvent::Query { walked });
    }

    /// One real action: a step, or a reset for `None`.
    #[inline]
    fn act(&mut self, action: Option<Symbol>) -> Result<Option<Observation>, Stop> {
        let seen = self.surroundings.act(action, self.purpose)?;
        self.actions += 1;
        self.longest_episode = self.longest_episode.max(self.steps_since_reset);
        if seen.is_none() {
            // One episode that was cut off early must not put out of reach what others have reached.
            self.horizon = self.longest_episode;
        }
        self.steps_since_reset = if action.is_some() && seen.is_some() { self.steps_since_reset + 1 } else { 0 };
        if self.is_watched {
            self.record(action, seen.unwrap_or_default());
        }
        Ok(seen)
    }

    fn record(&mut self, action: Option<Symbol>, seen: Observation) {
        if action.is_none() {
            self.end_walk();
        }
        Walk::record(&mut self.walk, (self.purpose, self.suffix_from), action, seen);
    }

    /// Really walks to a known word, checking that the environment answers as it did before.
    /// Returns whether the episode lasted that long.
    fn go_to(&mut self, target: NodeId) -> Result<bool, Stop> {
        let mut path = std::mem::take(&mut self.path);
        path.clear();
        path.extend(self.tree.prefixes(target).take_while(|&node| Some(node) != self.at));
        let goes_on = path.last().is_some_and(|&first| Some(self.tree.parent(first).0) == self.at);
        let mut is_there = goes_on || (self.may_reset && self.repeat(None, NodeId::ROOT)?);
        for &node in path.iter().rev() {
            is_there = is_there && self.repeat(Some(self.tree.parent(node).1), node)?;
        }
        self.path = path;
        Ok(is_there)
    }

    #[inline]
    fn repeat(&mut self, action: Option<Symbol>, node: NodeId) -> Result<bool, Stop> {
        let Some(now) = self.act(action)? else { return Ok(false) };
        let before = self.tree.observation(node);
        if now != before {
            return Err(self.surroundings.give_up(Trouble::Contradiction { word: self.tree.word(node), before, now }));
        }
        self.at = Some(node);
        Ok(true)
    }
}
