//! A target as a puzzle: what the student is asked, and in which letters they may answer.

use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};

use super::guess::Over;
use super::judge::TestGraph;
use super::ladder;
use super::questions::{Event, Question, Questions};
use crate::automaton::{Alphabet, Dfa, StateId, Symbol, TooManyStates, Word};
use crate::formats::{Fingerprint, json};
use crate::platform::wire;
use crate::run::target::{NoTruth, Target};
use crate::world::World;

/// None of these names the target, since a name can be the secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("a program cannot be guessed at: it has no true automaton to judge a guess by")]
    Program,
    #[error("a Moore or Mealy machine cannot be guessed at: it gives outputs, and accepts no words")]
    Outputs,
    #[error("a puzzle is limited to {most} actions, and this target has {0}", most = Puzzle::MOST_ACTIONS)]
    TooManyActions(usize),
    #[error("no guess can be judged here: the true automaton is past the limit of {0} states")]
    TooLarge(usize),
}

impl From<&NoTruth> for PuzzleError {
    fn from(error: &NoTruth) -> Self {
        match error {
            NoTruth::TooLarge { limit, .. } => Self::TooLarge(*limit),
            NoTruth::Program => Self::Program,
            NoTruth::Outputs { .. } => Self::Outputs,
        }
    }
}

pub struct Puzzle {
    target: Target,
    /// Its place on the ladder, from 0.
    rung: Option<usize>,
    questions: Questions,
    /// The actions and the marks.
    both: Option<Alphabet>,
    tests: OnceLock<Result<TestGraph, TooManyStates>>,
}

impl Puzzle {
    /// Each has a button.
    pub const MOST_ACTIONS: usize = 64;

    pub fn new(target: Target) -> Result<Self, PuzzleError> {
        if target.is_program() {
            return Err(PuzzleError::Program);
        } else if target.alphabet().len() > Self::MOST_ACTIONS {
            return Err(PuzzleError::TooManyActions(target.alphabet().len()));
        } else if target.world().is_none() {
            target.truth().map_err(|error| PuzzleError::from(&error))?;
        }
        let questions = Questions::of(target.world().map(Arc::as_ref));
        let both = questions.marks.as_ref().and_then(|marks| {
            marks.union(target.alphabet()).ok().filter(|both| both.len() == marks.len() + target.alphabet().len())
        });
        let rung = target.source().and_then(ladder::rung_of);
        Ok(Self { target, rung, questions, both, tests: OnceLock::new() })
    }

    /// # Panics
    /// If the ladder has no such rung.
    pub fn of_rung(rung: usize) -> Self {
        Self::new(ladder::target(rung)).expect("the tests solve every rung")
    }

    pub fn target(&self) -> &Target {
        &self.target
    }

    pub fn rung(&self) -> Option<usize> {
        self.rung
    }

    /// A scene's own name often tells its rule, and a pattern's name is the pattern.
    pub fn title(&self) -> String {
        self.rung.map_or_else(|| "A secret world".to_owned(), |rung| format!("Puzzle {}", rung + 1))
    }

    /// The world, unless it is a single cell and so has nothing to show.
    pub fn map(&self) -> Option<&Arc<World>> {
        self.target.world().filter(|world| world.has_map())
    }

    /// There is at least one.
    pub fn questions(&self) -> &[Question] {
        &self.questions.all
    }

    pub fn actions(&self) -> &Alphabet {
        self.target.alphabet()
    }

    /// The letters on the map's marks, if it has any and hides something.
    pub fn marks(&self) -> Option<&Alphabet> {
        self.questions.marks.as_ref()
    }

    /// Whether a guess can read that. It can read both if no mark has an action's letter.
    pub fn offers(&self, over: Over) -> bool {
        self.letters(over).is_some()
    }

    /// The actions, in place of what is not offered.
    pub fn alphabet(&self, over: Over) -> &Alphabet {
        self.letters(over).unwrap_or(self.actions())
    }

