//! The classical complete test, with harmonised state identifiers: a shortest word to each state, then
//! every word of up to K + 1 symbols, then each identifier of the state that this should reach. A target
//! with at most K more states than the result, that passes, is equal to it.

use super::identifiers::identifiers;
use super::minimal::Minimal;
use crate::automaton::{AccessTree, StableFloat, StateId, Symbol, Word};
use crate::learn::{MOST_WORDS, NodeId, Oracle, Purpose, Stop};

/// Why a complete test is not begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TestTooLarge {
    #[error("the complete test could take {} actions or more, and the budget leaves {}", count(*.actions), count(*.left))]
    Budget { actions: u64, left: u64 },
    #[error("the complete test could have more words than the agent's memory of {} holds", count(MOST_WORDS as u64))]
    Memory,
}

fn count(number: u64) -> indicatif::HumanCount {
    indicatif::HumanCount(number)
}

pub(crate) enum TestResult {
    Passed,
    /// It found nothing wrong, but the environment cut some of its words off.
    CutOff,
    /// The result is wrong on this word.
    Failed(NodeId),
}

pub(crate) struct CompleteTest<'a> {
    result: &'a Minimal,
    extra_states: u32,
    access: AccessTree,
    identifiers: Vec<Vec<Word>>,
    most_actions: u64,
}

/// An upper bound on what a test takes.
#[derive(Clone, Copy, Default)]
struct Size {
    actions: f64,
    words: f64,
}

impl Size {
    fn within(self, actions_left: u64, words_known: usize) -> Result<Self, TestTooLarge> {
        if self.words > MOST_WORDS.saturating_sub(words_known) as f64 {
            Err(TestTooLarge::Memory)
        } else if self.actions > actions_left as f64 {
            Err(TestTooLarge::Budget { actions: self.actions as u64, left: actions_left })
        } else {
            Ok(self)
        }
    }
}

impl<'a> CompleteTest<'a> {
    /// Whether the longest middle words alone fit, for a result of this size. It takes no time.
    pub fn may_fit(states: usize, symbols: usize, extra_states: u32, actions_left: u64) -> Result<(), TestTooLarge> {
        let (symbols, extra) = (symbols as f64, f64::from(extra_states));
        let words = (states as f64 * (symbols - 1.0) + 1.0) * symbols.stable_powf(extra);
        Size { actions: words * (extra + 2.0), words }.within(actions_left, 0).map(drop)
    }

    pub fn plan(
        result: &'a Minimal,
        extra_states: u32,
        actions_left: u64,
        words_known: usize,
    ) -> Result<Self, TestTooLarge> {
        let graph = result.graph();
        Self::may_fit(graph.len(), graph.alphabet().len(), extra_states, actions_left)?;
        // Each identifier is walked about once for each action.
        let room = MOST_WORDS / graph.alphabet().len().max(1);
        let identifiers = identifiers(result, room).ok_or(TestTooLarge::Memory)?;
        let test = Self { result, extra_states, access: graph.access_tree(), identifiers, most_actions: 0 };
        let size = test.size(words_known)?.within(actions_left, words_known)?;
        Ok(Self { most_actions: size.actions as u64, ..test })
    }

    /// If none of its words were known.
    pub fn most_actions(&self) -> u64 {
        self.most_actions
    }

    /// The steps that make longer words. One that leads from a state's own word to another's makes no new one.
    fn steps(&self, state: StateId, is_access: bool) -> impl Iterator<Item = (Symbol, StateId)> {
        let steps = self.result.graph().alphabet().symbols().zip(self.result.graph().row(state).iter().copied());
        steps.filter(move |&(symbol, next)| !is_access || self.access.parent(next) != Some((state, symbol)))
    }

