//! Feeds a learner examples until they run out or the run is stopped.

use super::{Plan, Purpose, Supply, Surroundings, Walker, explorer};
use crate::automaton::{Example, Word, seeded_rng};
use crate::learn::{Learner, LearnerKind, Stop};

pub(super) fn feed(learner: &mut dyn Learner, walker: &mut Walker<impl Surroundings>, plan: &Plan) -> Result<(), Stop> {
    let mut rng = seeded_rng(plan.seed);
    let mut revision = 0;
    let mut handed = plan.handed.iter().peekable();
    let words = if let Supply::Words(words) = &plan.supply { words.as_slice() } else { &[] };
    let one_at_a_time = matches!(plan.learner, LearnerKind::Iid | LearnerKind::LazyIid);
    let mut batches = words.chunks(if one_at_a_time { 1 } else { words.len().max(1) });
    let _ = plan.effort;
    loop {
        walker.offer(learner.hypothesis(), revision)?;
        let examples = if let Some((_, word)) = handed.next_if(|(after, _)| *after <= walker.examples()) {
            given(walker, std::slice::from_ref(word))?
        } else {
            match &plan.supply {
                Supply::Explore | Supply::Random => vec![explorer::wander(walker, learner.hypothesis(), &mut rng)?],
                Supply::Words(_) => match batches.next() {
                    Some(words) => given(walker, words)?,
                    None => return Ok(()),
                },
                Supply::Counterexamples => match walker.counterexample(learner.hypothesis()) {
                    Some(word) => given(walker, &[word])?,
                    None => return Ok(()),
                },
            }
        };
        examples.iter().for_each(|example| walker.count_example(|| example.clone()));
        let before = learner.hypothesis().clone();
        learner.learn(&examples, walker)?;
        if learner.hypothesis() != &before {
            revision += before.len() as u64;
        }
    }
}

fn given(walker: &mut Walker<impl Surroundings>, words: &[Word]) -> Result<Vec<Example>, Stop> {
    words.iter().map(|word| Ok(Example { accepted: walker.label(word, Purpose::Given)?, word: word.clone() })).collect()
}
