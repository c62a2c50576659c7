//! Puts the agent together, and lets it work until it stops.

use super::faults::Faults;
use super::harness::Harness;
use super::plan::Plan;
use super::session::{Examiner, Proof, Session};
use super::supply::Supply;
use super::{ExampleSource, Parts, Rates, Stopped, noisy};
use crate::agent::Explorer;
use crate::denoise::Denoiser;
use crate::formats::dot::Mdp;
use crate::learn::{Hypothesis, ObservationTree, Oracle, Table};

/// What the agent has when it stops. The harness knows whether, and why, it stopped the run.
pub(super) struct Work {
    pub hypothesis: Hypothesis,
    pub tree: ObservationTree,
    pub table: Option<Table>,
    pub examples: u64,
    pub queries: u64,
    pub proof: Option<Proof>,
    /// Actions taken since the hypothesis last changed, or fewer.
    pub quiet_actions: u64,
    /// The environment has cut episodes off.
    pub has_cuts: bool,
    /// It would be done by now, if some word had been accepted.
    has_waited_as_usual: bool,
    /// For a noisy run: the rates of noise, or else the map with its frequencies.
    pub rates: Option<Rates>,
    pub frequencies: Option<Mdp>,
}

impl Work {
    pub fn of_session(plan: &Plan, mut supply: Supply, parts: Parts, harness: &mut Harness) -> Self {
        let (options, recipe) = (plan.options, plan.recipe());
        let mut learner = parts.learner.unwrap_or_else(|| recipe.learner(harness.alphabet));
        let searches = recipe.searches().into_iter().chain(parts.searches).collect();
        let searches = (options.examples != ExampleSource::Random).then_some(searches);
        let mut explorer = Explorer::new(options.seed, plan.effort(), plan.machine, searches);
        let examiner = Examiner {
            kind: plan.machine,
            extra_states: options.extra_states,
            max_actions: options.max_actions,
            ledger: harness.ledger,
            notice: harness.notice,
            passed: None,
        };
        let oracle = Oracle::within(harness);
        let mut oracle = if options.no_reset { oracle.never_resetting() } else { oracle };
        let handed = plan.handed();
        let session =
            Session { learner: learner.as_mut(), explorer: &mut explorer, supply: &mut supply, handed, examiner };
        let proof = session.run(&mut oracle).unwrap_or_default();
        Self {
            hypothesis: learner.hypothesis().clone(),
            table: learner.table().cloned(),
            examples: oracle.examples(),
            queries: oracle.queries(),
            proof,
            quiet_actions: match &supply {
                Supply::OneWalk(rambler) => rambler.quiet_steps(),
                _ => explorer.quiet_actions(learner.hypothesis().revision()),
            },
            has_cuts: oracle.horizon() != usize::MAX,
            has_waited_as_usual: explorer.has_waited_as_usual(),
            rates: None,
            frequencies: None,
            tree: oracle.into_tree(),
        }
    }

    pub fn in_noise(plan: &Plan, faults: Option<Faults>, harness: &mut Harness) -> Self {
        let mut denoiser = Denoiser::new(harness.alphabet, plan.recipe(), plan.effort(), plan.handed());
        noisy::run(&mut denoiser, harness, faults);
        let frequencies =
            denoiser.frequencies.as_ref().and_then(|it| noisy::mdp(it, harness.alphabet, harness.environment));
        Self {
            examples: denoiser.examples(),
            hypothesis: denoiser.hypothesis,
            tree: denoiser.tree,
            table: None,
            queries: denoiser.queries,
            proof: None,
            quiet_actions: denoiser.quiet_actions,
            has_cuts: false,
            has_waited_as_usual: false,
            rates: frequencies.is_none().then_some(denoiser.rates),
            frequencies,
        }
    }

    /// Why the run ended. `imposed` is why the harness or the journal ended it, if either did.
    pub fn stopped(&self, plan: &Plan, imposed: Option<Stopped>, lacks_acceptance: bool) -> Stopped {
        match (imposed, self.proof) {
            // Only the longer search for an accepted word was cut short.
            (Some(Stopped::Budget | Stopped::Memory), None)
                if lacks_acceptance && plan.options.extra_states.is_none() && self.has_waited_as_usual =>
            {
                Stopped::NothingAccepted
            }
            (Some(stopped), _) => stopped,
            _ if plan.is_given_words || plan.is_tutored => Stopped::OutOfExamples,
            _ if !plan.decides_to_stop() => Stopped::Exhausted,
            _ if lacks_acceptance => Stopped::NothingAccepted,
            (_, None | Some(Proof::Passed { .. })) => Stopped::Satisfied,
            (_, Some(_)) => Stopped::Unproved,
        }
    }
}
