//! The only loop: find an example, hand it to the learner, and offer what the learner makes of it.

use super::supply::Supply;
use crate::agent::Explorer;
use crate::automaton::{Example, Word};
use crate::learn::{Learner, Oracle, Stop};

pub(super) struct Session<'a> {
    pub learner: &'a mut dyn Learner,
    pub explorer: &'a mut Explorer,
    pub supply: Supply,
    /// Words to take as examples, each once that many examples have been seen.
    pub handed: Vec<(u64, Word)>,
}

impl Session<'_> {
    /// Ends when the examples run out or the explorer is satisfied, unless the run is stopped first.
    pub fn run(self, oracle: &mut Oracle) -> Result<(), Stop> {
        let Self { learner, explorer, mut supply, handed } = self;
        let mut handed = handed.into_iter().peekable();
        oracle.offer(learner.hypothesis())?;
        learner.learn(&[], oracle)?;
        loop {
            oracle.offer(learner.hypothesis())?;
            let due = handed.next_if(|(after, _)| *after <= oracle.examples()).map(|(_, word)| vec![word]);
            if let Some(words) = due.or_else(|| supply.next_words()) {
                let examples: Vec<Example> = words.iter().map(|word| given(word, oracle)).collect::<Result<_, _>>()?;
                learner.learn(&examples, oracle)?;
                learner.learn(&[], oracle)?;
                continue;
            }
            let example = match supply {
                Supply::Words(_) => return Ok(()),
                Supply::Counterexamples => match oracle.counterexample(learner.hypothesis()) {
                    Some(word) => given(&word, oracle)?,
                    None => return Ok(()),
                },
                Supply::Walks if explorer.is_satisfied(learner.hypothesis().revision()) => {
                    learner.learn(&[], oracle)?;
                    if explorer.is_satisfied(learner.hypothesis().revision()) {
                        return Ok(());
                    }
                    continue;
                }
                Supply::Walks => {
                    let example = explorer.next_example(learner, oracle)?;
                    oracle.count_example(&example);
                    example
                }
            };
            learner.learn(&[example], oracle)?;
        }
    }
}

fn given(word: &Word, oracle: &mut Oracle) -> Result<Example, Stop> {
    let example = oracle.label(word)?;
    oracle.count_example(&example);
    Ok(example)
}
