//! The agent's legs and memory. It moves through the tree of known words for free, and walks for
//! real only to reach a word outside it, without a reset when it already stands on the way.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{AgentEvent, Purpose, Surroundings, Trouble, Walk};
use crate::automaton::{Acceptor, Example, Symbol, Word};
use crate::environment::Observation;
use crate::learn::{Chart, Guide, LearnEvent, Need, NodeId, ObservationTree, Stop, Teacher};

/// How many words the agent may remember: about a gigabyte.
const MOST_WORDS: usize = 50_000_000;

pub(super) struct Walker<'a, S> {
    surroundings: &'a mut S,
    tree: ObservationTree,
    at: NodeId,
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
    examples: u64,
    queries: u64,
}

impl<'a, S: Surroundings> Walker<'a, S> {
    pub fn new(surroundings: &'a mut S) -> Self {
        Self {
            surroundings,
            tree: ObservationTree::default(),
            at: NodeId::ROOT,
            path: Vec::new(),
            purpose: Purpose::Discover,
            suffix_from: None,
            walk: None,
            known_before: 0,
            asked_beyond: FxHashSet::default(),
            offered: None,
            examples: 0,
            queries: 0,
        }
    }

    pub fn examples(&self) -> u64 {
        self.examples
    }

    pub fn queries(&self) -> u64 {
        self.queries
    }

    /// The word walked since the last reset.
    pub fn position(&self) -> NodeId {
        self.at
    }

    /// Takes the first observation, if it is still missing.
    pub fn wake(&mut self) -> Result<(), Stop> {
        if self.tree.is_empty() {
            let seen = self.act(None)?;
            self.tree.add(NodeId::ROOT, Symbol::default(), seen);
        }
        Ok(())
    }

    /// Says what the next steps are for.
    pub fn intend(&mut self, purpose: Purpose) -> Result<(), Stop> {
        self.end_walk();
        (self.purpose, self.suffix_from) = (purpose, None);
        if self.tree.len() + self.asked_beyond.len() > MOST_WORDS {
            return Err(self.surroundings.give_up(Trouble::MemoryFull));
        }
        self.surroundings.poll()
    }

    /// The end of `word` in the tree, or the point at which its episode ended, and what is left of it there.
    pub fn follow<'w>(&mut self, mut node: NodeId, mut word: &'w [Symbol]) -> Result<(NodeId, &'w [Symbol]), Stop> {
        self.wake()?;
        while let Some((&symbol, rest)) = word.split_first().filter(|_| !self.tree.sight(node).over()) {
            (node, word) = (self.step(node, symbol)?, rest);
        }
        Ok((node, word))
    }

    /// Walks a word that was given, and labels it.
    pub fn label(&mut self, word: &[Symbol]) -> Result<(NodeId, Example), Stop> {
        self.intend(Purpose::Given)?;
        let (end, rest) = self.follow(NodeId::ROOT, word)?;
        Ok((end, Example { word: word.to_vec(), accepted: rest.is_empty() && self.tree.sight(end).accepted() }))
    }

    pub fn count_example(&mut self, example: impl FnOnce(&ObservationTree) -> Example) {
        self.examples += 1;
        self.log(|tree| AgentEvent::Example(example(tree)));
    }

    pub fn offer(&mut self, hypothesis: &dyn Acceptor, revision: u64) -> Result<(), Stop> {
        if self.offered.replace(revision) != Some(revision) {
            self.end_walk();
        }
        self.surroundings.offer(hypothesis, revision)
    }

    pub fn counterexample(&mut self, hypothesis: &dyn Acceptor) -> Option<Word> {
        self.surroundings.counterexample(hypothesis)
    }

    /// Puts the actions taken so far in the log.
    #[inline]
    pub fn end_walk(&mut self) {
        if let Some(walk) = self.walk.take() {
            self.surroundings.agent_event(AgentEvent::Walk(walk));
        }
    }

    #[inline]
    fn log(&mut self, event: impl FnOnce(&ObservationTree) -> AgentEvent) {
        if self.surroundings.is_watched() {
            self.end_walk();
            self.surroundings.agent_event(event(&self.tree));
        }
    }

    fn count_query(&mut self) {
        self.queries += 1;
        let walked = self.tree.len() > self.known_before;
        self.log(|_| AgentEvent::Query { walked });
    }

    /// One real action: a step, or a reset for `None`.
    #[inline]
    fn act(&mut self, action: Option<Symbol>) -> Result<Observation, Stop> {
        let seen = match action {
            Some(action) => self.surroundings.step(action, self.purpose)?,
            None => self.surroundings.reset(self.purpose)?,
        };
        if self.surroundings.is_watched() {
            self.record(action, seen);
        }
        Ok(seen)
    }

    fn record(&mut self, action: Option<Symbol>, Observation { accepted, over, .. }: Observation) {
        let (purpose, suffix_from, reset) = (self.purpose, self.suffix_from, action.is_none());
        if reset {
            self.end_walk();
        }
        let walk = self.walk.get_or_insert(Walk { purpose, reset, steps: Word::new(), suffix_from, accepted, over });
        walk.steps.extend(action);
        (walk.accepted, walk.over) = (accepted, over);
    }

    /// Really walks to a known word, checking that the environment answers as it did before.
    fn go_to(&mut self, target: NodeId) -> Result<(), Stop> {
        let mut path = std::mem::take(&mut self.path);
        path.clear();
        path.extend(self.tree.prefixes(target).take_while(|&node| node != self.at));
        if path.last().is_none_or(|&first| self.tree.parent(first).0 != self.at) {
            self.repeat(None, NodeId::ROOT)?;
        }
        path.iter().rev().try_for_each(|&node| self.repeat(Some(self.tree.parent(node).1), node))?;
        self.path = path;
        Ok(())
    }

    #[inline]
    fn repeat(&mut self, action: Option<Symbol>, node: NodeId) -> Result<(), Stop> {
        let (now, before) = (self.act(action)?, self.tree.observation(node));
        if now != before && (Observation { view: None, ..now } != before || !now.over) {
            return Err(self.surroundings.give_up(Trouble::Contradiction { word: self.tree.word(node), before, now }));
        }
        self.at = node;
        Ok(())
    }

    fn begin_query(
        &mut self,
        purpose: Purpose,
        prefix_length: impl FnOnce(&ObservationTree) -> usize,
    ) -> Result<(), Stop> {
        self.intend(purpose)?;
        self.known_before = self.tree.len();
        if self.surroundings.is_watched() {
            self.suffix_from = Some(prefix_length(&self.tree) as u32);
        }
        Ok(())
    }
}

