//! The kinds of hidden rule.

use std::fmt::{self, Display};

use serde::Serialize;

use super::site::Site;
use crate::world::Rule::{Actions, Marks};
use crate::world::{Condition, Tile};

/// It displays as its name, such as `gate-opens`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RuleKind {
    /// A gate opens once three marks have been entered one straight after another.
    GateOpens,
    /// Two marks in either order, then a third.
    EitherOrder,
    /// The visits to a mark are a multiple of some number.
    CountModulo,
    /// One mark is needed, and another spoils the walk.
    Taboo,
    /// Two marks in order, and a third that undoes them.
    Reset,
    /// Three kinds of mark in order, each on many cells, beside a kind that does nothing.
    Recipe,
    /// A gate is open once in every few steps.
    Clock,
    /// A gate is open just after some knocks.
    Knock,
    /// A run of actions spoils the walk.
    ForbiddenRun,
    /// One action may be taken only so often.
    MoveBudget,
    /// An order opens a gate, and a parity decides acceptance.
    TwoRules,
    /// Marks in order, for an agent that turns and drives.
    HeadingOrder,
    /// Marks in order, and a key to the goal's door.
    BesideKeys,
    /// Two marks in either order, among ice.
    BesideIce,
    /// A gate shuts for good after two marks in order, and a third is needed.
    GateCloses,
    /// Either of two pairs of marks, each in its order.
    Branches,
    /// A mark is entered exactly so often.
    CountExactly,
    /// Three marks in order, and none of them before its turn.
    NotBefore,
    /// Two marks take turns.
    Alternation,
    /// Enough visits to a mark that is on many cells, then another mark.
    CountAtLeast,
    /// The goal counts only during a part of a cycle of steps.
    Timetable,
    /// A gate is open just after a word of two actions that do not move.
    Password,
    /// A run of actions must occur somewhere.
    RequiredRun,
    /// The goal counts only within so many steps.
    Deadline,
    /// A mark opens a gate, another is taboo, and the count of an action must be odd.
    ThreeRules,
    /// A run of actions spoils the walk of an agent that turns and drives.
    HeadingGait,
    /// The last mark decides, and a switch works the goal's gate.
    BesideSwitch,
    /// Two marks in order, and a crate to place.
    BesideCrate,
    /// Any two of three marks.
    TwoOfThree,
    /// One of two marks, and not the other.
    OneOrOther,
    /// A gate is open while the last two marks are a certain pair, of three kinds.
    LastTwo,
    /// A mark is needed, and the walk must begin with a certain run.
    Opening,
}

impl Display for RuleKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

fn odd(letter: impl Display) -> String {
    format!("[^{letter}]*{letter}[^{letter}]*({letter}[^{letter}]*{letter}[^{letter}]*)*")
}

impl RuleKind {
    /// The half to tune a learner on.
    pub const TUNING: [Self; 16] = [
        Self::GateOpens,
        Self::EitherOrder,
        Self::CountModulo,
        Self::Taboo,
        Self::Reset,
        Self::Recipe,
        Self::Clock,
        Self::Knock,
        Self::ForbiddenRun,
        Self::MoveBudget,
        Self::TwoRules,
        Self::HeadingOrder,
        Self::BesideKeys,
        Self::BesideIce,
        Self::Timetable,
        Self::Password,
    ];
    /// The half to report on. It has a like mix.
    pub const HELD_OUT: [Self; 16] = [
        Self::GateCloses,
        Self::Branches,
        Self::CountExactly,
        Self::NotBefore,
        Self::Alternation,
        Self::CountAtLeast,
        Self::RequiredRun,
        Self::Deadline,
        Self::ThreeRules,
        Self::HeadingGait,
        Self::BesideSwitch,
        Self::BesideCrate,
        Self::TwoOfThree,
        Self::OneOrOther,
        Self::LastTwo,
        Self::Opening,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::TUNING.into_iter().chain(Self::HELD_OUT)
    }

