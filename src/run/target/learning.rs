//! A run on a [`Target`]: its environment, and the truth that the referee is given.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::reference::Refereed;
use super::views::LastingViews;
use super::{Body, NoTruth, Target, machines};
use crate::automaton::{Machine, MachineKind};
use crate::environment::{DfaEnvironment, Environment, MachineEnvironment};
use crate::run::driver::drive_as;
use crate::run::journal::Identity;
use crate::run::{Hooks, Options, Outcome, Parts, RunError, Subject, Truth};
use crate::world::Simulation;

impl Target {
    /// Learns the target. Where it has no true automaton, the run is unaided and unverified.
    pub fn run(&self, options: &Options, hooks: Hooks<'_>) -> Result<Outcome, RunError> {
        let (kind, cancel) = (self.kind_to_learn(options)?, hooks.cancel);
        let options = &Options { machine: Some(kind), ..options.clone() };
        let has_outputs = kind != MachineKind::Dfa;
        let truth = if has_outputs { None } else { self.truth().ok().map(Arc::as_ref) };
        let machine = if has_outputs { self.machine_shown(kind, options.blind).ok() } else { None };
        let learn = |environment: &mut dyn Environment| {
            let subject = Subject { name: self.name(), alphabet: self.alphabet(), environment, truth };
            let parts = Parts { machine: machine.as_deref(), ..Parts::default() };
            drive_as(|| self.identity(), self.world().map(Arc::as_ref), subject, parts, options, hooks)
        };
        match &self.0.body {
            Body::World { world, .. } if has_outputs => learn(&mut LastingViews::named(world)),
            Body::World { world, .. } if options.journal.is_some() => learn(&mut LastingViews::new(world)),
            Body::World { world, .. } => learn(&mut Simulation::new(world)),
            Body::Automaton { canonical: dfa, .. } => learn(&mut DfaEnvironment::new(dfa)),
            Body::Machine(machine) => learn(&mut MachineEnvironment::new(machine)),
            Body::Program(launcher) => {
                let reference = truth.map(Truth::Language).or(machine.as_deref().map(Truth::Machine));
                let mut program = launcher.launch(cancel)?.for_agent(options.blind, kind);
                let outcome = program.lend(cancel, |program| {
                    let Some(reference) = reference.filter(|_| options.waits_for_referee()) else {
                        return learn(program);
                    };
                    let mut refereed = Refereed::new(program, reference, options.blind);
                    let mut outcome = learn(&mut refereed)?;
                    refereed.conclude(&mut outcome);
                    Ok(outcome)
                });
                launcher.has_shown_outputs.fetch_or(program.has_shown_outputs(), Ordering::Relaxed);
                outcome
            }
        }
    }

    /// What a run with these options would learn.
    pub fn kind_to_learn(&self, options: &Options) -> Result<MachineKind, RunError> {
        match (self.kind(), options.machine.unwrap_or(self.kind())) {
            (MachineKind::Dfa, wanted) => Ok(wanted),
            (own, MachineKind::Dfa) => Err(RunError::NoLanguage(own)),
            (own, _) if options.blind => Err(RunError::BlindToOutputs(own)),
            (_, wanted) => Ok(wanted),
        }
    }

    /// [`true_machine`](Self::true_machine), or for a blind agent that of the verdicts alone.
    pub(crate) fn machine_shown(&self, kind: MachineKind, is_blind: bool) -> Result<Arc<Machine>, NoTruth> {
        if !is_blind {
            return self.true_machine(kind);
        }
        machines::of_dfa(self.truth()?, kind).map(Arc::new).map_err(|error| self.too_large(error))
    }

    /// Whether it is a program whose answers in some run were fit for a Moore or Mealy machine.
    pub(crate) fn has_shown_outputs(&self) -> bool {
        matches!(&self.0.body, Body::Program(launcher) if launcher.has_shown_outputs.load(Ordering::Relaxed))
    }

    fn identity(&self) -> Identity {
        match &self.0.body {
            Body::World { world, .. } => Identity::of_scene(&world.source().text),
            Body::Automaton { canonical: dfa, .. } => Identity::of_automaton(dfa),
            Body::Machine(machine) => Identity::of_machine(machine),
            Body::Program(launcher) => Identity::of_program(&launcher.argv),
        }
    }
}
