//! A run on a [`Target`]: its environment, and the truth that the referee is given.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::reference::Refereed;
use super::views::NamedViews;
use super::{Body, NoTruth, Target, machines};
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind};
use crate::environment::{DfaEnvironment, Environment, MachineEnvironment};
use crate::run::driver::drive_as;
use crate::run::journal::Identity;
use crate::run::{Hooks, Options, Outcome, Parts, RunError, Subject, Truth};
use crate::world::{Simulation, World};

/// A run's options, and the truth that goes with them.
struct Task<'a> {
    alphabet: &'a Alphabet,
    kind: MachineKind,
    options: Options,
    truth: Option<&'a Dfa>,
    machine: Option<Arc<Machine>>,
}

impl<'a> Task<'a> {
    fn new(target: &'a Target, options: &Options) -> Result<Self, RunError> {
        let kind = target.kind_to_learn(options)?;
        let has_outputs = kind != MachineKind::Dfa;
        Ok(Self {
            alphabet: target.alphabet(),
            kind,
            options: Options { machine: Some(kind), noisy: target.is_noisy(options), ..options.clone() },
            truth: if has_outputs { None } else { target.truth().ok().map(Arc::as_ref) },
            machine: if has_outputs { target.machine_shown(kind, options.blind).ok() } else { None },
        })
    }

    fn learn(
        &self,
        name: &str,
        identity: impl FnOnce() -> Identity,
        world: Option<&World>,
        environment: &mut dyn Environment,
        hooks: Hooks<'_>,
    ) -> Result<Outcome, RunError> {
        let subject = Subject { name, alphabet: self.alphabet, environment, truth: self.truth };
        let parts = Parts { machine: self.machine.as_deref(), ..Parts::default() };
        drive_as(identity, world, subject, parts, &self.options, hooks)
    }

    /// The same for an environment that may contradict the truth.
    fn learn_foreign(
        &self,
        name: &str,
        identity: impl FnOnce() -> Identity,
        environment: &mut dyn Environment,
        hooks: Hooks<'_>,
    ) -> Result<Outcome, RunError> {
        let reference = self.truth.map(Truth::Language).or(self.machine.as_deref().map(Truth::Machine));
        let Some(reference) = reference.filter(|_| self.options.waits_for_referee() && !self.options.noisy) else {
            return self.learn(name, identity, None, environment, hooks);
        };
        let mut refereed = Refereed::new(environment, reference, self.options.blind);
        let mut outcome = self.learn(name, identity, None, &mut refereed, hooks)?;
        refereed.conclude(&mut outcome);
        Ok(outcome)
    }
}

impl Target {
    /// Learns the target. Where it has no true automaton, the run is unaided and unverified.
    pub fn run(&self, options: &Options, hooks: Hooks<'_>) -> Result<Outcome, RunError> {
        let (task, cancel) = (Task::new(self, options)?, hooks.cancel);
        let (name, identity) = (self.name(), || self.identity());
        let learn = |environment: &mut dyn Environment, hooks| {
            task.learn(name, identity, self.world().map(Arc::as_ref), environment, hooks)
        };
        match &self.0.body {
            Body::World { world, .. } if task.kind != MachineKind::Dfa || task.options.noisy => {
                learn(&mut NamedViews::new(world), hooks)
            }
            Body::World { world, .. } if options.journal.is_some() => {
                learn(&mut Simulation::with_lasting_views(world), hooks)
            }
            Body::World { world, .. } => learn(&mut Simulation::new(world), hooks),
            Body::Automaton { canonical: dfa, .. } => learn(&mut DfaEnvironment::new(dfa), hooks),
            Body::Machine(machine) => learn(&mut MachineEnvironment::new(machine), hooks),
            Body::Program(launcher) => {
                let mut program = launcher.launch(cancel)?.for_agent(options.blind, task.kind);
                let outcome = program.lend(cancel, |program| task.learn_foreign(name, identity, program, hooks));
                launcher.has_shown_outputs.fetch_or(program.has_shown_outputs(), Ordering::Relaxed);
                outcome
            }
        }
    }

    /// Learns an `environment` that has this target's actions, with this target as its reference.
    pub fn referee(
        &self,
        name: &str,
        environment: &mut dyn Environment,
        options: &Options,
        hooks: Hooks<'_>,
    ) -> Result<Outcome, RunError> {
        Task::new(self, options)?.learn_foreign(name, || Identity::Name(name.to_owned()), environment, hooks)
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
            Body::World { world, .. } => Identity::of_scene(&world.text_without_looks()),
            Body::Automaton { canonical: dfa, .. } => Identity::of_automaton(dfa),
            Body::Machine(machine) => Identity::of_machine(machine),
            Body::Program(launcher) => Identity::of_program(&launcher.argv),
        }
    }
}
