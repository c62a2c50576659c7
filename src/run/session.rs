//! The only loop: find an example, hand it to the learner, and offer what the learner makes of it.

use std::cell::Cell;

use super::TestPlan;
use super::meter::Ledger;
use super::supply::Supply;
use crate::agent::{CompleteTest, Evidence, Explorer, Minimal, TestResult, TestTooLarge};
use crate::automaton::{Example, MachineKind, Word};
use crate::learn::{Learner, Oracle, Stop};

pub(super) struct Session<'a> {
    pub learner: &'a mut dyn Learner,
    pub explorer: &'a mut Explorer,
    pub supply: &'a mut Supply,
    /// Words to take as examples, each once that many examples have been seen.
    pub handed: Vec<(u64, Word)>,
    pub examiner: Examiner<'a>,
}

/// How the complete test of the final hypothesis went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Proof {
    Passed {
        extra_states: u32,
    },
    Refused(TestTooLarge),
    CutOff,
    /// It gave a counterexample that the learner could not use.
    Unmended,
}

impl Session<'_> {
    /// Ends when the examples run out or the explorer is done, unless the run is stopped first.
    pub fn run(self, oracle: &mut Oracle) -> Result<Option<Proof>, Stop> {
        let Self { learner, explorer, supply, handed, mut examiner } = self;
        let mut handed = handed.into_iter().peekable();
        oracle.offer(learner.hypothesis())?;
        learner.learn(&[], oracle)?;
        loop {
            oracle.offer(learner.hypothesis())?;
            let due = handed.next_if(|(after, _)| *after <= oracle.examples()).map(|(_, word)| vec![word]);
            if let Some(words) = due.or_else(|| supply.next_words()) {
                teach(&words, learner, oracle)?;
                continue;
            }
            let revision = learner.hypothesis().revision();
            let example = match supply {
                Supply::OneWalk(rambler) => {
                    if rambler.is_done(learner.hypothesis(), oracle) {
                        return Ok(None);
                    }
                    rambler.walk(learner.hypothesis(), oracle)?;
                    learner.learn(&[], oracle)?;
                    continue;
                }
                Supply::Words(_) => return Ok(None),
                Supply::Counterexamples => match oracle.counterexample(learner.hypothesis()) {
                    Some(word) => given(&word, oracle)?,
                    None => return Ok(None),
                },
                Supply::Walks if explorer.is_done(revision) => {
                    learner.learn(&[], oracle)?;
                    if learner.hypothesis().revision() == revision {
                        let proof = examiner.examine(learner, oracle)?;
                        if learner.hypothesis().revision() == revision {
                            return Ok(proof);
                        }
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

/// The last check of a hypothesis that the searches find nothing wrong with.
pub(super) struct Examiner<'a> {
    pub kind: MachineKind,
    pub extra_states: Option<u32>,
    pub max_actions: u64,
    pub ledger: &'a Ledger,
    /// The harness passes it on at the next offer.
    pub notice: &'a Cell<Option<TestPlan>>,
    pub passed: Option<Minimal>,
}

impl Examiner<'_> {
    /// The learner hears of what is found, so the answer holds only if its hypothesis has not changed.
    fn examine(&mut self, learner: &mut dyn Learner, oracle: &mut Oracle) -> Result<Option<Proof>, Stop> {
        if let Some(extra_states) = self.extra_states {
            return self.test(extra_states, learner, oracle).map(Some);
        }
        // The other learners look through the tree for themselves.
        if learner.hypothesis().is_language()
            && learner.asks()
            && let Some(result) = Minimal::of(learner.hypothesis(), self.kind)
            && let Some((_, wrong)) = Evidence::of(&result, oracle.tree()).wrong
        {
            teach(&[result.counterexample(wrong, oracle.tree())], learner, oracle)?;
        }
        Ok(None)
    }

    fn test(&mut self, extra_states: u32, learner: &mut dyn Learner, oracle: &mut Oracle) -> Result<Proof, Stop> {
        let Some(result) = Minimal::of(learner.hypothesis(), self.kind) else {
            return Ok(Proof::Refused(TestTooLarge::Memory));
        };
        if self.passed.as_ref() == Some(&result) {
            return Ok(Proof::Passed { extra_states });
        }
        let left = self.max_actions.saturating_sub(self.ledger.costs.get().actions().total());
        let test = match CompleteTest::plan(&result, extra_states, left, oracle.tree().len()) {
            Ok(test) => test,
            Err(too_large) => return Ok(Proof::Refused(too_large)),
        };
        self.notice.set(Some(TestPlan { states: result.graph().len(), most_actions: test.most_actions() }));
        oracle.offer(learner.hypothesis())?;
        // A test that the language passes may still have shown views that the learner did not expect.
        let (proof, words) = match test.run(oracle)? {
            TestResult::Failed(wrong) => (Proof::Unmended, vec![result.counterexample(wrong, oracle.tree())]),
            TestResult::CutOff => (Proof::CutOff, Vec::new()),
            TestResult::Passed => {
                self.passed = Some(result);
                (Proof::Passed { extra_states }, Vec::new())
            }
        };
        teach(&words, learner, oracle)?;
        Ok(proof)
    }
}

fn teach(words: &[Word], learner: &mut dyn Learner, oracle: &mut Oracle) -> Result<(), Stop> {
    let examples: Vec<Example> = words.iter().map(|word| given(word, oracle)).collect::<Result<_, _>>()?;
    learner.learn(&examples, oracle)?;
    learner.learn(&[], oracle)
}

fn given(word: &Word, oracle: &mut Oracle) -> Result<Example, Stop> {
    let example = oracle.label(word)?;
    oracle.count_example(&example);
    Ok(example)
}
