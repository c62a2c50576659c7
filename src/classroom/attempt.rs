//! A student's work on one puzzle, and what it has cost.

use super::guess::{Guess, GuessError};
use super::judge::Judgement;
use super::puzzle::Puzzle;
use crate::automaton::{Symbol, Word};
use crate::run::Actions;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub student: String,
    /// One for each of the puzzle's questions.
    pub guesses: Vec<Guess>,
    /// For each question, whether a check has found its guess right.
    pub(super) confirmed: Vec<bool>,
    /// The last is under way.
    pub(super) walks: Vec<Word>,
    pub(super) counterexamples: Vec<Word>,
    pub(super) checks: u32,
}

impl Attempt {
    pub const LONGEST_NAME: usize = 80;
    pub const LONGEST_WALK: usize = 2_000;
    /// Of all walks together, and again of all counterexamples.
    pub const MOST_STEPS: usize = 200_000;

    pub fn new(puzzle: &Puzzle) -> Self {
        let questions = puzzle.questions().len();
        Self {
            student: String::new(),
            guesses: vec![Guess::blank(puzzle); questions],
            confirmed: vec![false; questions],
            walks: vec![Word::new()],
            counterexamples: Vec::new(),
            checks: 0,
        }
    }

    /// The walk that is under way.
    pub fn walk(&self) -> &[Symbol] {
        self.walks.last().map_or(&[], Vec::as_slice)
    }

    /// Says whether there was room for the step.
    pub fn step(&mut self, action: Symbol) -> bool {
        let has_room = self.walk().len() < Self::LONGEST_WALK && steps_of(&self.walks) < Self::MOST_STEPS;
        self.walks.last_mut().filter(|_| has_room).map(|walk| walk.push(action)).is_some()
    }

    pub fn reset(&mut self) {
        if !self.walk().is_empty() {
            self.walks.push(Word::new());
        }
    }

    /// Counted as the agent's are: each step, and the reset before each walk.
    pub fn cost(&self) -> Actions {
        let resets = self.walks.iter().filter(|walk| !walk.is_empty()).count();
        Actions { steps: steps_of(&self.walks) as u64, resets: resets as u64 }
    }

    /// How often a guess has been judged.
    pub fn checks(&self) -> u32 {
        self.checks
    }

    pub fn is_confirmed(&self, question: usize) -> bool {
        self.confirmed[question]
    }

    pub fn is_solved(&self) -> bool {
        !self.confirmed.contains(&false)
    }

    /// Judges the guess at one question. One that cannot be read is not counted.
    pub fn check(&mut self, puzzle: &Puzzle, question: usize) -> Result<Judgement, GuessError> {
        let judgement = puzzle.judge(&self.guesses[question], question)?;
        self.record(question, &judgement);
        Ok(judgement)
    }

    /// Counts a check whose [`Puzzle::judge`] was run elsewhere, and takes in what it found.
    pub fn record(&mut self, question: usize, judgement: &Judgement) {
        self.checks = self.checks.saturating_add(1);
        match judgement {
            Judgement::Right { meant, is_whole } => {
                self.guesses[question] = meant.clone();
                self.confirm(question, *is_whole);
            }
            Judgement::Wrong(mistake) => {
                let has_room = steps_of(&self.counterexamples) + mistake.word.len() <= Self::MOST_STEPS;
                if has_room && !self.counterexamples.contains(&mistake.word) {
                    self.counterexamples.push(mistake.word.clone());
                }
            }
        }
    }

    fn confirm(&mut self, question: usize, is_whole: bool) {
        self.confirmed[question] = true;
        self.confirmed.iter_mut().for_each(|confirmed| *confirmed |= is_whole);
    }

    /// Keeps only those confirmations that a fresh judgement bears out.
    pub(super) fn reconfirm(&mut self, puzzle: &Puzzle) {
        let claimed = std::mem::replace(&mut self.confirmed, vec![false; self.guesses.len()]);
        for question in (0..claimed.len()).filter(|&question| claimed[question]) {
            if let Ok(Judgement::Right { is_whole, .. }) = puzzle.judge(&self.guesses[question], question) {
                self.confirm(question, is_whole);
            }
        }
    }
}

pub(super) fn steps_of(words: &[Word]) -> usize {
    words.iter().map(Vec::len).sum()
}
