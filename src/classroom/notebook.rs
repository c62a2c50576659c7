//! What a student's walks have shown, sorted so that a rule stands out. It holds nothing that they have not seen.

use std::collections::BTreeMap;

use super::attempt::Attempt;
use super::guess::Over;
use super::puzzle::Puzzle;
use super::questions::Event;
use crate::automaton::{Dfa, Symbol, Word};

/// Nobody reads a rule off longer histories, or off more of them.
const LONGEST_HISTORY: usize = 48;
const MOST_FINDINGS: usize = 400;

/// The outcome of one test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// What a guess has read by then.
    pub history: Word,
    pub passed: bool,
    /// A shortest of the student's walks that ends in it.
    pub walk: Word,
}

impl Finding {
    pub fn contradicts(&self, guess: &Dfa) -> bool {
        guess.accepts(&self.history) != self.passed
    }
}

/// The findings on one question, each once, shortest first.
#[derive(Clone, Debug, Default)]
pub struct Notebook {
    pub findings: Vec<Finding>,
}

impl Notebook {
    pub fn new(puzzle: &Puzzle, attempt: &Attempt, question: usize, over: Over) -> Self {
        let mut found: BTreeMap<(usize, Word, bool), &[Symbol]> = BTreeMap::new();
        for walk in attempt.walks.iter().chain(&attempt.counterexamples) {
            puzzle.each_finding(walk, question, over, |history, passed, steps| {
                if history.len() <= LONGEST_HISTORY {
                    let best = found.entry((history.len(), history.to_vec(), passed)).or_insert(&walk[..steps]);
                    *best = std::cmp::min_by_key(*best, &walk[..steps], |walk| walk.len());
                }
            });
        }
        let finding = |((_, history, passed), walk): (_, &[Symbol])| Finding { history, passed, walk: walk.to_vec() };
        Self { findings: found.into_iter().take(MOST_FINDINGS).map(finding).collect() }
    }

    /// Whether a history has gone both ways, which proves that the rule reads something else.
    pub fn is_ambiguous(&self) -> bool {
        self.findings.windows(2).any(|pair| pair[0].history == pair[1].history)
    }
}

impl Puzzle {
    /// The test that the last step of `walk` makes, if it makes one.
    pub fn finding(&self, walk: &[Symbol], question: usize, over: Over) -> Option<Finding> {
        let mut last = None;
        self.each_finding(walk, question, over, |history, passed, steps| {
            if steps == walk.len() {
                last = Some(Finding { history: history.to_vec(), passed, walk: walk.to_vec() });
            }
        });
        last
    }

    /// Tells each test's history and outcome, and the steps up to it.
    fn each_finding(&self, walk: &[Symbol], asked: usize, over: Over, mut tell: impl FnMut(&[Symbol], bool, usize)) {
        let mut history = Word::new();
        self.follow(walk, |steps, event| match event {
            Event::Test { question, passed } if question == asked => tell(&history, passed, steps),
            _ => history.extend(self.letter(event, over)),
        });
    }
}
