//! Routes that look like accepted words. They are the least likely to break a rule about actions.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Chart;
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{NodeId, ObservationTree};

const MOST_SEARCHED: usize = 2_000;

/// The pairs of neighbouring actions in accepted words.
#[derive(Default)]
pub(crate) struct Familiar(FxHashSet<(Symbol, Symbol)>);

impl Familiar {
    /// Takes in the longest accepted prefix of the word of `end`.
    pub fn note(&mut self, tree: &ObservationTree, end: NodeId) {
        if tree.sight(NodeId::ROOT).has_view() {
            let accepted = tree.prefixes(end).skip_while(|&node| !tree.sight(node).accepted());
            let backwards: Word = accepted.map(|node| tree.parent(node).1).collect();
            self.0.extend(backwards.windows(2).map(|pair| (pair[1], pair[0])));
        }
    }

    /// A shortest route of familiar pairs, from a state and the action that led to it, through
    /// `allowed` states to one from which `then` gives a way on. `None` too if every pair is familiar.
    pub fn route(
        &self,
        chart: &Chart,
        start: (StateId, Symbol),
        allowed: impl Fn(StateId) -> bool,
        then: impl Fn(StateId) -> Option<Word>,
    ) -> Option<Word> {
        if self.0.len() == chart.symbols().count().pow(2) {
            return None;
        }
        let mut reached = IndexMap::with_hasher(FxBuildHasher);
        reached.insert(start, 0);
        for done in 0..MOST_SEARCHED {
            let (&(state, last), _) = reached.get_index(done)?;
            let may_follow = |symbol: &Symbol| self.0.contains(&(last, *symbol));
            if let Some(rest) = then(state).filter(|rest| rest.first().is_none_or(may_follow)) {
                let back = std::iter::successors(Some(done), |&at| Some(reached[at])).take_while(|&at| at != 0);
                let mut route: Word = back.filter_map(|at| Some(reached.get_index(at)?.0.1)).collect();
                route.reverse();
                return Some([route, rest].concat());
            }
            for symbol in chart.symbols().filter(may_follow) {
                if let Some(to) = chart.target(state, symbol).filter(|&to| allowed(to)) {
                    reached.entry((to, symbol)).or_insert(done);
                }
            }
        }
        None
    }
}
