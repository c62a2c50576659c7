//! Whether a guess is right, and if not, a shortest walk that shows it.
//!
//! A guess is held only against what a walk can show: each time that a gate is tried or a verdict hangs on the
//! secret, it must accept just if the world says yes. So it need not describe the map, is free on histories
//! that the map rules out, and does not depend on how the author split, negated or spelled the rule.

use std::sync::Arc;

use bincode::{Decode, Encode};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::guess::{Guess, GuessError, Over};
use super::puzzle::Puzzle;
use super::questions::{Event, Question, Questions};
use crate::automaton::{Dfa, StateId, Symbol, TooManyStates, Word, shortest_difference};
use crate::platform::{Errand, Outbox};
use crate::world::World;

/// The pairs of a world's state and a guess's state that are searched, besides a few for each of the world's.
const MOST_PAIRS: usize = 2_000_000;

/// The errand of judging a guess, which in a large world takes seconds.
#[derive(Encode, Decode)]
pub struct Judging {
    pub puzzle: Arc<Puzzle>,
    pub guess: Guess,
    pub question: usize,
}

impl Errand for Judging {
    const NAME: &'static str = "judge";
    type Answer = Result<Judgement, String>;

    fn run(self, outbox: &Outbox<Self::Answer>) {
        outbox.send(self.puzzle.judge(&self.guess, self.question).map_err(|error| error.to_string()), 0);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Judgement {
    Right {
        /// The guess, in the convention by which it is right.
        meant: Guess,
        /// It is the world's whole language, map and all, and so answers every question.
        is_whole: bool,
    },
    Wrong(Mistake),
}

/// A shortest walk on whose last step the guess is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Mistake {
    pub question: usize,
    pub word: Word,
    /// What the world does there: the gate opens, or the walk is accepted.
    pub passed: bool,
}

/// Every state of a world, and the events on each step.
pub(super) struct TestGraph {
    graph: Dfa,
    at_reset: Option<Event>,
    /// For each transition, a place in `kinds`.
    steps: Vec<u32>,
    kinds: IndexSet<Vec<Event>, FxBuildHasher>,
}

impl TestGraph {
    pub fn new(questions: &Questions, world: &World, limit: usize) -> Result<Self, TooManyStates> {
        let mut space = world.explore(limit)?;
        let (mut steps, mut kinds) = (Vec::new(), IndexSet::default());
        for id in space.automaton().states() {
            let state = space.state(id);
            for action in world.alphabet().symbols() {
                let events = state.map(|state| questions.step(world, state, action).0);
                steps.push(kinds.insert_full(events.unwrap_or_default()).0 as u32);
            }
        }
        Ok(Self { graph: space.into_automaton(), at_reset: questions.verdict(world, &world.start()), steps, kinds })
    }

    fn events(&self, state: StateId, action: Symbol) -> &[Event] {
        &self.kinds[self.steps[state.index() * self.graph.alphabet().len() + action.index()] as usize]
    }

    /// Searches the pairs of states breadth first.
    fn mistake(&self, claim: Claim<'_>) -> Result<Option<Mistake>, GuessError> {
        let mistake = |word, passed| Ok(Some(Mistake { question: claim.question, word, passed }));
        if let Err(passed) = claim.step(StateId::START, self.at_reset.as_slice()) {
            return mistake(Word::new(), passed);
        }
        let mut pairs: IndexMap<(StateId, StateId), (usize, Symbol), FxBuildHasher> = IndexMap::default();
        pairs.insert(Default::default(), Default::default());
        let mut at = 0;
        while let Some((&(actual, guessed), _)) = pairs.get_index(at) {
            for action in self.graph.alphabet().symbols() {
                match claim.step(guessed, self.events(actual, action)) {
                    Ok(next) => drop(pairs.entry((self.graph.next(actual, action), next)).or_insert((at, action))),
                    Err(passed) => {
                        let back = std::iter::successors(Some((at, action)), |&(at, _)| (at != 0).then(|| pairs[at]));
                        let mut word: Word = back.map(|(_, action)| action).collect();
                        word.reverse();
                        return mistake(word, passed);
                    }
                }
            }
            if pairs.len() > MOST_PAIRS + 4 * self.graph.len() {
                return Err(GuessError::TooLarge);
            }
            at += 1;
        }
        Ok(None)
    }
}

/// An automaton as the answer to a question.
#[derive(Clone, Copy)]
struct Claim<'a> {
    puzzle: &'a Puzzle,
    dfa: &'a Dfa,
    over: Over,
    question: usize,
    /// Whether it has read an action by the time that the action tries a gate.
    reads_try: bool,
}

impl Claim<'_> {
    /// Its state after one step, or else the outcome of the test that it gets wrong.
    fn step(self, mut state: StateId, events: &[Event]) -> Result<StateId, bool> {
        let is_early = |event: &&Event| self.reads_try && matches!(event, Event::Action(_));
        for &event in events.iter().filter(is_early).chain(events.iter().filter(|event| !is_early(event))) {
            if let Some(letter) = self.puzzle.letter(event, self.over) {
                state = self.dfa.next(state, letter);
            } else if let Event::Test { question, passed } = event
                && question == self.question
                && self.dfa.is_accepting(state) != passed
            {
                return Err(passed);
            }
        }
        Ok(state)
    }
}

impl Puzzle {
    /// A guess is right if it is so by any convention in use. A mistake is of the guess as it stands.
    pub fn judge(&self, guess: &Guess, question: usize) -> Result<Judgement, GuessError> {
        let judge = |guess: &Guess| -> Result<Judgement, GuessError> {
            let dfa = guess.automaton(self)?;
            let mistake = self.mistake(&dfa, guess.over, question)?;
            let is_whole = guess.over == Over::Actions && dfa == *self.truth()?;
            Ok(mistake
                .filter(|_| !is_whole)
                .map_or(Judgement::Right { meant: guess.clone(), is_whole }, Judgement::Wrong))
        };
        let literal = judge(guess)?;
        let other = guess.other_reading(self).filter(|_| matches!(literal, Judgement::Wrong(_)));
        let other = other.and_then(|other| judge(&other).ok());
        Ok(other.filter(|other| matches!(other, Judgement::Right { .. })).unwrap_or(literal))
    }

    /// `dfa` has the [`alphabet`](Self::alphabet) of `over`.
    pub(super) fn mistake(&self, dfa: &Dfa, over: Over, question: usize) -> Result<Option<Mistake>, GuessError> {
        let asked = &self.questions()[question];
        let Some(world) = self.target().world().filter(|_| *asked != Question::Language) else {
            let truth = self.truth()?;
            let word = shortest_difference(truth, dfa);
            return Ok(word.map(|word| Mistake { question, passed: truth.accepts(&word), word }));
        };
        let (tests, is_gate) = (self.tests(world)?, matches!(asked, Question::Gate(_)));
        let claim = Claim { puzzle: self, dfa, over, question, reads_try: false };
        let mistake = tests.mistake(claim)?;
        // "It opens after three ticks" and "it opens on the fourth" are one rule.
        let may_count_the_try = mistake.is_some() && is_gate && over != Over::Marks;
        let is_excused = may_count_the_try && tests.mistake(Claim { reads_try: true, ..claim }) == Ok(None);
        Ok(mistake.filter(|_| !is_excused))
    }
}
