//! An automaton, laid out to suit it and the user.

use std::sync::Arc;

use super::places::Places;
use super::{Choices, Facts, LayoutChoice, Subject};
use crate::automaton::{Dfa, StateId};
use crate::diagram::{Anchors, Diagram, Layout, Marks, Options, Point};
use crate::run::target::anchors;
use crate::world::World;

/// With no map to follow, a graph of more states than this is a tangle, and the focus view serves better.
const LARGEST_GRAPH: usize = 80;
/// The same for a machine, in transitions, since their labels are long.
const LARGEST_MACHINE: usize = 160;

/// A map takes about a kilobyte for each state, and with more than this it is one blot.
const LARGEST_MAP: usize = 300_000;

/// More sheets than this are too small to read side by side, so one is shown at a time.
const MOST_SHEETS: usize = 12;

#[derive(Clone)]
pub struct Wish {
    pub subject: Subject,
    pub choices: Choices,
    pub aspect: f32,
    /// The state to focus on, in the automaton last drawn.
    pub focus: StateId,
}

/// An automaton that has been laid out.
#[derive(Clone)]
pub struct Drawn {
    pub facts: Arc<Facts>,
    pub diagram: Arc<Diagram>,
    wish: Wish,
}

impl Drawn {
    pub fn new(wish: Wish, previous: Option<Self>) -> Self {
        let facts = match &previous {
            Some(previous) if previous.wish.subject.is_same(&wish.subject) => previous.facts.clone(),
            _ => Arc::new(Facts::of(&wish.subject)),
        };
        let (dfa, anchors) = (&facts.dfa, facts.anchors.as_ref());
        let same_symbols = previous.as_ref().filter(|previous| previous.facts.dfa.alphabet() == dfa.alphabet());
        let focus =
            same_symbols.map_or(StateId::START, |old| dfa.walk(StateId::START, &old.facts.tree.word(wish.focus)));
        let suited = suited_options(&wish.subject, &facts);
        // Errors can be on any sheet.
        let is_close_up = facts.sheets > MOST_SHEETS
            && match wish.choices.layout {
                None => suited.layout == Layout::Map && facts.errors.is_none(),
                Some(choice) => choice == LayoutChoice::Focus,
            };
        let options = Options {
            layout: match wish.choices.layout {
                _ if is_close_up => {
                    Layout::Sheet(facts.gathered.as_ref().map_or(focus, |places| places.place_of(focus)))
                }
                Some(LayoutChoice::Map) => Layout::Map,
                Some(LayoutChoice::Graph) => Layout::Graph,
                None if facts.machine.is_some() && dfa.len() * dfa.alphabet().len() > LARGEST_MACHINE => {
                    Layout::Focus(focus)
                }
                None if dfa.len() <= if suited.layout == Layout::Map { LARGEST_MAP } else { LARGEST_GRAPH } => {
                    suited.layout
                }
                Some(LayoutChoice::Focus) | None => Layout::Focus(focus),
            },
            self_loops: wish.choices.self_loops.unwrap_or(suited.self_loops),
            dead_state: wish.choices.dead_state.unwrap_or(suited.dead_state),
            aspect: wish.aspect,
        };
        let revived = revived(&facts);
        let (dfa, anchors) = match (&revived, &facts.gathered) {
            (Some((dfa, anchors)), _) => (dfa, anchors.as_ref()),
            (_, Some(places)) if options.layout.has_sheets() => (&places.dfa, Some(&places.anchors)),
            _ => (&**dfa, anchors),
        };
        let before = previous.as_ref().map(|previous| &*previous.diagram);
        let diagram = match &facts.machine {
            Some(machine) => Diagram::of_machine(machine, options, before),
            None => Diagram::new(dfa, anchors, options, before),
        };
        Self { diagram: Arc::new(diagram), facts, wish }
    }

    /// Present if each circle is a place, and stands for all the states there.
    fn places(&self) -> Option<&Places> {
        self.facts.gathered.as_ref().filter(|_| self.diagram.options().layout.has_sheets())
    }

    /// Moves `marks` from the automaton's states to the circles that stand for them.
    pub fn gather(&self, marks: &mut Marks) {
        self.places().inspect(|places| places.gather(&self.facts.dfa, marks));
    }

    /// The first state that a circle stands for. A diagram can have a dead state that the automaton lacks.
    pub fn state_of(&self, circle: StateId) -> Option<StateId> {
        let first = self.places().map_or(Some(circle), |places| places.firsts.get(circle.index()).copied());
        first.filter(|state| state.index() < self.facts.dfa.len())
    }

    pub fn shows_places(&self) -> bool {
        self.places().is_some()
    }

