//! What an author wants to know about a world, read off its true automaton.
//!
//! ```
//! use automaze::author::check::Analysis;
//! use automaze::world::built_in;
//!
//! let world = built_in::world("key-and-door").unwrap();
//! let analysis = Analysis::of_world(&world, 1_000)?;
//! assert_eq!((analysis.truth.len(), analysis.shortest().map(Vec::len)), (18, Some(7)));
//! assert!(analysis.stuck.is_none() && analysis.warnings.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fonts;
mod mechanics;
mod reach;
mod warnings;
mod words;

pub use warnings::{Warning, WarningKind};

use crate::automaton::{Dfa, StateId, Word};
use crate::files::Problem;
use crate::world::{Expect, TooLarge, World};

#[derive(Clone, Debug)]
pub struct Analysis {
    /// Canonical.
    pub truth: Dfa,
    /// A few accepted words. The first is the first of all in canonical order.
    pub accepted: Vec<Word>,
    /// A few rejected words, near misses first.
    pub rejected: Vec<Word>,
    /// A shortest word after which the episode goes on, but nothing can be accepted any more.
    pub stuck: Option<Word>,
    /// A shortest word that ends the episode.
    pub over: Option<Word>,
    pub warnings: Vec<Warning>,
}

impl Analysis {
    /// `limit` bounds the states before minimising.
    pub fn of_world(world: &World, limit: usize) -> Result<Self, TooLarge> {
        let mut space = world.explore(limit)?;
        let distances = space.automaton().distances_to_accepting();
        let mut reach = reach::Reach::new(world);
        let (mut stuck, mut over) = (None, None);
        // Breadth-first numbering makes the first state of each kind a nearest one.
        for id in space.automaton().states() {
            match space.state(id) {
                Some(state) => {
                    reach.note(state);
                    stuck = stuck.or(distances[id.index()].is_none().then_some(id));
                }
                None => over = Some(id),
            }
        }
        if world.has_effects() && reach.misses_something() {
            // Effects can take the agent through a cell and out again within one action.
            space.automaton().states().for_each(|id| space.state(id).into_iter().for_each(|it| reach.note_steps(it)));
        }
        let explored = space.into_automaton();
        let tree = explored.access_tree();
        Ok(Self {
            stuck: stuck.map(|id| tree.word(id)),
            over: over.map(|id| tree.word(id)),
            warnings: reach.warnings(distances[StateId::START.index()].is_some()),
            ..Self::of_automaton(explored.minimise())
        })
    }

    /// For a target without a map. `truth` is canonical.
    pub fn of_automaton(truth: Dfa) -> Self {
        let accepted = words::accepted(&truth);
        let rejected = words::rejected(&truth, accepted.first());
        let empty =
            || Warning::new(WarningKind::Unsolvable, Problem::new("the language is empty: no word is accepted"));
        Self {
            stuck: truth.dead_state().map(|dead| truth.access_tree().word(dead)),
            over: None,
            warnings: accepted.is_empty().then(empty).into_iter().collect(),
            truth,
            accepted,
            rejected,
        }
    }

    /// A shortest solution, if there is any.
    pub fn shortest(&self) -> Option<&Word> {
        self.accepted.first()
    }

    /// The `expect` that holds the world to its present size and shortest solution.
    pub fn expect(&self) -> Expect {
        let (states, shortest) = (Some(self.truth.len()), self.shortest().map(Vec::len));
        Expect { solvable: shortest.is_none().then_some(false), states, shortest, ..Expect::default() }
    }
}