    fn letters(&self, over: Over) -> Option<&Alphabet> {
        match over {
            Over::Actions => Some(self.actions()),
            Over::Marks => self.marks(),
            Over::Both => self.both.as_ref(),
        }
    }

    /// What a guess reads of an event, in its own alphabet.
    pub(super) fn letter(&self, event: Event, over: Over) -> Option<Symbol> {
        match (event, over) {
            (Event::Action(letter), Over::Actions) | (Event::Mark(letter), Over::Marks) => Some(letter),
            (Event::Action(action), Over::Both) => self.both.as_ref()?.symbol(self.actions().name(action)),
            (Event::Mark(mark), Over::Both) => self.both.as_ref()?.symbol(self.marks()?.name(mark)),
            _ => None,
        }
    }

    pub fn accepts(&self, word: &[Symbol]) -> bool {
        match self.target.world() {
            Some(world) => world.accepts(&world.walk(word)),
            None => self.truth().is_ok_and(|truth| truth.accepts(word)),
        }
    }

    /// What a guess reads of a walk.
    pub fn history(&self, word: &[Symbol], over: Over) -> Word {
        let mut history = Word::new();
        self.follow(word, |_, event| history.extend(self.letter(event, over)));
        history
    }

    pub(super) fn truth(&self) -> Result<&Dfa, PuzzleError> {
        self.target.truth().map(Arc::as_ref).map_err(|error| PuzzleError::from(&error))
    }

    pub(super) fn tests(&self, world: &World) -> Result<&TestGraph, PuzzleError> {
        let graph = self.tests.get_or_init(|| TestGraph::new(&self.questions, world, self.target.max_states()));
        graph.as_ref().map_err(|error| PuzzleError::TooLarge(error.limit))
    }

    /// Tells each event of a walk, and the number of the step that it belongs to. The reset is step 0.
    pub(super) fn follow(&self, word: &[Symbol], mut tell: impl FnMut(usize, Event)) {
        if let Some(world) = self.target.world() {
            let mut state = world.start();
            self.questions.verdict(world, &state).into_iter().for_each(|event| tell(0, event));
            for (step, &action) in (1..).zip(word) {
                let (events, next) = self.questions.step(world, &state, action);
                events.into_iter().for_each(|event| tell(step, event));
                state = next;
            }
        } else if let Ok(truth) = self.truth() {
            let verdict = |state| Event::Test { question: 0, passed: truth.is_accepting(state) };
            let mut state = StateId::START;
            tell(0, verdict(state));
            for (step, &action) in (1..).zip(word) {
                state = truth.next(state, action);
                [Event::Action(action), verdict(state)].into_iter().for_each(|event| tell(step, event));
            }
        }
    }

    /// Tells puzzles apart by what the student can see, so it may be shown.
    pub(super) fn outward_id(&self) -> String {
        let mut print = Fingerprint::default();
        self.actions().names().for_each(|name| print.add_text(name));
        if let Some(world) = self.map() {
            print.add_number(world.width() as u64);
            let hidden: Vec<char> = world.scene().things().filter(|(_, it)| it.hidden).map(|(it, _)| it).collect();
            let seen = |letter: char| if hidden.contains(&letter) { '.' } else { letter };
            world.cells().for_each(|cell| print.add_number(seen(world.letter(cell)).into()));
        }
        format!("{:016x}", print.finish())
    }

    /// Also tells apart those that differ only in their secrets.
    pub(super) fn secret_id(&self) -> String {
        let mut print = Fingerprint::default();
        match self.target.source() {
            Some(source) => source.text.trim().lines().for_each(|line| print.add_text(line)),
            None => print.add_text(&self.truth().map(json::write).unwrap_or_default()),
        }
        format!("{:016x}", print.finish())
    }
}

impl Encode for Puzzle {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        self.target.encode(encoder)
    }
}

impl<Context> Decode<Context> for Puzzle {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Self, DecodeError> {
        Self::new(Target::decode(decoder)?).map_err(wire::refusal)
    }
}

bincode::impl_borrow_decode!(Puzzle);
