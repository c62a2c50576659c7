//! The agent's legs and memory: it walks words, and never pays twice for one.

use rustc_hash::FxHashSet;

use super::{AgentEvent, Purpose, Surroundings, Trouble, Walk};
use crate::automaton::{Acceptor, Alphabet, Example, Symbol, Word};
use crate::learn::{LearnEvent, NodeId, ObservationTree, Stop, Teacher};

pub(super) struct Walker<'a, S> {
    surroundings: &'a mut S,
    tree: ObservationTree,
    at: NodeId,
    walked: Word,
    walk: Option<Walk>,
    examples: u64,
    asked: FxHashSet<Word>,
}

impl<'a, S: Surroundings> Walker<'a, S> {
    pub fn new(_alphabet: Alphabet, surroundings: &'a mut S) -> Self {
        Self {
            surroundings,
            tree: ObservationTree::default(),
            at: NodeId::ROOT,
            walked: Word::new(),
            walk: None,
            examples: 0,
            asked: FxHashSet::default(),
        }
    }

    pub fn examples(&self) -> u64 {
        self.examples
    }

    pub fn queries(&self) -> u64 {
        self.asked.len() as u64
    }

    pub fn count_example(&mut self, example: impl FnOnce() -> Example) {
        self.examples += 1;
        if self.surroundings.is_watched() {
            self.surroundings.agent_event(AgentEvent::Example(example()));
        }
    }

    pub fn offer(&mut self, hypothesis: &dyn Acceptor, revision: u64) -> Result<(), Stop> {
        self.surroundings.offer(hypothesis, revision)
    }

    pub fn counterexample(&mut self, hypothesis: &dyn Acceptor) -> Option<Word> {
        self.surroundings.counterexample(hypothesis)
    }

    pub fn end_walk(&mut self) {
        if let Some(walk) = self.walk.take().filter(|walk| walk.reset || !walk.steps.is_empty()) {
            self.surroundings.agent_event(AgentEvent::Walk(walk));
        }
    }

    fn recall(&self, word: &[Symbol]) -> Option<bool> {
        let mut node = Some(NodeId::ROOT).filter(|_| !self.tree.is_empty())?;
        for &symbol in word {
            if self.tree.observation(node).over {
                return Some(false);
            }
            node = self.tree.child(node, symbol)?;
        }
        Some(self.tree.observation(node).accepted)
    }

    pub fn label(&mut self, word: &[Symbol], purpose: Purpose) -> Result<bool, Stop> {
        self.label_split(word, None, purpose)
    }

    fn label_split(&mut self, word: &[Symbol], suffix_from: Option<u32>, purpose: Purpose) -> Result<bool, Stop> {
        self.surroundings.poll()?;
        if let Some(accepted) = self.recall(word) {
            return Ok(accepted);
        }
        let reset = self.tree.is_empty() || !word.starts_with(&self.walked);
        if reset {
            let seen = self.surroundings.reset(purpose)?;
            if self.tree.is_empty() {
                self.tree.add(NodeId::ROOT, Symbol(0), seen);
            }
            self.at = NodeId::ROOT;
            self.walked.clear();
        }
        let seen = self.tree.observation(self.at);
        self.walk = self.surroundings.is_watched().then(|| Walk {
            purpose,
            reset,
            steps: Word::new(),
            suffix_from,
            accepted: seen.accepted,
            over: seen.over,
        });
        while self.walked.len() < word.len() && !self.tree.observation(self.at).over {
            let symbol = word[self.walked.len()];
            let now = self.surroundings.step(symbol, purpose)?;
            self.walked.push(symbol);
            if let Some(walk) = &mut self.walk {
                walk.steps.push(symbol);
                (walk.accepted, walk.over) = (now.accepted, now.over);
            }
            self.at = self.tree.child(self.at, symbol).unwrap_or_else(|| self.tree.add(self.at, symbol, now));
            let before = self.tree.observation(self.at);
            if before != now {
                return Err(self.surroundings.give_up(Trouble::Contradiction {
                    word: self.walked.clone(),
                    before,
                    now,
                }));
            }
            if self.tree.len() > 100_000_000 {
                return Err(self.surroundings.give_up(Trouble::MemoryFull));
            }
        }
        self.end_walk();
        Ok(self.walked.len() == word.len() && self.tree.observation(self.at).accepted)
    }
}

impl<S: Surroundings> Teacher for Walker<'_, S> {
    fn ask(&mut self, prefix: &[Symbol], suffix: &[Symbol]) -> Result<bool, Stop> {
        let word = [prefix, suffix].concat();
        let walked = self.recall(&word).is_none();
        let accepted = self.label_split(&word, Some(prefix.len() as u32), Purpose::Cell)?;
        if self.asked.insert(word) && self.surroundings.is_watched() {
            self.surroundings.agent_event(AgentEvent::Query { walked });
        }
        Ok(accepted)
    }

    fn note(&mut self, event: &dyn Fn() -> LearnEvent) -> Result<(), Stop> {
        if self.surroundings.is_watched() {
            self.surroundings.learner_event(event());
        }
        self.surroundings.poll()
    }

    fn observed(&self) -> Option<&ObservationTree> {
        Some(&self.tree)
    }
}
