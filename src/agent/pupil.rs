//! Runs a learner that takes labelled examples: IID, ID or a merger.

use super::atlas::{Atlas, Lore};
use super::explorer::{Explorer, Finding, Mind};
use super::{Plan, Purpose, Supply, Surroundings, Walker};
use crate::automaton::{Dfa, Example, StateId, Symbol, Word};
use crate::learn::{Guide, Learner, LearnerKind, NodeId, Routes, Stop, shorten};

/// Feeds `learner` until the examples run out, the explorer is satisfied or the run is stopped.
pub(super) fn feed(learner: &mut dyn Learner, walker: &mut Walker<impl Surroundings>, plan: &Plan) -> Result<(), Stop> {
    // A learner that asks nothing is under no duty to mend a surprise, so it would meet it for ever.
    let asks = matches!(plan.learner, LearnerKind::Iid | LearnerKind::Id);
    let mut batches = plan.words().chunks(if plan.learner == LearnerKind::Iid { 1 } else { plan.words().len().max(1) });
    let mut handed = plan.handed.iter().peekable();
    let mut explorer = Explorer::new(plan.seed, plan.effort);
    let (mut atlas, mut lore) = (None, Lore::default());
    let (mut hypothesis, mut revision) = (learner.hypothesis().clone(), 0);
    loop {
        walker.offer(&hypothesis, revision)?;
        let examples = if let Some((_, word)) = handed.next_if(|(after, _)| *after <= walker.examples()) {
            given(walker, std::slice::from_ref(word))?
        } else if let Some(words) = batches.next() {
            given(walker, words)?
        } else if let Some(word) = walker.counterexample(&hypothesis) {
            given(walker, &[word])?
        } else if matches!(plan.supply, Supply::Words(_) | Supply::Counterexamples) {
            return Ok(());
        } else if explorer.is_satisfied(revision) {
            // A merger may have put a fold off. No examples means that there is nothing to wait for.
            learner.learn(&[], walker)?;
            if learner.hypothesis() == &hypothesis {
                return Ok(());
            }
            Vec::new()
        } else {
            walker.wake()?;
            let atlas =
                atlas.get_or_insert_with(|| Atlas::new(&hypothesis, asks, std::mem::take(&mut lore), walker.tree()));
            let finding = match plan.supply {
                _ if asks && hypothesis.accepts(&[]) != walker.tree().sight(NodeId::ROOT).accepted() => {
                    Finding { end: NodeId::ROOT, surprised: false }
                }
                Supply::Random => explorer.wander(atlas, walker)?,
                _ => explorer.explore(atlas, walker)?,
            };
            let example = example_from(finding, atlas, &hypothesis, walker)?;
            if let Some(end) = walker.tree().descend(NodeId::ROOT, &example.word) {
                atlas.lore.note(walker.tree(), end);
            }
            walker.count_example(|_| example.clone());
            vec![example]
        };
        learner.learn(&examples, walker)?;
        if learner.hypothesis() != &hypothesis {
            revision += hypothesis.len() as u64;
            hypothesis = learner.hypothesis().clone();
            if asks {
                lore = atlas.take().map_or(lore, |atlas| atlas.lore);
                explorer.forget_chart();
            }
        }
    }
}

fn given(walker: &mut Walker<impl Surroundings>, words: &[Word]) -> Result<Vec<Example>, Stop> {
    let label = |word: &Word| {
        let (_, example) = walker.label(word)?;
        walker.count_example(|_| example.clone());
        Ok(example)
    };
    words.iter().map(label).collect()
}

/// Every prefix of a surprising word becomes a row of the table, so it pays to shorten it first.
fn example_from(
    finding: Finding,
    atlas: &Atlas,
    hypothesis: &Dfa,
    walker: &mut Walker<impl Surroundings>,
) -> Result<Example, Stop> {
    let mut word = walker.tree().word(finding.end);
    let mut accepted = walker.tree().sight(finding.end).accepted();
    if finding.surprised {
        let walk = |word: &[Symbol]| steps_to_surprise(word, hypothesis, walker);
        word = shorten(atlas.chart(), &mut Routes::default(), StateId::START, word, 1, walk)?;
        let (end, _) = walker.follow(NodeId::ROOT, &word)?;
        accepted = walker.tree().sight(end).accepted();
        if accepted == hypothesis.accepts(&word) {
            // The episode ended, so whatever the hypothesis goes on to accept is rejected.
            word.extend(accepted_suffix(hypothesis, hypothesis.walk(StateId::START, &word)));
            accepted = false;
        }
    }
    Ok(Example { word, accepted })
}

fn steps_to_surprise(
    word: &[Symbol],
    hypothesis: &Dfa,
    walker: &mut Walker<impl Surroundings>,
) -> Result<Option<usize>, Stop> {
    walker.intend(Purpose::Shorten)?;
    let (mut node, mut state) = (NodeId::ROOT, StateId::START);
    for (index, &symbol) in word.iter().enumerate() {
        (node, state) = (walker.step(node, symbol)?, hypothesis.next(state, symbol));
        let sight = walker.tree().sight(node);
        if Atlas::surprises(hypothesis, state, sight) {
            return Ok(Some(index + 1));
        }
        if sight.over() {
            break;
        }
    }
    Ok(None)
}

/// A shortest non-empty suffix that is accepted from `state`.
fn accepted_suffix(hypothesis: &Dfa, mut state: StateId) -> Word {
    let distances = hypothesis.distances_to_accepting();
    let mut suffix = Word::new();
    while suffix.is_empty() || !hypothesis.is_accepting(state) {
        let ways = hypothesis
            .alphabet()
            .symbols()
            .filter_map(|symbol| Some((distances[hypothesis.next(state, symbol).index()]?, symbol)));
        let Some((_, symbol)) = ways.min() else { break };
        suffix.push(symbol);
        state = hypothesis.next(state, symbol);
    }
    suffix
}