    fn size(&self, words_known: usize) -> Result<Size, TestTooLarge> {
        let graph = self.result.graph();
        // For each state, how many words of this level lead there, and their lengths together.
        let mut level = vec![(1.0, 0.0); graph.len()];
        for &state in self.access.order() {
            level[state.index()].1 = self.access.parent(state).map_or(0.0, |(from, _)| level[from.index()].1 + 1.0);
        }
        let mut size = Size::default();
        for depth in 0..=u64::from(self.extra_states) + 1 {
            let mut longer = vec![(0.0, 0.0); graph.len()];
            for (state, &(words, lengths)) in graph.states().zip(&level) {
                let suffixes = &self.identifiers[state.index()];
                let symbols = suffixes.iter().map(Vec::len).sum::<usize>() as f64;
                size.actions += suffixes.len() as f64 * (words + lengths) + words * symbols;
                size.words += words * (1.0 + symbols);
                for (_, next) in self.steps(state, depth == 0) {
                    longer[next.index()].0 += words;
                    longer[next.index()].1 += lengths + words;
                }
            }
            size.within(u64::MAX, words_known)?;
            if longer.iter().all(|&(words, _)| words == 0.0) {
                break;
            }
            level = longer;
        }
        Ok(size)
    }

    /// Short words come first, so that a test that fails has cost little. Known words are free.
    pub fn run(&self, oracle: &mut Oracle) -> Result<TestResult, Stop> {
        let mut walker = Walker { test: self, oracle, was_cut_off: false };
        match walker.walk_all() {
            Ok(()) if walker.was_cut_off => Ok(TestResult::CutOff),
            Ok(()) => Ok(TestResult::Passed),
            Err(Halt::Wrong(node)) => Ok(TestResult::Failed(node)),
            Err(Halt::Stopped) => Err(Stop),
        }
    }
}

enum Halt {
    Wrong(NodeId),
    Stopped,
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

/// A word, and the state that it should lead to.
type Position = (NodeId, StateId);

struct Walker<'a, 'o> {
    test: &'a CompleteTest<'a>,
    oracle: &'a mut Oracle<'o>,
    was_cut_off: bool,
}

impl Walker<'_, '_> {
    fn walk_all(&mut self) -> Result<(), Halt> {
        let (test, root) = (self.test, self.oracle.root()?);
        if !test.result.foresees_start(self.oracle.tree().output(root)) {
            return Err(Halt::Wrong(root));
        }
        let mut cover = vec![None; test.result.graph().len()];
        cover[0] = Some((root, StateId::START));
        self.identify((root, StateId::START))?;
        for &state in test.access.order() {
            if let Some((from, symbol)) = test.access.parent(state)
                && let Some(from) = cover[from.index()]
            {
                cover[state.index()] = self.try_step(from, symbol)?;
            }
        }
        let mut level: Vec<Position> = cover.into_iter().flatten().collect();
        for depth in 0..=test.extra_states {
            for from in std::mem::take(&mut level) {
                for (symbol, _) in test.steps(from.1, depth == 0) {
                    level.extend(self.try_step(from, symbol)?.filter(|_| depth < test.extra_states));
                }
            }
            if level.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn try_step(&mut self, from: Position, symbol: Symbol) -> Result<Option<Position>, Halt> {
        self.oracle.intend(Purpose::Test)?;
        let to = self.step(from, symbol)?;
        to.map_or(Ok(()), |to| self.identify(to))?;
        Ok(to)
    }

    fn identify(&mut self, from: Position) -> Result<(), Halt> {
        for suffix in &self.test.identifiers[from.1.index()] {
            self.oracle.intend(Purpose::Test)?;
            let mut at = from;
            for &symbol in suffix {
                let Some(next) = self.step(at, symbol)? else { break };
                at = next;
            }
        }
        Ok(())
    }

    /// `None` past the end of an episode, where the result has already been checked, or past a cut.
    fn step(&mut self, (node, state): Position, symbol: Symbol) -> Result<Option<Position>, Halt> {
        let Some(next) = self.oracle.step(node, symbol)? else {
            self.was_cut_off |= !self.oracle.tree().output(node).over();
            return Ok(None);
        };
        let state = self.test.result.follow(state, symbol, self.oracle.tree().output(next)).ok_or(Halt::Wrong(next))?;
        Ok(Some((next, state)))
    }
}
