//! A target as a puzzle: what the student is asked, and the moments at which a walk answers.

use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use super::guess::Over;
use super::judge::TestGraph;
use super::ladder;
use crate::automaton::{Alphabet, Dfa, StateId, Symbol, TooManyStates, Word};
use crate::formats::{Fingerprint, json};
use crate::run::target::{NoTruth, Target};
use crate::world::{Cell, Condition, State, Tile, World};

/// One thing to find out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// When the gate on this cell opens, and every other with its condition.
    Gate(Cell),
    /// When a walk that ends on the goal is accepted.
    Goal,
    /// Which walks are accepted, apart from what can be seen to decide that.
    Accepted,
    /// Which words are accepted, where the map explains nothing or everything.
    Language,
}

/// What a step tells the student.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Event {
    Mark(Symbol),
    /// The secret was put to the test: a gate let the walker in or did not, or a walk counted or did not.
    Test {
        question: usize,
        passed: bool,
    },
}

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
    questions: Vec<Question>,
    marks: Option<Alphabet>,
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
        let mut questions = target.world().map(|world| secrets_of(world)).unwrap_or_default();
        let marks = target.world().filter(|_| !questions.is_empty()).and_then(|world| marks_of(world));
        if questions.is_empty() {
            questions.push(Question::Language);
        }
        let rung = target.source().and_then(ladder::rung_of);
        Ok(Self { target, rung, questions, marks, tests: OnceLock::new() })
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
        self.target.world().filter(|world| world.width() * world.height() > 1)
    }

    /// There is at least one.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    pub fn actions(&self) -> &Alphabet {
        self.target.alphabet()
    }

    /// The letters on the map's marks, if it has any and hides something.
    pub fn marks(&self) -> Option<&Alphabet> {
        self.marks.as_ref()
    }

    pub fn alphabet(&self, over: Over) -> &Alphabet {
        self.marks().filter(|_| over == Over::Marks).unwrap_or(self.actions())
    }

    pub fn accepts(&self, word: &[Symbol]) -> bool {
        match self.target.world() {
            Some(world) => world.accepts(&world.walk(word)),
            None => self.truth().is_ok_and(|truth| truth.accepts(word)),
        }
    }

    /// The marks that a walk steps on, or the walk itself.
    pub fn history(&self, word: &[Symbol], over: Over) -> Word {
        if over == Over::Actions || self.marks.is_none() {
            return word.to_vec();
        }
        let mut marks = Word::new();
        self.follow(word, |_, event| marks.extend(if let Event::Mark(mark) = event { Some(mark) } else { None }));
        marks
    }

    pub(super) fn truth(&self) -> Result<&Dfa, PuzzleError> {
        self.target.truth().map(Arc::as_ref).map_err(|error| PuzzleError::from(&error))
    }

    pub(super) fn tests(&self, world: &World) -> Result<&TestGraph, PuzzleError> {
        let graph = self.tests.get_or_init(|| TestGraph::new(self, world));
        graph.as_ref().map_err(|error| PuzzleError::TooLarge(error.limit))
    }

    /// Tells each event of a walk, and the number of the step that it belongs to. The reset is step 0.
    pub(super) fn follow(&self, word: &[Symbol], mut tell: impl FnMut(usize, Event)) {
        if let Some(world) = self.target.world() {
            let mut state = world.start();
            self.verdict(world, &state).into_iter().for_each(|event| tell(0, event));
            for (step, &action) in (1..).zip(word) {
                state = self.step(world, &state, action, |event| tell(step, event));
            }
        } else if let Ok(truth) = self.truth() {
            let mut state = StateId::START;
            for step in 0..=word.len() {
                tell(step, Event::Test { question: 0, passed: truth.is_accepting(state) });
                state = word.get(step).map_or(state, |&action| truth.next(state, action));
            }
        }
    }

    pub(super) fn step(&self, world: &World, state: &State, action: Symbol, mut tell: impl FnMut(Event)) -> State {
        let (next, motion) = world.trace(state, action);
        for &cell in &motion.path {
            self.mark(world, cell).or_else(|| self.gate_test(world, state, cell, true)).into_iter().for_each(&mut tell);
        }
        let last = motion.path.last().copied().unwrap_or(state.cell());
        let was_stopped = motion.bumped || *world.tile(last) == Tile::Ice;
        let way = motion.direction.filter(|&way| was_stopped && !world.has_thin_wall(last, way));
        let barrier = way.and_then(|way| world.neighbour(last, way)).filter(|&cell| !world.is_open(state, cell));
        let refusal = barrier.and_then(|cell| self.gate_test(world, state, cell, false));
        refusal.into_iter().chain(self.verdict(world, &next)).for_each(tell);
        next
    }

    fn mark(&self, world: &World, cell: Cell) -> Option<Event> {
        let marks = self.marks().filter(|_| *world.tile(cell) == Tile::Mark)?;
        marks.symbol(world.letter(cell).encode_utf8(&mut [0; 4])).map(Event::Mark)
    }

    fn gate_test(&self, world: &World, state: &State, cell: Cell, passed: bool) -> Option<Event> {
        let tile @ Tile::Gate(condition) = world.tile(cell) else { return None };
        let is_asked = |question: &Question| matches!(question, Question::Gate(first) if world.tile(*first) == tile);
        let question = self.questions.iter().position(is_asked)?;
        as_seen(world, state, condition).is_none().then_some(Event::Test { question, passed })
    }

    fn verdict(&self, world: &World, state: &State) -> Option<Event> {
        let question = self.questions.len() - 1;
        let is_tested = match self.questions[question] {
            Question::Gate(_) => false,
            Question::Language => true,
            Question::Goal | Question::Accepted => {
                !state.is_over() && as_seen(world, state, &world.scene().accept).is_none()
            }
        };
        is_tested.then(|| Event::Test { question, passed: world.accepts(state) })
    }

    /// Tells puzzles apart by what the student can see, so it may be shown.
    pub(super) fn outward_id(&self) -> String {
        let mut print = Fingerprint::default();
        self.actions().names().for_each(|name| print.add_text(name));
        if let Some(world) = self.map() {
            print.add_number(world.width() as u64);
            world.cells().for_each(|cell| print.add_number(world.letter(cell).into()));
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

/// The gates come first, since a walk meets them before its verdict.
fn secrets_of(world: &World) -> Vec<Question> {
    let is_secret = |condition: &Condition| condition.leaves().into_iter().any(is_hidden);
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new_secret =
        |&cell: &Cell| matches!(world.tile(cell), Tile::Gate(lock) if seen.insert(lock) && is_secret(lock));
    let mut questions: Vec<Question> = world.cells().filter(is_new_secret).map(Question::Gate).collect();
    let accept = &world.scene().accept;
    if is_secret(accept) {
        questions.push(if accept.leaves().contains(&&Condition::OnGoal) { Question::Goal } else { Question::Accepted });
    }
    questions
}

fn marks_of(world: &World) -> Option<Alphabet> {
    let letters = world.cells().filter(|&cell| *world.tile(cell) == Tile::Mark).map(|cell| world.letter(cell));
    Alphabet::from_letters(letters).ok().filter(|marks| !marks.is_empty())
}

fn is_hidden(leaf: &Condition) -> bool {
    matches!(leaf, Condition::Rule(_))
}

/// The value of `condition`, if what can be seen settles it.
fn as_seen(world: &World, state: &State, condition: &Condition) -> Option<bool> {
    let unless = |decisive: bool| {
        let values: Vec<_> = condition.parts().iter().map(|part| as_seen(world, state, part)).collect();
        if values.contains(&Some(decisive)) { Some(decisive) } else { (!values.contains(&None)).then_some(!decisive) }
    };
    match condition {
        Condition::Not(part) => as_seen(world, state, part).map(|value| !value),
        Condition::All(_) => unless(false),
        Condition::Any(_) => unless(true),
        leaf => (!is_hidden(leaf)).then(|| world.satisfies(state, leaf)),
    }
}
