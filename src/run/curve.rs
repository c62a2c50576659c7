//! A learning curve: how large and how accurate each hypothesis was, and what it had cost.

use super::truth::{Claim, Truth};
use crate::automaton::{Dfa, Machine, MachineKind, Word, seeded_rng};
use crate::sample::BalancedWords;

/// Every run on a target is scored on the same words: this many, or fewer if they are very long.
const TEST_SEED: u64 = 1;
const TEST_WORDS: usize = 1_000;
const TEST_SYMBOLS: usize = 2_000_000;

/// Minimising takes about this many times longer a transition than testing takes a symbol.
const TRANSITION_WORK: usize = 50;

/// Which hypotheses get a point.
#[derive(Clone, Copy)]
struct Density {
    /// Every one does until this many symbols' worth of work is done.
    allowance: usize,
    /// After that, a point waits until the actions have grown by one part in this many.
    growth: u64,
}

/// Their allowances take about a second, and about a millisecond.
const FULL: Density = Density { allowance: 300_000_000, growth: 20 };
const SPARSE: Density = Density { allowance: 500_000, growth: 2 };

/// One hypothesis of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    /// Steps plus resets, up to then.
    pub actions: u64,
    /// Of its minimal automaton.
    pub states: usize,
    /// The share of [`BalancedWords`] whose verdict, or last output, it gets right. `None` with no true automaton.
    pub accuracy: Option<f64>,
}

#[derive(PartialEq)]
enum Canonical {
    Language(Dfa),
    Machine(Machine),
}

pub(super) struct Curve<'a> {
    kind: MachineKind,
    truth: Option<Truth<'a>>,
    density: Density,
    /// Each word, and whether a true DFA accepts it.
    test: Vec<(Word, bool)>,
    test_symbols: usize,
    points: Vec<CurvePoint>,
    last: Option<Canonical>,
    /// The revision that was last looked at, and the actions by then.
    looked: Option<(u64, u64)>,
    work: usize,
}

impl<'a> Curve<'a> {
    pub fn new(kind: MachineKind, truth: Option<Truth<'a>>, is_sparse: bool) -> Self {
        let words = truth.map(|truth| match truth {
            Truth::Language(dfa) => BalancedWords::of_dfa(dfa, usize::MAX, seeded_rng(TEST_SEED)),
            Truth::Machine(machine) => BalancedWords::of_machine(machine, usize::MAX, seeded_rng(TEST_SEED)),
        });
        let (mut test, mut test_symbols) = (Vec::new(), 0);
        for word in words.into_iter().flatten().take(TEST_WORDS) {
            test_symbols += word.len();
            let is_accepted = matches!(truth, Some(Truth::Language(dfa)) if dfa.accepts(&word));
            test.push((word, is_accepted));
            if test_symbols >= TEST_SYMBOLS && test.len().is_multiple_of(2) {
                break;
            }
        }
        let density = if is_sparse { SPARSE } else { FULL };
        Self { kind, truth, density, test, test_symbols, points: Vec::new(), last: None, looked: None, work: 0 }
    }

    /// Takes note of a hypothesis that is offered.
    pub fn follow(&mut self, claim: Claim, actions: u64) {
        let Density { allowance, growth } = self.density;
        let is_due = self.looked.is_none_or(|(revision, then)| {
            revision != claim.hypothesis.revision() && (self.work < allowance || actions > then + then / growth)
        });
        if is_due {
            self.look(claim, actions);
        }
    }

    /// The last point is the result, at the run's whole cost.
    pub fn finish(mut self, claim: Claim, actions: u64) -> Vec<CurvePoint> {
        self.look(claim, actions);
        let last = self.points.last().filter(|last| last.actions < actions).copied();
        self.points.extend(last.map(|last| CurvePoint { actions, ..last }));
        self.points
    }

    fn look(&mut self, claim: Claim, actions: u64) {
        self.looked = Some((claim.hypothesis.revision(), actions));
        self.work = self.work.saturating_add(claim.hypothesis.transitions() * TRANSITION_WORK);
        let canonical =
            claim.machine(self.kind).map_or_else(|| Canonical::Language(claim.hypothesis.to_dfa()), Canonical::Machine);
        if self.last.as_ref() == Some(&canonical) {
            return;
        }
        self.work = self.work.saturating_add(2 * self.test_symbols);
        let accuracy = match (&canonical, self.truth) {
            (Canonical::Language(dfa), Some(Truth::Language(_))) => {
                self.share(|(word, is_accepted)| dfa.accepts(word) == *is_accepted)
            }
            (Canonical::Machine(machine), Some(Truth::Machine(truth))) => {
                // A Mealy machine says nothing before its first step.
                self.share(|(word, _)| machine.output(word).is_none_or(|output| Some(output) == truth.output(word)))
            }
            _ => None,
        };
        let states = match &canonical {
            Canonical::Language(dfa) => dfa.len(),
            Canonical::Machine(machine) => machine.len(),
        };
        self.points.push(CurvePoint { actions, states, accuracy });
        self.last = Some(canonical);
    }

    fn share(&self, is_right: impl Fn(&(Word, bool)) -> bool) -> Option<f64> {
        let right = self.test.iter().filter(|row| is_right(row)).count();
        (!self.test.is_empty()).then(|| right as f64 / self.test.len() as f64)
    }
}
