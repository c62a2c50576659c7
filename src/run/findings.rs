//! From the agent's last hypothesis to what users get: the minimal automaton, its verdict and its rules.

use super::harness::Harness;
use super::plan::Plan;
use super::remainder::{Remainder, has_passed_no_return};
use super::rules::Describer;
use super::truth::{Claim, Judge};
use super::work::Work;
use super::{CurvePoint, Rule, Stopped, Verdict};
use crate::automaton::{Dfa, Machine, Word};

pub(super) struct Findings {
    pub dfa: Dfa,
    pub machine: Option<Machine>,
    pub verdict: Verdict,
    pub counterexample: Option<Word>,
    pub rules: Vec<Rule>,
    pub curve: Vec<CurvePoint>,
    pub passed_no_return: Option<bool>,
}

impl Findings {
    /// It also ends the log, with the final hypothesis.
    pub fn of(work: &Work, plan: &Plan, harness: &mut Harness) -> Self {
        // With no reset, the result and the truth both start where the agent stands.
        let no_reset = plan.options.no_reset;
        let ahead = no_reset.then(|| work.hypothesis.ahead());
        let remainder = plan.truth.filter(|_| no_reset).and_then(|truth| Remainder::of(truth, &harness.record.walked));
        let truth = remainder.as_ref().map(Remainder::truth).or(plan.truth);
        let (hypothesis, tree) = (ahead.as_ref().unwrap_or(&work.hypothesis), &work.tree);
        let claim = Claim { hypothesis, tree, environment: harness.environment };

        let (dfa, machine) = (hypothesis.to_dfa(), claim.machine(plan.machine));
        let actions = harness.ledger.costs.get().actions().total();
        let curve = harness.curve.take().map(|curve| curve.finish(claim, actions)).unwrap_or_default();
        let is_approved = harness.record.stopped == Some(Stopped::Referee);
        let counterexample = truth.filter(|_| !is_approved).and_then(|truth| Judge::new(truth).counterexample(claim));
        let verdict = match (truth, &counterexample) {
            (None, _) => Verdict::Unverified,
            (Some(_), None) => Verdict::Exact,
            (Some(_), Some(_)) => Verdict::Differs,
        };
        let graph = machine.as_ref().map_or(&dfa, Machine::graph);
        let rules = match no_reset {
            true => Describer::ahead(claim, graph),
            false => harness.describer.at_the_end(claim, graph, verdict == Verdict::Exact),
        };
        if harness.hooks.events.is_some() {
            harness.log_hypothesis(&work.hypothesis, tree, Some(&rules));
        }
        let passed_no_return = no_reset.then(|| has_passed_no_return(hypothesis, tree, plan.machine));
        Self { dfa, machine, verdict, counterexample, rules, curve, passed_no_return }
    }

    /// The states and transitions of whichever kind was learned.
    pub fn graph(&self) -> &Dfa {
        self.machine.as_ref().map_or(&self.dfa, Machine::graph)
    }
}
