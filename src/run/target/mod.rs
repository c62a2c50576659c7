//! Whatever a command's TARGET names.
//!
//! ```
//! use automaze::run::target::{Target, TargetOptions};
//! use automaze::run::{Hooks, Options, Verdict};
//!
//! let target = Target::load("regex:b|(aa)+", &TargetOptions::default())?;
//! let outcome = target.run(&Options::default(), Hooks::default())?;
//! assert_eq!((outcome.report.verdict, outcome.hypothesis.len()), (Verdict::Exact, 5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod anchors;
mod comparison;
mod launcher;
mod learning;
mod load;
mod machines;
mod patterns;
mod reference;
mod spec;
mod views;
mod wire;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

pub use anchors::anchors;
pub use comparison::{CompareError, Comparison};
pub use load::TargetOptions;

use super::Options;
use super::faults::{Faults, Faulty};
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind, TooManyStates};
use crate::environment::{DfaEnvironment, Environment, MachineEnvironment};
use crate::external::ProgramError;
use crate::files::Source;
use crate::learn::LearnerKind;
use crate::world::{TooLarge, World};
use launcher::Launcher;
use views::NamedViews;

/// A world, an automaton or a program, ready to be learned any number of times. Cheap to clone.
#[derive(Clone)]
pub struct Target(Arc<Shared>);

struct Shared {
    name: String,
    path: Option<PathBuf>,
    max_states: usize,
    body: Body,
    warnings: Vec<String>,
    /// Its true Moore machine, and its true Mealy machine.
    machines: [OnceLock<Result<Arc<Machine>, NoTruth>>; 2],
}

impl Shared {
    fn new(name: String, body: Body, max_states: usize, warnings: Vec<String>) -> Self {
        Self { name, path: None, max_states, body, warnings, machines: Default::default() }
    }
}

impl From<Shared> for Target {
    fn from(shared: Shared) -> Self {
        Self(Arc::new(shared))
    }
}

enum Body {
    World {
        world: Arc<World>,
        truth: OnceLock<Result<Arc<Dfa>, TooLarge>>,
    },
    Automaton {
        alphabet: Alphabet,
        /// What the limit on states is held against. A random automaton need not be drawn to know it.
        size: usize,
        canonical: LazyLock<Arc<Dfa>, Box<dyn FnOnce() -> Arc<Dfa> + Send>>,
    },
    /// Canonical.
    Machine(Arc<Machine>),
    Program(Box<Launcher>),
}

impl Body {
    fn automaton(canonical: Dfa) -> Self {
        Self::lazy_automaton(canonical.alphabet().clone(), canonical.len(), || canonical)
    }

    fn lazy_automaton(alphabet: Alphabet, size: usize, build: impl FnOnce() -> Dfa + Send + 'static) -> Self {
        Self::Automaton { alphabet, size, canonical: LazyLock::new(Box::new(|| Arc::new(build()))) }
    }
}

impl From<World> for Body {
    fn from(world: World) -> Self {
        Self::World { world: Arc::new(world), truth: OnceLock::new() }
    }
}

/// Why a target has no true automaton.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoTruth {
    #[error("{name}: the true automaton is past the limit of {limit} states{cause}")]
    TooLarge { name: String, limit: usize, cause: String },
    #[error("a program has no true automaton to compare with")]
    Program,
    #[error("{name} is a {}: it gives outputs, and accepts no words", kind.noun())]
    Outputs { name: String, kind: MachineKind },
}

impl Target {
    pub fn from_world(name: impl Into<String>, world: World) -> Self {
        Self::unfiled(name.into(), world.into())
    }

    pub fn from_dfa(name: impl Into<String>, dfa: &Dfa) -> Self {
        Self::unfiled(name.into(), Body::automaton(dfa.minimise()))
    }

    pub fn from_machine(name: impl Into<String>, machine: &Machine) -> Self {
        Self::unfiled(name.into(), Body::Machine(Arc::new(machine.minimise())))
    }

    /// Starts the program, to hear its actions. The first run uses that process, and each later run a new one.
    pub fn program(argv: impl IntoIterator<Item: Into<OsString>>, timeout: Duration) -> Result<Self, ProgramError> {
        let argv: Vec<OsString> = argv.into_iter().map(Into::into).collect();
        let words: Vec<_> = argv.iter().map(|argument| argument.to_string_lossy()).collect();
        let name = shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_else(|_| words.join(" "));
        Ok(Self::unfiled(name, Body::Program(Box::new(Launcher::new(argv, timeout)?))))
    }

    fn unfiled(name: String, body: Body) -> Self {
        Shared::new(name, body, TargetOptions::DEFAULT_MAX_STATES, Vec::new()).into()
    }

    /// Whether one is a clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// As the user gave it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Another version of this world, with the same name and limit but no file.
    pub fn edited(&self, world: World) -> Self {
        Shared::new(self.0.name.clone(), world.into(), self.0.max_states, Vec::new()).into()
    }

    /// The limit on its true automaton.
    pub fn max_states(&self) -> usize {
        self.0.max_states
    }

