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

mod anchors;
mod load;
mod patterns;
mod spec;
mod views;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::time::Duration;

pub use anchors::anchors;
pub use load::TargetOptions;

use super::driver::drive_as;
use super::journal::Identity;
use super::{Hooks, Options, Outcome, Parts, RunError, Subject};
use crate::automaton::{Alphabet, Dfa, TooManyStates};
use crate::environment::{DfaEnvironment, Environment};
use crate::external::{Program, ProgramError};
use crate::files::Source;
use crate::learn::LearnerKind;
use crate::world::{Simulation, World};
use views::LastingViews;

/// A world, an automaton or a program, ready to be learned any number of times. Cheap to clone.
#[derive(Clone)]
pub struct Target(Arc<Shared>);

struct Shared {
    name: String,
    path: Option<PathBuf>,
    max_states: usize,
    body: Body,
    warnings: Vec<String>,
}

enum Body {
    World {
        world: Arc<World>,
        truth: OnceLock<Result<Arc<Dfa>, TooManyStates>>,
    },
    Automaton {
        alphabet: Alphabet,
        /// What the limit on states is held against. A random automaton need not be drawn to know it.
        size: usize,
        canonical: LazyLock<Arc<Dfa>, Box<dyn FnOnce() -> Arc<Dfa> + Send>>,
    },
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
    #[error("{name}: the true automaton is past the limit of {limit} states (--max-states)")]
    TooLarge { name: String, limit: usize },
    #[error("a program has no true automaton to compare with")]
    Program,
}

impl Target {
    pub fn from_world(name: impl Into<String>, world: World) -> Self {
        Self::unfiled(name.into(), world.into())
    }

    pub fn from_dfa(name: impl Into<String>, dfa: &Dfa) -> Self {
        Self::unfiled(name.into(), Body::automaton(dfa.minimise()))
    }

    /// Starts the program, to hear its actions. The first run uses that process, and each later run a new one.
    pub fn program(argv: impl IntoIterator<Item: Into<OsString>>, timeout: Duration) -> Result<Self, ProgramError> {
        let argv: Vec<OsString> = argv.into_iter().map(Into::into).collect();
        let words: Vec<_> = argv.iter().map(|argument| argument.to_string_lossy()).collect();
        let name = shlex::try_join(words.iter().map(AsRef::as_ref)).unwrap_or_else(|_| words.join(" "));
        let first = Program::start(&argv, timeout, None)?;
        let launcher = Launcher { alphabet: first.alphabet().clone(), first: Mutex::new(Some(first)), argv, timeout };
        Ok(Self::unfiled(name, Body::Program(Box::new(launcher))))
    }

    fn unfiled(name: String, body: Body) -> Self {
        Self(Arc::new(Shared {
            name,
            path: None,
            max_states: TargetOptions::DEFAULT_MAX_STATES,
            body,
            warnings: Vec::new(),
        }))
    }

    /// As the user gave it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Another version of this world, with the same name and limit but no file.
    pub fn edited(&self, world: World) -> Self {
        Self(Arc::new(Shared {
            name: self.0.name.clone(),
            path: None,
            max_states: self.0.max_states,
            body: world.into(),
            warnings: Vec::new(),
        }))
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

    /// The learner to use when none is asked for.
    pub fn usual_learner(&self) -> LearnerKind {
        self.world().map(|world| world.learner()).unwrap_or_default()
    }

    /// The canonical DFA. A world's is computed by the first call, which other callers wait for.
    pub fn truth(&self) -> Result<&Arc<Dfa>, NoTruth> {
        let limit = self.0.max_states;
        let too_large = |limit| NoTruth::TooLarge { name: self.0.name.clone(), limit };
        match &self.0.body {
            Body::World { world, truth, .. } => {
                let truth = truth.get_or_init(|| world.true_automaton(limit).map(Arc::new));
                truth.as_ref().map_err(|error| too_large(error.limit))
            }
            Body::Automaton { size, .. } if *size > limit => Err(too_large(limit)),
            Body::Automaton { canonical: dfa, .. } => Ok(dfa),
            Body::Program(_) => Err(NoTruth::Program),
        }
    }

    /// A new environment, unless this is a program. Its views are the same in every process.
    pub fn environment(&self) -> Option<Box<dyn Environment + '_>> {
        match &self.0.body {
            Body::World { world, .. } => Some(Box::new(LastingViews::new(world))),
            Body::Automaton { canonical: dfa, .. } => Some(Box::new(DfaEnvironment::new(dfa))),
            Body::Program(_) => None,
        }
    }

    /// Learns the target. Where it has no [`truth`](Self::truth), the run is unaided and unverified.
    pub fn run(&self, options: &Options, hooks: Hooks<'_>) -> Result<Outcome, RunError> {
        let (cancel, truth) = (hooks.cancel, self.truth().ok().map(Arc::as_ref));
        let learn = |environment: &mut dyn Environment| {
            let subject = Subject { name: self.name(), alphabet: self.alphabet(), environment, truth };
            drive_as(|| self.identity(), subject, Parts::default(), options, hooks)
        };
        match &self.0.body {
            Body::World { world, .. } if options.journal.is_some() => learn(&mut LastingViews::new(world)),
            Body::World { world, .. } => learn(&mut Simulation::new(world)),
            Body::Automaton { canonical: dfa, .. } => learn(&mut DfaEnvironment::new(dfa)),
            Body::Program(launcher) => launcher.launch(cancel)?.for_agent(options.blind).lend(cancel, learn),
        }
    }

    fn identity(&self) -> Identity {
        match &self.0.body {
            Body::World { world, .. } => Identity::of_scene(&world.source().text),
            Body::Automaton { canonical: dfa, .. } => Identity::of_automaton(dfa),
            Body::Program(launcher) => Identity::of_program(&launcher.argv),
        }
    }
}

impl std::fmt::Debug for Target {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Target").field(&self.0.name).finish()
    }
}

struct Launcher {
    argv: Vec<OsString>,
    timeout: Duration,
    alphabet: Alphabet,
    first: Mutex<Option<Program>>,
}

impl Launcher {
    fn launch(&self, cancel: Option<&AtomicBool>) -> Result<Program, ProgramError> {
        let first = self.first.lock().ok().and_then(|mut first| first.take());
        let program = first.map_or_else(|| Program::start(&self.argv, self.timeout, cancel), Ok)?;
        if *program.alphabet() == self.alphabet {
            return Ok(program);
        }
        let cause = format!("its actions were {} and are now {}", self.alphabet, program.alphabet());
        Err(ProgramError { program: self.argv[0].to_string_lossy().into_owned(), cause })
    }
}
