//! Asks a separating suffix while the likeliest candidate has a rival: the one that rules out the
//! most rivals, and one that goes on from the last walk if that saves a reset.

use super::{Advisor, Candidate, Context, Query, Question};
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::Hypothesis;

/// How many suffixes are compared, and on how many rivals.
const SUFFIXES_TRIED: usize = 6;
const RIVALS_COUNTED: usize = 24;

/// Blind, a rival with less than this share of the best chance is left to a second look.
const SERIOUS_RIVAL: f32 = 0.15;

pub(super) struct Rivals;

fn separates(hypothesis: &Hypothesis, (mut left, mut right): (StateId, StateId), suffix: &[Symbol]) -> bool {
    for &symbol in suffix {
        let Some(steps) = hypothesis.step(left, symbol).zip(hypothesis.step(right, symbol)) else { break };
        if steps.0.output != steps.1.output || steps.0.output.over() {
            return steps.0.output != steps.1.output;
        }
        (left, right) = (steps.0.target, steps.1.target);
    }
    false
}

/// The suffix after `walked` that rules out the most of the rivals, if the first candidate is right.
fn best_suffix(context: &mut Context, candidates: &[Candidate], walked: &[Symbol]) -> Option<(Word, f32)> {
    let hypothesis = context.hypothesis();
    let after = |state| walked.iter().try_fold(state, |at, &symbol| hypothesis.target(at, symbol));
    let best = after(candidates.first()?.state)?;
    let rivals = candidates.iter().filter_map(|rival| Some((after(rival.state)?, rival.chance)));
    let rivals: Vec<(StateId, f32)> = rivals.filter(|&(state, _)| state != best).take(RIVALS_COUNTED).collect();
    let judged = rivals.iter().take(SUFFIXES_TRIED).filter_map(|&(rival, _)| {
        let suffix = context.witness(best, rival)?;
        let ruled_out =
            rivals.iter().filter(|&&(other, _)| other == rival || separates(hypothesis, (best, other), &suffix));
        let worth = ruled_out.map(|(_, chance)| chance).sum::<f32>();
        Some((suffix, worth))
    });
    judged.min_by(|left, right| right.1.total_cmp(&left.1).then(left.0.len().cmp(&right.0.len())))
}

impl Advisor for Rivals {
    fn suggest(&mut self, context: &mut Context, question: Question, candidates: &[Candidate]) -> Option<Query> {
        let (tree, [best, rival, ..]) = (context.tree(), candidates) else { return None };
        // Blind, a guess has been confirmed by its own suffix, and a walk that has gone on says little.
        let is_blind = !tree.output(question.node).has_view();
        if is_blind && question.previous.is_none() && rival.chance < best.chance * SERIOUS_RIVAL {
            return None;
        }
        let (afresh, worth) = best_suffix(context, candidates, &[])?;
        let last_walk = context.oracle.position().filter(|&at| {
            !is_blind
                && !question.is_fingerprinted
                && tree.prefixes(at).take_while(|&at| at >= question.node).last() == Some(question.node)
        });
        let walked = last_walk.map(|at| tree.word_between(question.node, at)).filter(|walked| !walked.is_empty());
        let way_back = (context.basis.depth(question.from) as usize + 2 + afresh.len()) as f32;
        let onwards = walked.and_then(|walked| {
            let (suffix, more_worth) = best_suffix(context, candidates, &walked)?;
            (more_worth * way_back > worth * suffix.len() as f32).then(|| [walked, suffix].concat())
        });
        Some(question.then(onwards.unwrap_or(afresh)))
    }
}
