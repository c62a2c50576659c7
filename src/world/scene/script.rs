//! The small language of conditions and effects. `{:?}` writes each part as a scene file does.
//!
//! `N` is how a part refers to a name, and `C` is its type of condition. Compiling turns both into numbers.

use std::fmt::{Debug, Formatter, Result};

use crate::world::{Direction, Move};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Condition {
    OnGoal,
    Alive,
    Holds(String),
    On(String),
    Rule(String),
    CratesPlaced,
    Compare(Comparison, Amount, Amount),
    /// The selector picks out something.
    Exists(Who),
    /// `It` could not move that way.
    Blocked(Way),
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    /// How many conditions, selectors and effects may stand one inside another.
    pub const MAX_DEPTH: usize = 64;

    pub const ALWAYS: Self = Self::All(Vec::new());

    /// The conditions directly inside this one.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(part) => std::slice::from_ref(part),
            Self::All(parts) | Self::Any(parts) => parts,
            _ => &[],
        }
    }

    /// The conditions at the bottom of this one, in the order written.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Not(_) | Self::All(_) | Self::Any(_) => self.parts().iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    /// The first key, switch, rule, counter or thing that it asks about.
    pub fn first_name(&self) -> Option<&str> {
        match self {
            Self::Holds(name) | Self::On(name) | Self::Rule(name) => Some(name),
            Self::Compare(_, Amount::Counter(name), _) => Some(name),
            Self::Exists(who) | Self::Compare(_, Amount::Count(who), _) => who.names().pop(),
            _ => self.parts().iter().find_map(Self::first_name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Is,
    AtLeast,
    AtMost,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Amount<N = String> {
    Number(i32),
    Counter(N),
    Count(Who<N>),
}

/// A selector: it picks out any number of things, crates and cells, and perhaps the agent.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Who<N = String> {
    /// The thing whose effect this is, or what `Each` has come to, or else the agent.
    It,
    Agent,
    /// By a map letter or a name.
    Named(N),
    Near(Relation, Box<Who<N>>),
    /// At most so many steps from `It`, whatever is in between.
    Within(u32, Box<Who<N>>),
    Carrying(Box<Who<N>>),
    /// Those of the first that share a cell with one of the second.
    At(Box<Who<N>>, Box<Who<N>>),
}

impl Who {
    /// The letters and names in it, in the order written.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::It | Self::Agent => Vec::new(),
            Self::Named(name) => vec![name],
            Self::Near(_, who) | Self::Within(_, who) | Self::Carrying(who) => who.names(),
            Self::At(who, place) => [who.names(), place.names()].concat(),
        }
    }
}

/// Some cells, as seen from `It`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Here,
    Ahead,
    Beside,
    /// Straight ahead, as far as the first that cannot be seen through.
    Sees,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Way<N = String> {
    Fixed(Direction),
    /// By the heading of whatever moves.
    Forward,
    Back,
    /// By the heading of `It`.
    Along,
    /// The way that the agent went or tried to go in this action.
    Onward,
    Towards(Who<N>),
    AwayFrom(Who<N>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
pub enum Turn {
    Right = 1,
    Back = 2,
    Left = 3,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Effect<N = String, C = Condition> {
    /// The agent does this.
    Act(Move),
    Change(Change, N, Amount<N>),
    If(C, Vec<Self>, Vec<Self>),
    Each(Who<N>, Vec<Self>),
    Move(Who<N>, Way<N>),
    /// Moves until it is blocked.
    Slide(Who<N>, Way<N>),
    Turn(Who<N>, Turn),
    Face(Who<N>, Way<N>),
    /// The next step of a round. `None` waits.
    Patrol(Vec<Option<Direction>>),
    Teleport(Who<N>, Who<N>),
    Become(Who<N>, N),
    Remove(Who<N>),
    Create(N, Who<N>),
    Restore(N),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Set,
    Add,
    Sub,
}

impl Effect {
    /// The letters of a patrol, in the order of [`Direction::ALL`].
    pub(super) const STEPS: [char; 4] = ['U', 'R', 'D', 'L'];
    pub const MAX_PATROL: usize = 4096;

    /// `effects`, and all those inside them, in the order written.
    pub fn flatten(effects: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for effect in effects {
            all.push(effect);
            match effect {
                Self::If(_, then, otherwise) => {
                    all.extend([then, otherwise].into_iter().flat_map(|it| Self::flatten(it)))
                }
                Self::Each(_, body) => all.extend(Self::flatten(body)),
                _ => {}
            }
        }
        all
    }
}

impl Debug for Condition {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::OnGoal => write!(out, "OnGoal"),
            Self::Alive => write!(out, "Alive"),
            Self::Holds(key) => write!(out, "Holds({key:?})"),
            Self::On(switch) => write!(out, "On({switch:?})"),
            Self::Rule(name) => write!(out, "Rule({name:?})"),
            Self::CratesPlaced => write!(out, "CratesPlaced"),
            Self::Compare(comparison, left, right) => write!(out, "{comparison:?}({left:?}, {right:?})"),
            Self::Exists(who @ (Who::It | Who::Agent | Who::Named(_))) => write!(out, "Exists({who:?})"),
            Self::Exists(who) => write!(out, "{who:?}"),
            Self::Blocked(way) => write!(out, "Blocked({way:?})"),
            Self::Not(part) => write!(out, "Not({part:?})"),
            Self::All(parts) => write!(out, "All({parts:?})"),
            Self::Any(parts) => write!(out, "Any({parts:?})"),
        }
    }
}

impl<N: Debug> Debug for Amount<N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Counter(name) => write!(out, "{name:?}"),
            Self::Count(who) => write!(out, "Count({who:?})"),
        }
    }
}

