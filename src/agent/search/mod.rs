//! Ways to find a counterexample.

mod cover;
mod discover;
mod events;
mod gates;
mod knock;
mod moves;
mod nearby;
mod simple;
mod sweep;
mod wander;

pub(super) use cover::cover_the_rest;
pub(super) use discover::Discover;
pub(super) use wander::Uniform;

use super::Episode;
use crate::learn::Stop;

/// One way to look for a word that the hypothesis gets wrong.
pub trait Search {
    /// Its share of the steps as things stand, or 0 to be left out. The built-in searches' add up to about 15.
    fn share(&self, _episode: &Episode) -> f64 {
        1.0
    }

    /// Walks one episode from its start.
    fn walk(&mut self, episode: &mut Episode) -> Result<(), Stop>;
}

type Maker = fn() -> Box<dyn Search>;

/// The built-in searches, by name.
pub(crate) const SEARCHES: [(&str, Maker); 17] = [
    ("events", || Box::<events::Events>::default()),
    ("sweep", || Box::<sweep::Sweep>::default()),
    ("cover", || Box::new(cover::Cover)),
    ("nearby", || Box::new(nearby::Nearby)),
    ("faults", || Box::new(nearby::Faults)),
    ("rescue", || Box::new(nearby::Rescue)),
    ("tour", || Box::new(sweep::Tour::new(sweep::Style::Thorough))),
    ("shun", || Box::new(sweep::Tour::new(sweep::Style::Shunning))),
    ("knock", || Box::<knock::Knock>::default()),
    ("waypoints", || Box::new(wander::Waypoints)),
    ("wander", || Box::new(wander::Wander)),
    ("gates", || Box::<gates::Gates>::default()),
    ("moves", || Box::<moves::Moves>::default()),
    ("short-words", || Box::<simple::ShortWords>::default()),
    ("spellings", || Box::<simple::Spellings>::default()),
    ("powers", || Box::<simple::Powers>::default()),
    ("gait", || Box::new(sweep::Tour::new(sweep::Style::Gait))),
];

pub(crate) fn k(name: &str, usual: f64) -> f64 {
    static K: std::sync::LazyLock<Vec<(String, f64)>> = std::sync::LazyLock::new(|| {
        std::env::var("K")
            .unwrap_or_default()
            .split(',')
            .filter_map(|p| {
                let (a, b) = p.split_once('=')?;
                Some((a.to_owned(), b.parse().ok()?))
            })
            .collect()
    });
    K.iter().find(|(n, _)| n == name).map_or(usual, |p| p.1)
}
