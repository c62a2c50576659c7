//! Visits places in a new order, whatever events are on the way.

use rand::RngExt;

use super::roam::{Manner, Visits};
use super::{Regime, Search};
use crate::agent::episode::Episode;
use crate::agent::legs::Avoid;
use crate::automaton::Symbol;
use crate::learn::Stop;

/// One pair of actions in this many is never taken in a row by a tour that minds its gait.
const PAIRS_A_TABOO: u32 = 4;
const MOST_GAIT_ACTIONS: usize = 16;

/// Each thorough tour goes round once more than the last, up to this.
const MOST_LAPS: usize = 6;
const SHORTEST_TOUR: usize = 16;

/// By turns, how often a thorough tour takes each action that leads nowhere at each place.
const PULLS: [usize; 6] = [1, 0, 1, 2, 0, 3];

pub(super) struct Tour {
    style: Style,
    /// The tours since the hypothesis last changed.
    fruitless: u32,
    revision: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The whole map a few times over, for rules that want much and forgive the rest.
    Thorough,
    /// Without some pairs of actions, for rules that one run of them spoils.
    Gait,
    /// Without some places, for rules that one of them spoils.
    Shunning,
}

impl Tour {
    pub fn new(style: Style) -> Self {
        Self { style, fruitless: 0, revision: 0 }
    }
}

impl Search for Tour {
    /// What a tour of the whole map can find, it finds in a few tries, so its share then falls.
    fn share(&self, episode: &Episode) -> f64 {
        let (tries, least) = match self.style {
            Style::Gait if episode.hypothesis().alphabet().len() > MOST_GAIT_ACTIONS => return 0.0,
            Style::Thorough => (3.0, 0.03),
            Style::Gait => (30.0, 0.12),
            Style::Shunning => return 1.0,
        };
        let is_fruitless = episode.regime == Regime::Seeking && self.revision == episode.hypothesis().revision();
        if is_fruitless { least + (1.0 - least) / (1.0 + (f64::from(self.fruitless) / tries).powi(2)) } else { 1.0 }
    }

    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop> {
        let revision = episode.hypothesis().revision();
        self.fruitless =
            if std::mem::replace(&mut self.revision, revision) == revision { self.fruitless + 1 } else { 1 };
        let (actions, places) = (episode.hypothesis().alphabet().len(), episode.survey().views());
        let avoid = if episode.chance(3, 4) { Avoid::Hopeless } else { Avoid::Ends };
        if self.style == Style::Thorough || episode.chance(1, 8) {
            episode.jump(avoid)?;
        }
        let mut manner = Manner::plain(avoid);
        let length = match self.style {
            Style::Thorough => {
                // A rule may want some places over and over, with none of the others between.
                if self.fruitless as usize > MOST_LAPS / 2 && episode.chance(1, 2) {
                    manner.shunned = (0..places).map(|_| episode.chance(1, 4)).collect();
                }
                manner.pulls = PULLS[self.fruitless as usize % PULLS.len()];
                places * MOST_LAPS.min(self.fruitless as usize)
            }
            Style::Gait => {
                // Not to move twice the same way is a far greater hindrance than any other taboo.
                let hinders =
                    |pair| pair / actions == pair % actions && episode.survey().is_move(Symbol::new(pair % actions));
                let odds: Vec<u32> =
                    (0..actions * actions).map(|pair| PAIRS_A_TABOO * if hinders(pair) { 2 } else { 1 }).collect();
                manner.taboos = odds.into_iter().map(|odds| episode.chance(1, odds)).collect();
                places * episode.rng().random_range(1..=6u32) as usize / 2
            }
            Style::Shunning => {
                let tenths = episode.rng().random_range(3..=4u32);
                manner.shunned = (0..places).map(|_| episode.chance(tenths, 10)).collect();
                places >> episode.rng().random_range(0..=2u32)
            }
        };
        let levers = episode.survey().waits().count();
        let end = episode.word().len() + length.max(SHORTEST_TOUR) * (1 + manner.pulls * levers);
        loop {
            let before = episode.word().len();
            // A pass that was soon walled in will be so again.
            if Visits::default().roam(episode, &manner, end)? || (episode.word().len() - before) * 8 <= places {
                break;
            }
        }
        if self.style == Style::Thorough || episode.chance(1, 24) {
            (manner.bumps, manner.pulls) = (true, 0);
            if self.style == Style::Thorough {
                manner.shunned.clear();
            }
            Visits::default().roam(episode, &manner, usize::MAX)?;
        }
        episode.conclude(avoid)
    }
}
