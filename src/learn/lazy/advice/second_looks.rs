//! What was taken for a state much like a new one may be the new one instead.

use super::{Advisor, Change, Context};
use crate::automaton::{StateId, Symbol};

#[derive(Default)]
pub(super) struct SecondLooks {
    /// Whether a suffix has found a state since the last review.
    has_split: bool,
}

/// Whether the word of `new` passes the suffix that confirms `old`.
fn passes_for(context: &mut Context, new: StateId, old: StateId) -> bool {
    let tree = context.tree();
    let after = |state, suffix: &[Symbol]| tree.descend(context.basis.node(state), suffix).map(|end| tree.output(end));
    if tree.output(context.basis.node(new)).has_view() {
        return false;
    }
    let suffix = context.evidence.turning_suffix(tree, context.basis.node(old));
    suffix.is_none_or(|suffix| after(new, &suffix) == after(old, &suffix))
}

impl Advisor for SecondLooks {
    fn doubt(&mut self, context: &mut Context, change: Change, doubted: &mut Vec<(StateId, Symbol)>) {
        let (hypothesis, basis) = (context.hypothesis(), context.basis);
        match change {
            Change::Promoted(question, new, alike) => {
                self.has_split |= !question.is_fingerprinted && !alike.is_empty();
                for &old in alike {
                    if question.is_fingerprinted || question.previous == Some(old) || passes_for(context, new, old) {
                        doubted.extend(basis.incoming(old));
                    }
                }
            }
            Change::Review if std::mem::take(&mut self.has_split) && context.sieve.fingerprint().is_empty() => {
                doubted.extend(hypothesis.states().flat_map(|state| basis.incoming(state)));
            }
            _ => {}
        }
    }
}