    /// Less where a heading, a crate or a long count multiplies the states.
    pub(super) fn longest_side(self) -> usize {
        match self {
            Self::BesideCrate => 8,
            Self::HeadingOrder | Self::HeadingGait | Self::Deadline => 16,
            _ => 24,
        }
    }

    pub(super) fn furnish(self, site: &mut Site) -> Option<()> {
        match self {
            Self::GateOpens => {
                let way_in = site.vault()?;
                let [a, b, c] = site.marks(1..=1)?;
                site.gate(way_in, Marks(format!(".*{a}{b}{c}.*")));
            }
            Self::EitherOrder => {
                site.goal()?;
                let [a, b, c] = site.marks(1..=2)?;
                site.demand(Marks(format!(".*({a}.*{b}|{b}.*{a}).*{c}.*")));
            }
            Self::CountModulo => {
                site.goal()?;
                let ([a], period) = (site.marks(1..=3)?, site.number(2..=5));
                site.demand(Marks(format!("({a}{{{period}}})*")));
            }
            Self::Taboo => {
                site.goal()?;
                let ([a], [x]) = (site.marks(1..=1)?, site.marks(2..=5)?);
                site.demand(Marks(format!("[^{x}]*{a}[^{x}]*")));
            }
            Self::Reset => {
                site.goal()?;
                let ([a, b], [x]) = (site.marks(1..=1)?, site.marks(1..=3)?);
                site.demand(Marks(format!(".*{a}[^{x}]*{b}[^{x}]*")));
            }
            Self::Recipe => {
                let [a, b, c, _] = site.marks(2..=5)?;
                site.demand(Marks(format!(".*{a}.*{b}.*{c}.*")));
                site.end_on_accept();
            }
            Self::Clock => {
                let (way_in, period) = (site.vault()?, site.number(3..=7));
                site.gate(way_in, Actions(format!("(.{{{period}}})*")));
            }
            Self::Knock => {
                let (way_in, knocks) = (site.vault()?, site.number(2..=3));
                site.add_wait('k');
                site.gate(way_in, Actions(format!(".*k{{{knocks}}}")));
            }
            Self::ForbiddenRun => {
                site.goal()?;
                let run = site.run_of(2..=4);
                site.forbid(Actions(format!(".*{run}.*")));
            }
            Self::MoveBudget => {
                site.goal()?;
                let (action, most) = (site.run_of(1..=1), site.number(2..=6));
                site.demand(Actions(format!("[^{action}]*({action}[^{action}]*){{0,{most}}}")));
            }
            Self::TwoRules => {
                let way_in = site.vault()?;
                let [a, b, p] = site.marks(1..=1)?;
                site.gate(way_in, Marks(format!(".*{a}.*{b}.*")));
                site.demand(Marks(odd(p)));
            }
            Self::HeadingOrder => {
                site.steer();
                site.goal()?;
                let [a, b] = site.marks(1..=2)?;
                site.demand(Marks(format!(".*{a}.*{b}.*")));
            }
            Self::BesideKeys => {
                let way_in = site.vault()?;
                site.lock(way_in, Tile::Door("brass".to_owned()));
                site.add('k', Tile::Key("brass".to_owned()))?;
                let [a, b, c] = site.marks(1..=1)?;
                site.demand(Marks(format!(".*{a}.*{b}.*{c}.*")));
            }
            Self::BesideIce => {
                site.goal()?;
                let [a, b] = site.marks(1..=2)?;
                site.scatter_ice()?;
                site.demand(Marks(format!(".*({a}.*{b}|{b}.*{a}).*")));
            }
            Self::GateCloses => {
                let way_in = site.vault()?;
                let [a, b, c] = site.marks(1..=2)?;
                let alarm = site.rule(Marks(format!(".*{a}.*{b}.*")));
                site.lock(way_in, Tile::Gate(Condition::Not(Box::new(alarm))));
                site.demand(Marks(format!(".*{c}.*")));
            }
            Self::Branches => {
                site.goal()?;
                let [a, b, c, d] = site.marks(1..=1)?;
                site.demand(Marks(format!(".*({a}.*{b}|{c}.*{d}).*")));
            }
            Self::CountExactly => {
                site.goal()?;
                let ([a], times) = (site.marks(1..=3)?, site.number(2..=4));
                site.demand(Marks(format!("{a}{{{times}}}")));
            }
            Self::NotBefore => {
                site.goal()?;
                let [a, b, c] = site.marks(1..=2)?;
                site.demand(Marks(format!("{a}+{b}[{a}{b}]*{c}.*")));
            }
            Self::Alternation => {
                site.goal()?;
                let [a, b] = site.marks(1..=2)?;
                site.demand(Marks(format!("({a}{b})+")));
            }
            Self::CountAtLeast => {
                let ([a], [b], times) = (site.marks(4..=8)?, site.marks(1..=3)?, site.number(2..=5));
                site.demand(Marks(format!("(.*{a}){{{times}}}.*{b}.*")));
                site.end_on_accept();
            }
            Self::Timetable => {
                site.goal()?;
                let period = site.number(4..=8);
                let first = site.number(1..=period - 2);
                site.add_wait('w');
                site.demand(Actions(format!("(.{{{period}}})*.{{{first},{}}}", first + 1)));
            }
            Self::Password => {
                let way_in = site.vault()?;
                site.add_wait('j');
                site.add_wait('k');
                let word = ["jk", "jkj", "kkj", "kjj"][site.number(0..=3)];
                site.gate(way_in, Actions(format!(".*{word}")));
            }
            Self::RequiredRun => {
                site.goal()?;
                let run = site.run_of(3..=4);
                site.demand(Actions(format!(".*{run}.*")));
            }
            Self::Deadline => {
                let most = site.goal()? + site.number(2..=8);
                site.demand(Actions(format!(".{{0,{most}}}")));
            }
            Self::ThreeRules => {
                let way_in = site.vault()?;
                let ([a, x], action) = (site.marks(1..=2)?, site.run_of(1..=1));
                site.gate(way_in, Marks(format!(".*{a}.*")));
                site.forbid(Marks(format!(".*{x}.*")));
                site.demand(Actions(odd(action)));
            }
            Self::HeadingGait => {
                site.steer();
                site.goal()?;
                let run = site.run_of(2..=3);
                site.forbid(Actions(format!(".*{run}.*")));
            }
            Self::BesideSwitch => {
                let way_in = site.vault()?;
                site.lock(way_in, Tile::Gate(Condition::On("lamp".to_owned())));
                site.add('s', Tile::Switch("lamp".to_owned()))?;
                let [a, _] = site.marks(1..=3)?;
                site.demand(Marks(format!(".*{a}")));
            }
            Self::BesideCrate => {
                site.place('$')?;
                site.place('+')?;
                site.require(Condition::CratesPlaced);
                let [a, b] = site.marks(1..=1)?;
                site.demand(Marks(format!(".*{a}.*{b}.*")));
            }
            Self::TwoOfThree => {
                site.goal()?;
                let [a, b, c] = site.marks(1..=2)?;
                site.demand(Marks(format!(".*({a}.*[{b}{c}]|{b}.*[{a}{c}]|{c}.*[{a}{b}]).*")));
            }
            Self::OneOrOther => {
                site.goal()?;
                let [a, b] = site.marks(1..=3)?;
                site.demand(Marks(format!("{a}+|{b}+")));
            }
            Self::LastTwo => {
                let way_in = site.vault()?;
                let [a, b, _] = site.marks(1..=2)?;
                site.gate(way_in, Marks(format!(".*{a}{b}")));
            }
            Self::Opening => {
                site.goal()?;
                let ([a], run) = (site.marks(1..=2)?, site.run_of(2..=2));
                site.demand(Marks(format!(".*{a}.*")));
                site.demand(Actions(format!("{run}.*")));
            }
        }
        Some(())
    }
}
