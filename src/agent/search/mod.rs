//! Ways to find a counterexample, and the share of the steps that each gets on each kind of target.

mod cover;
mod dash;
mod discover;
mod events;
mod gates;
mod knock;
mod last_words;
mod moves;
mod nearby;
mod race;
mod repeats;
mod roam;
mod runs;
mod simple;
mod sweep;
mod tour;
mod wander;

pub(super) use cover::cover_the_rest;
pub(super) use discover::Discover;
pub(super) use wander::Uniform;

use super::Episode;
use crate::learn::Stop;
use tour::{Style, Tour};

/// One way to look for a word that the hypothesis gets wrong.
pub trait Search {
    /// Its share of the steps as things stand, or 0 to be left out. The built-in searches' add up to between 20 and 120.
    fn share(&self, _episode: &Episode) -> f64 {
        1.0
    }

    /// Walks one episode from its start.
    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop>;
}

/// What kind of target it seems to be, from the hypothesis alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Regime {
    /// Outputs change so often that an error shows within a few steps.
    Dense,
    /// There are no views.
    Blind,
    /// There are views, and they are not places.
    Protocol,
    /// A map on which no word has been accepted yet.
    Seeking,
    /// A map times a rule.
    Factored,
    /// A map whose states are learned one by one.
    Whole,
}

impl Regime {
    pub fn of(episode: &Episode) -> Self {
        match episode.has_map() {
            _ if episode.is_dense() => Self::Dense,
            false if episode.survey().views() <= 1 => Self::Blind,
            false => Self::Protocol,
            true if !episode.survey().has_two_verdicts() => Self::Seeking,
            true if episode.is_factored() => Self::Factored,
            true => Self::Whole,
        }
    }
}

type Row = (&'static str, [f64; 6], fn() -> Box<dyn Search>);

/// Each search's name, its share in each [`Regime`], which its own share scales, and how to make it.
/// Each has a first turn in this order, so the cheapest comes first.
/// The shares were set by random search on the targets that docs/performance.md lists as tuned on.
#[rustfmt::skip]
const SEARCHES: &[Row] = &[
    //              dense  blind  protocol seeking factored whole
    ("short-words", [0.25,  20.0,  1.0,     0.25,   0.25,    0.25], || Box::<simple::ShortWords>::default()),
    ("events",      [0.0,   0.0,   0.0,     4.0,    4.0,     0.0], || Box::<events::Events>::default()),
    ("sweep",       [0.0,   0.0,   0.0,     6.0,    6.0,     0.0], || Box::<sweep::Sweep>::default()),
    ("runs",        [0.0,   0.0,   0.0,     8.0,    20.0,    0.0], || Box::<runs::Runs>::default()),
    ("race",        [0.0,   0.0,   0.0,     6.0,    6.0,     0.0], || Box::<race::Race>::default()),
    ("cover",       [24.0,  3.0,   12.0,    0.4,    1.5,     8.0], || Box::new(cover::Cover)),
    ("nearby",      [0.0,   5.0,   0.0,     1.0,    1.0,     2.0], || Box::new(nearby::Nearby)),
    ("faults",      [0.0,   1.5,   0.0,     0.0,    0.0,     12.0], || Box::new(nearby::Faults)),
    ("rescue",      [0.0,   10.0,  10.0,    0.0,    1.0,     10.0], || Box::new(nearby::Rescue)),
    ("tour",        [0.0,   0.0,   0.0,     36.0,   0.7,     0.7], || Box::new(Tour::new(Style::Thorough))),
    ("shun",        [0.0,   0.0,   0.0,     11.0,   1.0,     0.3], || Box::new(Tour::new(Style::Shunning))),
    ("knock",       [0.0,   0.0,   0.0,     4.0,    0.7,     0.7], || Box::<knock::Knock>::default()),
    ("waypoints",   [0.0,   1.5,   0.0,     12.0,   1.0,     0.3], || Box::new(wander::Waypoints)),
    ("dash",        [0.0,   0.0,   0.0,     3.0,    0.5,     0.0], || Box::new(dash::Dash)),
    ("wander",      [2.0,   2.0,   0.7,     0.4,    0.7,     0.7], || Box::new(wander::Wander)),
    ("gates",       [0.0,   0.0,   0.0,     2.0,    2.0,     0.0], || Box::<gates::Gates>::default()),
    ("moves",       [0.0,   4.0,   50.0,    0.0,    0.0,     4.0], || Box::<moves::Moves>::default()),
    ("last-words",  [0.0,   0.0,   40.0,    0.0,    0.0,     0.0], || Box::<last_words::LastWords>::default()),
    ("spellings",   [0.0,   30.0,  0.0,     0.0,    0.0,     0.0], || Box::<simple::Spellings>::default()),
    ("powers",      [0.0,   5.0,   0.0,     0.0,    0.0,     0.0], || Box::<simple::Powers>::default()),
    ("gait",        [0.0,   0.0,   0.0,     4.0,    0.3,     0.0], || Box::new(Tour::new(Style::Gait))),
    ("repeats",     [0.0,   10.0,  0.0,     0.0,    0.0,     0.0], || Box::new(repeats::Repeats)),
];

struct BuiltIn {
    shares: [f64; 6],
    search: Box<dyn Search>,
}

impl Search for BuiltIn {
    fn share(&self, episode: &Episode) -> f64 {
        let share = self.shares[episode.regime as usize];
        if share > 0.0 { share * self.search.share(episode) } else { 0.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        self.search.walk(episode)
    }
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    SEARCHES.iter().map(|&(name, ..)| name)
}

/// All the searches but those named in `without`.
pub(super) fn built_in(without: &[String]) -> Vec<Box<dyn Search>> {
    let wanted = SEARCHES.iter().filter(|(name, ..)| !without.iter().any(|part| part == name));
    wanted.map(|&(_, shares, search)| Box::new(BuiltIn { shares, search: search() }) as Box<dyn Search>).collect()
}
