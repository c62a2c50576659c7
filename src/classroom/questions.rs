//! What a world keeps secret, and the moments at which a step shows it.

use crate::automaton::{Alphabet, Symbol};
use crate::world::scene::{Amount, Thing, Trigger};
use crate::world::{Cell, Condition, State, Tile, World};

/// One thing to find out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// When the gate or the blocking thing on this cell lets the walker in, and every other with its condition.
    Gate(Cell),
    /// When the episode ends.
    Ending,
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
    /// It comes after a gate that it tries, and before a mark that it enters, as for a scene's rules.
    Action(Symbol),
    Mark(Symbol),
    /// The secret was put to the test: a gate let the walker in or did not, or a walk counted or did not.
    Test {
        question: usize,
        passed: bool,
    },
}

pub(super) struct Questions {
    /// In the order in which a step meets them. There is at least one.
    pub all: Vec<Question>,
    pub marks: Option<Alphabet>,
}

impl Questions {
    pub fn of(world: Option<&World>) -> Self {
        let all = world.map(secrets_of).unwrap_or_default();
        match world.filter(|_| !all.is_empty()) {
            Some(world) => Self { all, marks: marks_of(world) },
            None => Self { all: vec![Question::Language], marks: None },
        }
    }

    /// The events of one step, and the state after it.
    pub fn step(&self, world: &World, state: &State, action: Symbol) -> (Vec<Event>, State) {
        let (next, motion) = world.trace(state, action);
        let entered = |&cell: &Cell| [self.gate_test(world, state, cell, true), self.mark(world, state, cell)];
        let mut events: Vec<Event> = motion.path.iter().flat_map(entered).flatten().collect();

        let last = motion.path.last().copied().unwrap_or(state.cell());
        let was_stopped = motion.bumped || *world.tile(last) == Tile::Ice;
        let way = motion.direction.filter(|&way| was_stopped && !world.has_thin_wall(last, way));
        let barrier = way.and_then(|way| world.neighbour(last, way));
        let shut = barrier.filter(|&cell| Barrier::at(world, state, cell).is_some_and(|it| it.is_shut(world, state)));
        events.extend(shut.and_then(|cell| self.gate_test(world, state, cell, false)));

        let first_mark = events.iter().position(|event| matches!(event, Event::Mark(_)));
        events.insert(first_mark.unwrap_or(events.len()), Event::Action(action));
        events.extend(self.ending_test(world, &next).filter(|_| !state.is_over()));
        events.extend(self.verdict(world, &next));
        (events, next)
    }

    /// A thing is a mark only while it is there.
    fn mark(&self, world: &World, state: &State, cell: Cell) -> Option<Event> {
        let letter = world.letter(cell);
        let mark = self.marks.as_ref()?.symbol(letter.encode_utf8(&mut [0; 4]))?;
        let is_there =
            *world.tile(cell) == Tile::Mark || world.things_at(state, cell).iter().any(|thing| thing.letter == letter);
        is_there.then_some(Event::Mark(mark))
    }

    fn gate_test(&self, world: &World, state: &State, cell: Cell, passed: bool) -> Option<Event> {
        let barrier = Barrier::at(world, state, cell)?;
        let is_asked = |question: &Question| matches!(question, &Question::Gate(first) if Barrier::at(world, &world.start(), first) == Some(barrier));
        let question = self.all.iter().position(is_asked)?;
        as_seen(world, state, barrier.condition).is_none().then_some(Event::Test { question, passed })
    }

    /// An episode that something else has ended shows nothing.
    fn ending_test(&self, world: &World, state: &State) -> Option<Event> {
        let question = self.all.iter().position(|question| *question == Question::Ending)?;
        let condition = world.scene().ends_when.as_ref().filter(|it| as_seen(world, state, it).is_none())?;
        let passed = state.is_over();
        (passed == world.satisfies(state, condition)).then_some(Event::Test { question, passed })
    }

    pub fn verdict(&self, world: &World, state: &State) -> Option<Event> {
        let question = self.all.len() - 1;
        let is_tested = match self.all[question] {
            Question::Gate(_) | Question::Ending => false,
            Question::Language => true,
            Question::Goal | Question::Accepted => {
                !state.is_over() && as_seen(world, state, &world.scene().accept).is_none()
            }
        };
        is_tested.then(|| Event::Test { question, passed: world.accepts(state) })
    }
}

/// A gate, or a thing that stays put and blocks like one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Barrier<'a> {
    condition: &'a Condition,
    opens_if: bool,
}

impl<'a> Barrier<'a> {
    fn at(world: &'a World, state: &State, cell: Cell) -> Option<Self> {
        if let Tile::Gate(condition) = world.tile(cell) {
            return Some(Self { condition, opens_if: true });
        }
        // A thing's selectors look out from the thing, and `World::satisfies` from the agent.
        let selects = |leaf: &Condition| {
            matches!(
                leaf,
                Condition::Exists(_)
                    | Condition::Compare(_, Amount::Count(_), _)
                    | Condition::Compare(_, _, Amount::Count(_))
            )
        };
        let things = world.things_at(state, cell).into_iter().filter(|thing| thing.is_fixed && !thing.is_hidden);
        let mut conditions = things.filter_map(|thing| world.scene().tile_of(thing.letter)?.thing()?.blocks.as_ref());
        let condition = conditions.find(|condition| !condition.leaves().into_iter().any(selects))?;
        Some(Self { condition, opens_if: false })
    }

    fn is_shut(self, world: &World, state: &State) -> bool {
        world.satisfies(state, self.condition) != self.opens_if
    }
}

fn secrets_of(world: &World) -> Vec<Question> {
    let (start, mut seen) = (world.start(), rustc_hash::FxHashSet::default());
    let is_new_secret = |&cell: &Cell| {
        Barrier::at(world, &start, cell).is_some_and(|it| seen.insert(it) && world.is_hidden(it.condition))
    };
    let mut questions: Vec<Question> = world.cells().filter(is_new_secret).map(Question::Gate).collect();
    let (ends_when, accept) = (&world.scene().ends_when, &world.scene().accept);
    questions.extend(ends_when.as_ref().filter(|it| world.is_hidden(it)).map(|_| Question::Ending));
    if world.is_hidden(accept) {
        questions.push(if accept.leaves().contains(&&Condition::OnGoal) { Question::Goal } else { Question::Accepted });
    }
    questions
}

/// To a student, a button that may set a hidden counter is a mark like any other.
fn marks_of(world: &World) -> Option<Alphabet> {
    let has_hidden_counter = world.scene().counters.values().any(|counter| counter.hidden);
    let is_button = |thing: &Thing| {
        let reacts = |trigger: Trigger| !thing.effects[trigger as usize].is_empty();
        reacts(Trigger::Enter) && !(reacts(Trigger::Tick) || thing.hidden || thing.portable || thing.pushable)
    };
    let is_mark = |&cell: &Cell| {
        let thing = || world.scene().tile_of(world.letter(cell)).and_then(Tile::thing);
        *world.tile(cell) == Tile::Mark || has_hidden_counter && thing().is_some_and(is_button)
    };
    let letters = world.cells().filter(is_mark).map(|cell| world.letter(cell));
    Alphabet::from_letters(letters).ok().filter(|marks| !marks.is_empty())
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
        leaf => (!world.is_hidden(leaf)).then(|| world.satisfies(state, leaf)),
    }
}
