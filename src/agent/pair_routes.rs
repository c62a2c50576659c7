//! Routes for worlds in which some actions must not follow others.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::automaton::{StateId, Symbol, Word};
use crate::learn::Hypothesis;

/// A shortest way through a step that is `wanted`, where whether a step is `allowed` depends on the one before.
/// It looks at `limit` pairs of a state and an action at most.
pub(super) fn route_by_pairs(
    hypothesis: &Hypothesis,
    start: (StateId, Option<Symbol>),
    limit: usize,
    allowed: impl Fn(StateId, Option<Symbol>, Symbol) -> bool,
    wanted: impl Fn(StateId, Option<Symbol>, Symbol) -> bool,
) -> Option<Word> {
    let mut reached: IndexMap<_, usize, FxBuildHasher> = IndexMap::from_iter([(start, 0)]);
    for done in 0..limit {
        let (&(state, last), _) = reached.get_index(done)?;
        if let Some(symbol) = hypothesis.symbols().find(|&symbol| wanted(state, last, symbol)) {
            let back = std::iter::successors(Some(done), |&at| Some(reached[at])).take_while(|&at| at != 0);
            let mut route: Word =
                [symbol].into_iter().chain(back.filter_map(|at| reached.get_index(at)?.0.1)).collect();
            route.reverse();
            return Some(route);
        }
        for symbol in hypothesis.symbols().filter(|&symbol| allowed(state, last, symbol)) {
            if let Some(to) = hypothesis.target(state, symbol) {
                reached.entry((to, Some(symbol))).or_insert(done);
            }
        }
    }
    None
}