    /// Where its text could mean something else, and how it was read there. Each is ready to print.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    pub fn alphabet(&self) -> &Alphabet {
        match &self.0.body {
            Body::World { world, .. } => world.alphabet(),
            Body::Automaton { alphabet, .. } => alphabet,
            Body::Machine(machine) => machine.alphabet(),
            Body::Program(launcher) => &launcher.alphabet,
        }
    }

    pub fn world(&self) -> Option<&Arc<World>> {
        if let Body::World { world, .. } = &self.0.body { Some(world) } else { None }
    }

    /// The scene's text. For a Sokoban level or a MovingAI map, the scene that it was turned into.
    pub fn source(&self) -> Option<&Source> {
        self.world().map(|world| world.source())
    }

    pub fn is_program(&self) -> bool {
        matches!(self.0.body, Body::Program(_))
    }

    /// Whether a run with these options must allow for slips and wrong answers.
    pub fn is_noisy(&self, options: &Options) -> bool {
        options.noisy || self.world().is_some_and(|world| world.scene().is_noisy())
    }

    /// The learner to use when none is asked for.
    pub fn usual_learner(&self) -> LearnerKind {
        self.world().filter(|world| !world.scene().is_noisy()).map(|world| world.learner()).unwrap_or_default()
    }

    /// `options` with no reset, if the scene is usually learned so and they ask for nothing that needs resets.
    pub fn with_usual_resets(&self, options: Options) -> Options {
        let is_usual = self.world().is_some_and(|world| world.scene().no_reset) && !self.is_noisy(&options);
        Options { no_reset: options.no_reset || (is_usual && options.needs_resets().is_none()), ..options }
    }

    /// What it is learned as when nothing else is asked for: a machine's own kind, a reference's, or a DFA.
    pub fn kind(&self) -> MachineKind {
        match &self.0.body {
            Body::Machine(machine) => machine.kind(),
            Body::Program(launcher) => launcher.reference.as_ref().map(Self::kind).unwrap_or_default(),
            Body::World { .. } | Body::Automaton { .. } => MachineKind::Dfa,
        }
    }

    /// The canonical DFA. A world's is computed by the first call, which other callers wait for.
    pub fn truth(&self) -> Result<&Arc<Dfa>, NoTruth> {
        let limit = self.0.max_states;
        match &self.0.body {
            Body::World { world, truth, .. } => {
                let truth = truth.get_or_init(|| world.true_automaton(limit).map(Arc::new));
                truth.as_ref().map_err(|error| self.too_large(error.clone()))
            }
            Body::Automaton { size, .. } if *size > limit => Err(self.too_large(TooManyStates { limit })),
            Body::Automaton { canonical: dfa, .. } => Ok(dfa),
            Body::Machine(machine) => Err(NoTruth::Outputs { name: self.0.name.clone(), kind: machine.kind() }),
            Body::Program(launcher) => launcher.reference.as_ref().ok_or(NoTruth::Program)?.truth(),
        }
    }

    /// The canonical Mealy machine of what an agent is shown, or for any other `kind` the Moore machine.
    pub fn true_machine(&self, kind: MachineKind) -> Result<Arc<Machine>, NoTruth> {
        let limit = self.0.max_states;
        let build = || {
            let built = match &self.0.body {
                Body::World { world, .. } => machines::of_world(world, kind, limit),
                Body::Automaton { .. } => machines::of_dfa(self.truth()?, kind).map_err(TooLarge::from),
                Body::Machine(machine) if machine.kind() == kind && machine.len() <= limit => {
                    return Ok(machine.clone());
                }
                Body::Machine(machine) => machines::of_machine(machine, kind, limit).map_err(TooLarge::from),
                Body::Program(launcher) => {
                    return launcher.reference.as_ref().ok_or(NoTruth::Program)?.true_machine(kind);
                }
            };
            built.map(Arc::new).map_err(|error| self.too_large(error))
        };
        self.0.machines[usize::from(kind == MachineKind::Mealy)].get_or_init(build).clone()
    }

    pub(crate) fn too_large(&self, error: impl Into<TooLarge>) -> NoTruth {
        let TooLarge { limit, cause } = error.into();
        NoTruth::TooLarge { name: self.0.name.clone(), limit, cause }
    }

    /// A new environment, unless this is a program. It never slips, and its views are the same in every process.
    pub fn environment(&self) -> Option<Box<dyn Environment + '_>> {
        match &self.0.body {
            Body::World { world, .. } => Some(Box::new(NamedViews::new(world))),
            Body::Automaton { canonical: dfa, .. } => Some(Box::new(DfaEnvironment::new(dfa))),
            Body::Machine(machine) => Some(Box::new(MachineEnvironment::new(machine))),
            Body::Program(_) => None,
        }
    }

    /// [`environment`](Self::environment), with a scene's slips and wrong views drawn from `seed`.
    pub fn noisy_environment(&self, seed: u64) -> Option<Box<dyn Environment + '_>> {
        let environment = self.environment()?;
        Some(match self.world().and_then(|world| Faults::of(world, seed)) {
            Some(faults) => Box::new(Faulty { environment, faults }),
            None => environment,
        })
    }
}

impl std::fmt::Debug for Target {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Target").field(&self.0.name).finish()
    }
}