impl<N: Debug> Debug for Who<N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::It => write!(out, "It"),
            Self::Agent => write!(out, "Agent"),
            Self::Named(name) => write!(out, "{name:?}"),
            Self::Near(relation, who) => write!(out, "{relation:?}({who:?})"),
            Self::Within(steps, who) => write!(out, "Within({steps}, {who:?})"),
            Self::Carrying(who) => write!(out, "Carrying({who:?})"),
            Self::At(who, place) => write!(out, "At({who:?}, {place:?})"),
        }
    }
}

impl<N: Debug> Debug for Way<N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Fixed(direction) => write!(out, "{direction:?}"),
            Self::Forward => write!(out, "Forward"),
            Self::Back => write!(out, "Back"),
            Self::Along => write!(out, "Along"),
            Self::Onward => write!(out, "Onward"),
            Self::Towards(who) => write!(out, "Towards({who:?})"),
            Self::AwayFrom(who) => write!(out, "AwayFrom({who:?})"),
        }
    }
}

impl<N: Debug, C: Debug> Debug for Effect<N, C> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Act(movement) => write!(out, "{movement:?}"),
            Self::Change(change, counter, amount) => write!(out, "{change:?}({counter:?}, {amount:?})"),
            Self::If(test, then, otherwise) if otherwise.is_empty() => write!(out, "If({test:?}, {:?})", Listed(then)),
            Self::If(test, then, otherwise) => write!(out, "If({test:?}, {:?}, {:?})", Listed(then), Listed(otherwise)),
            Self::Each(who, body) => write!(out, "Each({who:?}, {:?})", Listed(body)),
            Self::Move(who, way) => write!(out, "Move({who:?}, {way:?})"),
            Self::Slide(who, way) => write!(out, "Slide({who:?}, {way:?})"),
            Self::Turn(who, turn) => write!(out, "Turn({who:?}, {turn:?})"),
            Self::Face(who, way) => write!(out, "Face({who:?}, {way:?})"),
            Self::Patrol(steps) => {
                let letters = steps.iter().map(|step| step.map_or('.', |way| Effect::STEPS[way as usize]));
                write!(out, "Patrol(\"{}\")", String::from_iter(letters))
            }
            Self::Teleport(who, place) => write!(out, "Teleport({who:?}, {place:?})"),
            Self::Become(who, kind) => write!(out, "Become({who:?}, {kind:?})"),
            Self::Remove(who) => write!(out, "Remove({who:?})"),
            Self::Create(kind, place) => write!(out, "Create({kind:?}, {place:?})"),
            Self::Restore(name) => write!(out, "Restore({name:?})"),
            Self::End => write!(out, "End"),
        }
    }
}

/// A list that is written without its brackets when it has one item.
#[derive(PartialEq)]
pub(super) struct Listed<'a, T>(pub &'a [T]);

impl<T: Debug> Debug for Listed<'_, T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self.0 {
            [only] => write!(out, "{only:?}"),
            items => write!(out, "{items:?}"),
        }
    }
}
