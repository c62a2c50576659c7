//! Tests a hypothesis with no reset: it walks on from where the agent stands, until it is surprised.

use rand::RngExt;

use crate::automaton::{SeededRng, Symbol, seeded_rng};
use crate::learn::{Hypothesis, Oracle, Purpose, Routes, Stop};

/// Steps between two offers of the hypothesis.
const STRETCH: usize = 64;

/// An unaided agent wants this many quiet steps, so many more for each transition, and so many for each that
/// the hardest error took to find.
const LEAST_QUIET: f64 = 10_000.0;
const QUIET_A_TRANSITION: f64 = 40.0;
const QUIET_A_STEP: f64 = 8.0;

/// The random steps after each transition that it goes out of its way for: at most, and for each that is quiet.
const LONGEST_DETOUR: u32 = 12;

pub(crate) struct Rambler {
    effort: Option<f64>,
    rng: SeededRng,
    routes: Routes,
    /// The transitions that this pass has taken.
    taken: Vec<bool>,
    revision: u64,
    quiet: u64,
    longest_quiet: u64,
}

impl Rambler {
    /// With an `effort` it decides for itself when to stop.
    pub fn new(seed: u64, effort: Option<f64>) -> Self {
        let (routes, taken) = Default::default();
        Self { effort, rng: seeded_rng(seed), routes, taken, revision: 0, quiet: 0, longest_quiet: 0 }
    }

    pub fn quiet_steps(&self) -> u64 {
        self.quiet
    }

    /// Whether it has looked long enough, or can take no further step.
    pub fn is_done(&mut self, hypothesis: &Hypothesis, oracle: &Oracle) -> bool {
        if std::mem::replace(&mut self.revision, hypothesis.revision()) != hypothesis.revision() {
            self.longest_quiet = self.longest_quiet.max(std::mem::take(&mut self.quiet));
        }
        let wanted = LEAST_QUIET
            + QUIET_A_TRANSITION * hypothesis.transitions() as f64
            + QUIET_A_STEP * self.longest_quiet as f64;
        hypothesis.alphabet().is_empty()
            || oracle.position().is_none_or(|at| oracle.tree().output(at).over())
            || self.effort.is_some_and(|effort| self.quiet as f64 >= effort * wanted)
    }

    /// Goes through transitions that this pass has not, with random steps between.
    pub fn walk(&mut self, hypothesis: &Hypothesis, oracle: &mut Oracle) -> Result<(), Stop> {
        oracle.intend(Purpose::Test)?;
        self.taken.resize(hypothesis.transitions(), false);
        let (Some(mut node), (mut state, _)) = (oracle.position(), hypothesis.standing()) else { return Ok(()) };
        let mut steps = 0;
        while steps < STRETCH {
            let is_left = |from, symbol| !self.taken[hypothesis.slot(from, symbol)];
            let route = self.routes.through(hypothesis, state, usize::MAX, |_, _, _| true, is_left);
            if route.is_none() {
                self.taken.fill(false);
            }
            let mut word = route.unwrap_or_default();
            let width = hypothesis.alphabet().len() as u16;
            let detour = self.rng.random_range(1..=LONGEST_DETOUR);
            word.extend((0..detour).map(|_| Symbol(self.rng.random_range(0..width))));
            for symbol in word {
                let Some(next) = oracle.step(node, symbol)? else { return Ok(()) };
                (self.taken[hypothesis.slot(state, symbol)], self.quiet, steps) = (true, self.quiet + 1, steps + 1);
                match hypothesis.step(state, symbol).filter(|step| step.output == oracle.tree().output(next)) {
                    Some(step) => (state, node) = (step.target, next),
                    None => return Ok(()),
                }
            }
        }
        Ok(())
    }
}
