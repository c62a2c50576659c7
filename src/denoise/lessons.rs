//! Hands the learner its counterexamples, and all that the map knows.

use std::cell::RefCell;

use super::Agent;
use super::model::answer_of;
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Hypothesis, Learner, NodeId, ObservationTree, Oracle, Output, Purpose, Stop, Transition};

pub(super) fn teach(word: &[Symbol], learner: &mut dyn Learner, oracle: &mut Oracle) -> Result<(), Stop> {
    let example = oracle.label(word)?;
    learner.learn(&[example], oracle)?;
    learner.learn(&[], oracle)
}

/// Ends when the hypothesis has every transition that can be reached, and agrees with the map.
pub(super) fn complete(agent: &RefCell<Agent>, learner: &mut dyn Learner, oracle: &mut Oracle) -> Result<(), Stop> {
    loop {
        let revision = learner.hypothesis().revision();
        sweep(agent, learner, oracle)?;
        learner.learn(&[], oracle)?;
        oracle.offer(learner.hypothesis())?;
        if learner.hypothesis().revision() == revision {
            return Ok(());
        }
    }
}

/// Goes through the states breadth first, until the learner has to be corrected.
fn sweep(agent: &RefCell<Agent>, learner: &mut dyn Learner, oracle: &mut Oracle) -> Result<(), Stop> {
    // Each state, what is seen there, and the entry and the action that lead to it.
    let mut queue = vec![(StateId::START, learner.hypothesis().start(), None::<(usize, Symbol)>)];
    let (mut is_reached, mut next) = (vec![true], 0);
    while let Some(&(state, output, _)) = queue.get(next).filter(|entry| !entry.1.over()) {
        // A goal that ends the episode once it is accepted seems at first to end it always.
        let ends = |action| learner.hypothesis().step(state, action).is_some_and(|step| step.output.over());
        let is_dead_end = !output.accepted() && learner.hypothesis().symbols().all(ends);
        for action in learner.hypothesis().symbols() {
            let expected = learner.hypothesis().step(state, action);
            let is_doubtful =
                |step: Transition| is_dead_end || contradicts_map(agent, oracle.tree(), output, action, step.output);
            if expected.is_none_or(is_doubtful) {
                let way = std::iter::successors(Some((next, action)), |&(entry, _)| queue[entry].2);
                let mut word: Word = way.map(|(_, action)| action).collect();
                word.reverse();
                let end = oracle.query(Purpose::Discover, NodeId::ROOT, &word)?;
                let (before, last) = (&word[..word.len() - 1], oracle.tree().descend(NodeId::ROOT, &word));
                if expected.is_none() && last.is_some() && predicts(learner.hypothesis(), oracle.tree(), before) {
                    learner.extend(state, end, oracle)?;
                }
                if !predicts(learner.hypothesis(), oracle.tree(), &word) {
                    return teach(&word, learner, oracle);
                }
            }
            is_reached.resize(learner.hypothesis().len().max(is_reached.len()), false);
            let step = learner.hypothesis().step(state, action).filter(|step| !step.output.over());
            if let Some(step) = step.filter(|step| !std::mem::replace(&mut is_reached[step.target.index()], true)) {
                queue.push((step.target, step.output, Some((next, action))));
            }
        }
        next += 1;
    }
    Ok(())
}

/// Whether the hypothesis is right about as much of `word` as has been walked.
fn predicts(hypothesis: &Hypothesis, tree: &ObservationTree, word: &[Symbol]) -> bool {
    let step = |state, (node, &action)| {
        hypothesis.step(state, action).filter(|step| step.output == tree.output(node)).map(|step| step.target)
    };
    tree.along(NodeId::ROOT, word).zip(word).try_fold(StateId::START, step).is_some()
}

fn contradicts_map(agent: &RefCell<Agent>, tree: &ObservationTree, from: Output, action: Symbol, to: Output) -> bool {
    let walker = &mut agent.borrow_mut().walker;
    let [from, to] = [from, to].map(|output| answer_of(&mut walker.map, tree, output));
    let (step, verdict) = (walker.map.step(from.place, action), walker.map.verdict(to.place));
    let is_plain = walker.has_places && !step.is_probe && !walker.map.verdict(from.place).is_probe;
    is_plain && (!step.allows(to.place) || (!verdict.is_probe && !verdict.allows(to.accepted.into())))
}