    pub fn world(&self) -> Option<&World> {
        self.wish.subject.world.as_deref()
    }

    pub fn is_beside_rules(&self) -> bool {
        self.wish.subject.is_beside_rules
    }

    pub fn circle_of(&self, state: StateId) -> StateId {
        self.places().map_or(state, |places| places.place_of(state))
    }

    /// `None` if the state is not shown.
    pub fn place(&self, state: StateId) -> Option<Point> {
        self.diagram.place(self.circle_of(state))
    }

    /// What the picture calls a state.
    pub fn name(&self, state: StateId) -> String {
        self.diagram.name(self.circle_of(state), &self.facts.tentative)
    }

    /// Whether the automaton has a dead state that the picture leaves out.
    pub fn hides_dead_state(&self) -> bool {
        let is_own = |dead: StateId| dead != StateId::START && dead.index() < self.facts.dfa.len();
        !self.diagram.options().dead_state && self.diagram.dead_state().is_some_and(is_own)
    }

    /// The state that the picture is laid out round, if it is.
    pub fn focus(&self) -> Option<StateId> {
        match self.diagram.options().layout {
            Layout::Focus(state) => Some(state),
            Layout::Sheet(circle) => self.state_of(circle),
            Layout::Map | Layout::Graph => None,
        }
    }

    pub fn grants(&self, wish: &Wish) -> bool {
        let is_off_focus = match self.diagram.options().layout {
            Layout::Focus(state) => state != wish.focus,
            Layout::Sheet(circle) => self.has_left_sheet(circle, wish.focus),
            Layout::Map | Layout::Graph => false,
        };
        let is_reshaped = (wish.aspect / self.wish.aspect).ln().abs() > 0.15;
        self.wish.subject.is_same(&wish.subject) && self.wish.choices == wish.choices && !is_off_focus && !is_reshaped
    }

    /// Whether `state` is on another sheet than `circle`. A walk that ends leaves its last sheet in view.
    fn has_left_sheet(&self, circle: StateId, state: StateId) -> bool {
        let is_anchored = |anchors: &Anchors| anchors.states.get(state.index()).is_some_and(Option::is_some);
        let is_dead = self.diagram.dead_state() == Some(self.circle_of(state));
        let is_here = self.diagram.node(self.circle_of(state)).is_some_and(|node| node.sheet == Some(0));
        self.circle_of(state) != circle && !is_here && !is_dead && self.facts.anchors.as_ref().is_some_and(is_anchored)
    }
}

/// The newest state of a map has only untried loops, so a diagram would take it for the dead state.
/// This leads such states to one that is really dead, which is added at the end if there is none.
fn revived(facts: &Facts) -> Option<(Dfa, Option<Anchors>)> {
    let dfa = &facts.dfa;
    let is_tentative = |state: &StateId| facts.tentative.binary_search(state).is_ok();
    dfa.dead_state().filter(is_tentative)?;
    let is_dead = |state: &StateId| !is_tentative(state) && dfa.row(*state).iter().all(|next| next == state);
    let dead = dfa.states().find(is_dead).unwrap_or(StateId::new(dfa.len()));
    let states = (0..dfa.len().max(dead.index() + 1)).map(StateId::new);
    let next = |state, symbol| if state == dead || is_tentative(&state) { dead } else { dfa.next(state, symbol) };
    let table = states.clone().flat_map(|state| dfa.alphabet().symbols().map(move |symbol| next(state, symbol)));
    let mut anchors = facts.anchors.clone();
    anchors.iter_mut().for_each(|anchors| anchors.states.resize(states.len(), None));
    Some((Dfa::new(dfa.alphabet().clone(), table.collect(), vec![false; states.len()]), anchors))
}

fn suited_options(subject: &Subject, facts: &Facts) -> Options {
    let is_on_map = match (&subject.world, &subject.destiny) {
        _ if facts.machine.is_some() => false,
        (Some(_), _) if subject.is_beside_rules => true,
        (Some(_), Some(destiny)) if destiny.len() > LARGEST_GRAPH => true,
        (Some(world), Some(destiny)) => {
            Options::suited_to(destiny, Some(&anchors(destiny, world))).layout == Layout::Map
        }
        _ => Options::suited_to(&facts.dfa, facts.anchors.as_ref()).layout == Layout::Map,
    };
    let as_graph = Options::suited_to(&facts.dfa, None);
    let suited = if is_on_map {
        Options { layout: Layout::Map, self_loops: false, dead_state: false, ..as_graph }
    } else {
        as_graph
    };
    Options { dead_state: suited.dead_state && facts.tentative.is_empty(), ..suited }
}