impl<S: Surroundings> Guide for Walker<'_, S> {
    #[inline]
    fn tree(&self) -> &ObservationTree {
        &self.tree
    }

    fn begin(&mut self, need: Need, prefix: NodeId) -> Result<(), Stop> {
        let purpose = match need {
            Need::Identify => Purpose::Identify,
            Need::Locate => Purpose::Locate,
            Need::Shorten => Purpose::Shorten,
        };
        self.begin_query(purpose, |tree| tree.prefixes(prefix).count())
    }

    #[inline]
    fn step(&mut self, from: NodeId, symbol: Symbol) -> Result<NodeId, Stop> {
        if let Some(known) = self.tree.child(from, symbol) {
            return Ok(known);
        }
        if self.at != from {
            self.go_to(from)?;
        }
        let seen = self.act(Some(symbol))?;
        self.at = self.tree.add(from, symbol, seen);
        Ok(self.at)
    }

    fn finish(&mut self, end: NodeId) {
        if self.purpose.is_query() && self.tree.mark_asked(end) {
            self.count_query();
        }
    }

    fn stands_at(&self, node: NodeId) -> bool {
        self.at == node
    }

    fn tell(&mut self, event: impl FnOnce(&ObservationTree) -> LearnEvent) {
        if self.surroundings.is_watched() {
            self.end_walk();
            self.surroundings.learner_event(event(&self.tree));
        }
    }

    fn show(&mut self, chart: &Chart) -> Result<(), Stop> {
        self.offer(chart, chart.revision())
    }
}

impl<S: Surroundings> Teacher for Walker<'_, S> {
    fn ask(&mut self, prefix: &[Symbol], suffix: &[Symbol]) -> Result<bool, Stop> {
        self.begin_query(Purpose::Cell, |_| prefix.len())?;
        let word = [prefix, suffix].concat();
        let (end, rest) = self.follow(NodeId::ROOT, &word)?;
        if rest.is_empty() {
            self.finish(end);
        } else if self.asked_beyond.insert((end, FxBuildHasher.hash_one(rest))) {
            self.count_query();
        }
        Ok(rest.is_empty() && self.tree.sight(end).accepted())
    }

    fn note(&mut self, event: &dyn Fn() -> LearnEvent) -> Result<(), Stop> {
        self.tell(|_| event());
        self.surroundings.poll()
    }

    fn observed(&self) -> Option<&ObservationTree> {
        Some(&self.tree)
    }
}
