//! For a learner that goes by the accept bit alone, the searches need a map of their own: the pairs
//! of a view and a hypothesis state that they have met, and where each action last led.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::pair_routes::route_by_pairs;
use crate::automaton::{Example, StateId, Symbol, Word};
use crate::learn::{Hypothesis, Learner, NodeId, Oracle, Output, Purpose, Routes, Stop, Transition, shorten};

/// About how many queries each step of a counterexample costs a table.
const REUSE: f64 = 100.0;

/// How many earlier words are tried in place of each prefix.
const MOST_GRAFTS: usize = 6;

/// How many transitions the search for a familiar route may look at.
const MOST_SEARCHED: usize = 1 << 11;

pub(super) struct ViewMap {
    map: Hypothesis,
    pairs: IndexSet<(Output, StateId), FxBuildHasher>,
    /// The revision of the learner's hypothesis that the pairs are of.
    revision: u64,
    /// The actions that have followed one another in an accepted word.
    familiar: FxHashSet<(Symbol, Symbol)>,
    /// The prefixes of the counterexamples so far, by what is seen after them.
    rows: FxHashMap<Output, Vec<NodeId>>,
}

impl ViewMap {
    pub fn new(learner: &dyn Learner, start: Output) -> Self {
        let map = Hypothesis::new(learner.hypothesis().alphabet().clone(), start);
        let (pairs, revision) = (IndexSet::from_iter([(start, StateId::START)]), learner.hypothesis().revision());
        Self { map, pairs, revision, familiar: FxHashSet::default(), rows: FxHashMap::default() }
    }

    pub fn note_accepted(&mut self, word: &[Symbol]) {
        self.familiar.extend(word.windows(2).map(|pair| (pair[0], pair[1])));
    }

    /// A shortest way to a goal from a state and the action that led to it, in which only familiar
    /// actions follow one another. The very shortest way may break a rule about actions.
    pub fn familiar_route(&self, start: (StateId, Symbol), is_goal: impl Fn(Output) -> bool) -> Option<Word> {
        let is_familiar =
            |_, last: Option<Symbol>, symbol| last.is_some_and(|it| self.familiar.contains(&(it, symbol)));
        let is_wanted = |state, last, symbol| {
            is_familiar(state, last, symbol) && self.map.step(state, symbol).is_some_and(|step| is_goal(step.output))
        };
        let limit = MOST_SEARCHED / self.map.alphabet().len().max(1);
        route_by_pairs(&self.map, (start.0, Some(start.1)), limit, is_familiar, is_wanted)
    }

    pub fn map(&self) -> &Hypothesis {
        &self.map
    }

    pub fn keep_up_with(&mut self, learner: &dyn Learner) {
        if learner.asks() && self.revision != learner.hypothesis().revision() {
            let Self { map, pairs, revision, .. } = Self::new(learner, self.map.start());
            self.map.replace(map);
            (self.pairs, self.revision) = (pairs, revision);
        }
    }

    /// Takes in a step from `from`. `None` if it is a surprise. A learner that asks nothing is under
    /// no duty to mend a surprise, and would meet it for ever, so for it there are none.
    pub fn follow(&mut self, from: StateId, symbol: Symbol, output: Output, learner: &dyn Learner) -> Option<StateId> {
        let mut state = StateId::START;
        if learner.asks() {
            let expected = learner.hypothesis().step(self.pairs[from.index()].1, symbol)?;
            state = learner.hypothesis().foresees(expected, output).then_some(expected.target)?;
        }
        let target = if output.over() { from } else { StateId::new(self.pairs.insert_full((output, state)).0) };
        if self.pairs.len() > self.map.len() {
            self.map.add_state();
        }
        self.map.set(from, symbol, Transition { target, output });
        Some(target)
    }

    /// The word with as much of its start as can be taken from an earlier counterexample, whose rows the table has.
    fn grafted(&self, word: Word, language: &Hypothesis, oracle: &mut Oracle) -> Result<Word, Stop> {
        let passed: Vec<NodeId> = oracle.tree().along(NodeId::ROOT, &word).collect();
        for (index, &node) in passed.iter().enumerate().rev().skip(1) {
            let rows = self.rows.get(&oracle.tree().output(node)).map_or(&[][..], Vec::as_slice);
            if rows.contains(&node) {
                break;
            }
            for &row in rows.iter().take(MOST_GRAFTS) {
                let mut other = [&oracle.tree().word(row), &word[index + 1..]].concat();
                let start = (StateId::START, NodeId::ROOT);
                if let Some(length) = language.walk_until_wrong(start, &other, Purpose::Shorten, oracle)? {
                    other.truncate(length);
                    return Ok(other);
                }
            }
        }
        Ok(word)
    }

    /// Every prefix of a counterexample becomes a row of the table, so it pays to shorten it first.
    pub fn counterexample(&mut self, word: Word, language: &Hypothesis, oracle: &mut Oracle) -> Result<Example, Stop> {
        let (start, mut routes) = ((StateId::START, NodeId::ROOT), Routes::default());
        let walk = |word: &[Symbol]| language.walk_until_wrong(start, word, Purpose::Shorten, oracle);
        let word = shorten(&self.map, &mut routes, StateId::START, word, REUSE, walk)?;
        let mut word = self.grafted(word, language, oracle)?;
        let (end, _) = oracle.follow(NodeId::ROOT, &word)?;
        for node in oracle.tree().path(end).into_iter().filter(|&node| oracle.tree().output(node).has_view()) {
            let rows = self.rows.entry(oracle.tree().output(node)).or_default();
            rows.extend((!rows.contains(&node)).then_some(node));
        }
        let (accepted, states) = (oracle.tree().output(end).accepted(), language.trace(StateId::START, &word));
        let accepts = |state, symbol| language.step(state, symbol).is_some_and(|step| step.output.accepted());
        match (&states[..], word.last()) {
            // The episode ended, so whatever the hypothesis goes on to accept is rejected.
            (&[.., before, state], Some(&last)) if accepts(before, last) == accepted => {
                word.extend(routes.through(language, state, usize::MAX, |_, _, _| true, accepts).unwrap_or_default());
                Ok(Example { word, accepted: false })
            }
            _ => Ok(Example { word, accepted }),
        }
    }
}
