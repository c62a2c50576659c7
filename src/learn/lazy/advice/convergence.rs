//! A step that takes two aliased states to one forgets what told them apart. Most steps forget nothing, and
//! a wrong guess of this kind hides well from testing. So the suffix that separates the two is carried across the step.

use rustc_hash::FxHashMap;

use super::{Advisor, Candidate, Context, Query, Question};
use crate::automaton::{StateId, Word};

/// How many steps into the candidate are looked at, and how many states for a way back.
const MOST_ARRIVALS: usize = 64;
const NEARBY_STATES: usize = 200;

pub(super) struct Convergence;

/// From `best` to a view on the way along which `twin` differs from `from`, and then the rest of that way.
fn carried(context: &mut Context, from: StateId, twin: StateId, best: StateId, joins_late: bool) -> Option<Word> {
    let (witness, hypothesis, tree, basis) =
        (context.witness(from, twin)?, context.hypothesis(), context.tree(), context.basis);
    let view = |state| tree.output(basis.node(state)).view();
    let passed = hypothesis.trace(twin, witness.split_last()?.1).into_iter().map(view).enumerate();
    let passed: FxHashMap<usize, usize> =
        passed.take(if joins_late { usize::MAX } else { 1 }).map(|(steps, view)| (view, steps)).rev().collect();
    let end = context.routes.nearest(hypothesis, best, NEARBY_STATES, |state, _| passed.contains_key(&view(state)))?;
    Some([&context.routes.route(end), &witness[passed[&view(end)]..]].concat())
}

impl Advisor for Convergence {
    fn suggest(&mut self, context: &mut Context, question: Question, candidates: &[Candidate]) -> Option<Query> {
        let (Question { from, symbol, node, .. }, best) = (question, candidates.first()?);
        let (tree, basis) = (context.tree(), context.basis);
        let view = |state| tree.output(basis.node(state)).view();
        if question.is_fingerprinted || view(from) == 0 || !context.evidence.is_moore() {
            return None;
        }
        let arrivals = basis.incoming(best.state).take(MOST_ARRIVALS);
        let mut twins = arrivals.filter(|&(twin, by)| by == symbol && twin != from && view(twin) == view(from));
        twins.find_map(|(twin, _)| {
            [true, false].into_iter().find_map(|joins_late| {
                let suffix = carried(context, from, twin, best.state, joins_late)?;
                (!tree.knows(node, &suffix)).then(|| question.then(suffix))
            })
        })
    }
}
