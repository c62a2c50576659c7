//! Builds a [`Target`] from its text.

use std::sync::Arc;

use super::patterns::{self, Company};
use super::spec::{FileKind, Spec, missing};
use super::{Body, Shared, Target};
use crate::automaton::{Alphabet, Automaton, Dfa, random_dfa, seeded_rng};
use crate::files::{InputError, NamedFile, Source};
use crate::formats::{Reading, dot, jflap, json};
use crate::world::{Cell, World, import};

/// What some kinds of target need besides their name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TargetOptions {
    /// For `regex:`, in place of its own letters.
    pub alphabet: Option<Alphabet>,
    /// For a Sokoban file, from 1.
    pub level: Option<usize>,
    /// For a MovingAI map.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// Of the true automaton, before minimising.
    pub max_states: usize,
}

impl Default for TargetOptions {
    fn default() -> Self {
        Self { alphabet: None, level: None, start: None, goal: None, max_states: Self::DEFAULT_MAX_STATES }
    }
}

impl TargetOptions {
    pub const DEFAULT_MAX_STATES: usize = World::DEFAULT_MAX_STATES;

    /// Refuses the options that are set and that a program has no use for.
    pub fn check_for_program(&self) -> Result<(), InputError> {
        self.check_for(&[])
    }

    /// An option that changed nothing would leave the user believing that it had.
    fn check_for(&self, specs: &[Spec<'_>]) -> Result<(), InputError> {
        let has_regex = specs.iter().any(|spec| matches!(spec, Spec::Regex(_)));
        let has = |wanted| specs.iter().any(|spec| matches!(spec, Spec::File(_, kind) if *kind == wanted));
        let uses = [
            ("--alphabet", self.alphabet.is_some(), has_regex, "a `regex:` target"),
            ("--level", self.level.is_some(), has(FileKind::Sokoban), "a Sokoban file (.xsb, .sok, .txt)"),
            ("--start", self.start.is_some(), has(FileKind::MovingAi), "a MovingAI .map"),
            ("--goal", self.goal.is_some(), has(FileKind::MovingAi), "a MovingAI .map"),
        ];
        match uses.iter().find(|&&(_, is_set, applies, _)| is_set && !applies) {
            Some((option, _, _, kind)) => Err(InputError::about(option, format!("it applies only to {kind}"))),
            None => Ok(()),
        }
    }

    /// An automaton is its own environment, so a lower `max_states` takes away only the referee.
    fn most_built_states(&self) -> usize {
        self.max_states.max(Self::DEFAULT_MAX_STATES)
    }
}

impl Target {
    /// `spec` is a built-in scene's name, `regex:PATTERN`, `random:STATES,SYMBOLS,SEED` or a file.
    pub fn load(spec: &str, options: &TargetOptions) -> Result<Self, InputError> {
        Self::load_all(&[spec], options).map(|mut targets| targets.remove(0))
    }

    /// [`load`](Self::load), for a `spec` that may not name a file.
    pub fn named(spec: &str, options: &TargetOptions) -> Result<Self, InputError> {
        let parsed = Spec::without_file(spec).ok_or_else(|| Source::new(spec, "").errors(vec![missing(spec)]))?;
        build(spec, &parsed, Company::None, options)
    }

    /// [`load`](Self::load), for a file that has no folder. A scene's pictures are looked for among `others`.
    pub fn from_file(file: NamedFile, others: &[NamedFile], options: &TargetOptions) -> Result<Self, InputError> {
        let kind =
            FileKind::of(file.name.as_ref()).map_err(|problem| Source::new(&file.name, "").errors(vec![problem]))?;
        let source = Source::of_file(file, kind.size_limit())?;
        let (body, mut warnings) = from_source(&source, kind, |world| world.with_pictures_among(others), options)?;
        if let Body::World { world, .. } = &body {
            let lacks = |file| format!("The picture {file:?} is left out. To see it, open it together with the scene.");
            warnings.extend(world.missing_pictures().map(lacks));
        }
        Ok(Shared::new(source.name, body, options.max_states, warnings).into())
    }

    /// Each option goes to the targets that it applies to, and is refused if there is none.
    pub fn load_all(specs: &[impl AsRef<str>], options: &TargetOptions) -> Result<Vec<Self>, InputError> {
        let parsed: Vec<_> = specs.iter().map(|spec| Spec::parse(spec.as_ref())).collect::<Result<_, _>>()?;
        options.check_for(&parsed)?;
        specs.iter().zip(&parsed).map(|(name, spec)| build(name.as_ref(), spec, Company::None, options)).collect()
    }

    /// Two targets whose languages are to be compared. A pattern's `.` and classes range over the other's
    /// symbols too, and between two patterns also over letters that neither names.
    pub fn load_pair(names: [&str; 2], options: &TargetOptions) -> Result<[Self; 2], InputError> {
        let specs = [Spec::parse(names[0])?, Spec::parse(names[1])?];
        options.check_for(&specs)?;
        let load = |side: usize, company: Company<'_>| build(names[side], &specs[side], company, options);
        match specs {
            [Spec::Regex(first), Spec::Regex(second)] => {
                Ok([load(0, Company::Pattern(second))?, load(1, Company::Pattern(first))?])
            }
            [Spec::Regex(_), _] => {
                let second = load(1, Company::None)?;
                Ok([load(0, Company::Symbols(second.alphabet()))?, second])
            }
            _ => {
                let first = load(0, Company::None)?;
                let second = load(1, Company::Symbols(first.alphabet()))?;
                Ok([first, second])
            }
        }
    }

    /// A target to set beside an automaton over `symbols`. A pattern's `.` and classes range over those too.
    pub fn load_beside(name: &str, symbols: &Alphabet, options: &TargetOptions) -> Result<Self, InputError> {
        let spec = Spec::parse(name)?;
        options.check_for(std::slice::from_ref(&spec))?;
        build(name, &spec, Company::Symbols(symbols), options)
    }

    /// The target `name`, as the referee of an environment with these `actions`. They must have the same actions,
    /// except that a pattern rejects those that it does not match.
    pub fn load_reference(name: &str, actions: &Alphabet, options: &TargetOptions) -> Result<Self, InputError> {
        let mut reference = Self::load_beside(name, actions, options)?;
        if let (Spec::Regex(_), Body::Automaton { canonical, alphabet, .. }) = (Spec::parse(name)?, &reference.0.body)
            && alphabet != actions
        {
            let wider = alphabet.union(actions).map_err(|error| InputError::about(name, error.to_string()))?;
            let (body, warnings) = (Body::automaton(canonical.widen(&wider).minimise()), reference.warnings().to_vec());
            reference = Shared::new(name.to_owned(), body, options.max_states, warnings).into();
        }
        reference.check_as_reference(actions)?;
        Ok(reference)
    }

    /// Refuses to referee an environment whose `actions` are not this target's.
    pub fn check_as_reference(&self, actions: &Alphabet) -> Result<(), InputError> {
        let only_in = |own: &Alphabet, other: &Alphabet| {
            Alphabet::new(own.names().filter(|name| other.symbol(name).is_none())).ok().filter(|rest| !rest.is_empty())
        };
        let sides = [("reference", only_in(self.alphabet(), actions)), ("program", only_in(actions, self.alphabet()))];
        let faults: Vec<_> =
            sides.into_iter().filter_map(|(side, own)| Some(format!("only the {side} has {}", own?))).collect();
        let message = || format!("a reference must have the program's actions, but {}", faults.join(", and "));
        if faults.is_empty() { Ok(()) } else { Err(InputError::about(self.name(), message())) }
    }

    /// This program, with the target `name` as its [reference](Self::load_reference).
    pub fn with_reference(&self, name: &str, options: &TargetOptions) -> Result<Self, InputError> {
        let Body::Program(launcher) = &self.0.body else {
            return Err(InputError::about(self.name(), "it is its own referee; only a program takes a reference"));
        };
        let reference = Self::load_reference(name, self.alphabet(), options)?;
        let warnings = reference.warnings().to_vec();
        let body = Body::Program(Box::new(launcher.with_reference(reference)));
        Ok(Shared::new(self.0.name.clone(), body, options.max_states, warnings).into())
    }
}

fn build(name: &str, spec: &Spec<'_>, company: Company<'_>, options: &TargetOptions) -> Result<Target, InputError> {
    let (body, warnings) = match *spec {
        Spec::BuiltIn(ref source) => scene(source)?,
        Spec::Regex(pattern) => {
            automaton(patterns::read(pattern, options.alphabet.as_ref(), company, options.most_built_states())?)
        }
        Spec::Random(numbers) => {
            (from_random(numbers, options).map_err(|cause| InputError::about(name, cause))?, Vec::new())
        }
        Spec::File(path, kind) => {
            let with_pictures = |world: World| world.with_pictures(path.parent().unwrap_or(path));
            from_source(&Source::read(path, kind.size_limit())?, kind, with_pictures, options)?
        }
    };
    let path = if let Spec::File(path, _) = spec { Some(path.to_path_buf()) } else { None };
    Ok(Shared { path, ..Shared::new(name.to_owned(), body, options.max_states, warnings) }.into())
}

/// A body, and the warnings about its text.
type Loaded = (Body, Vec<String>);

fn scene(source: &Source) -> Result<Loaded, InputError> {
    Ok((World::parse(source)?.into(), Vec::new()))
}

fn automaton(reading: impl Into<Reading<Automaton>>) -> Loaded {
    match reading.into() {
        Reading { automaton: Automaton::Dfa(dfa), warnings } => (Body::automaton(dfa), warnings),
        Reading { automaton: Automaton::Machine(machine), warnings } => (Body::Machine(Arc::new(machine)), warnings),
    }
}

fn from_source(
    source: &Source,
    kind: FileKind,
    with_pictures: impl FnOnce(World) -> Result<World, InputError>,
    options: &TargetOptions,
) -> Result<Loaded, InputError> {
    let limit = options.most_built_states();
    match kind {
        FileKind::Dot | FileKind::Jflap | FileKind::Json if source.text.trim_start().is_empty() => {
            Err(InputError::about(&source.name, "the file is empty"))
        }
        FileKind::Scene => Ok((with_pictures(World::parse(source)?)?.into(), Vec::new())),
        FileKind::Dot => dot::reading(source, limit).map(automaton),
        FileKind::Jflap => jflap::reading(source, limit).map(automaton),
        FileKind::Json => json::reading(source, limit).map(automaton),
        FileKind::Sokoban => scene(&import::sokoban(source, options.level.unwrap_or(1))?),
        FileKind::MovingAi => match options.start.zip(options.goal) {
            Some((start, goal)) => scene(&import::moving_ai(source, start, goal)?),
            None => Err(InputError::about(&source.name, "a MovingAI map needs --start X,Y and --goal X,Y")),
        },
    }
}

fn from_random(numbers: &str, options: &TargetOptions) -> Result<Body, String> {
    let numbers: Option<Vec<u64>> = numbers.split(',').map(|number| number.trim().parse().ok()).collect();
    let Some(&[states @ 1..=u64::MAX, symbols @ 1..=u64::MAX, seed]) = numbers.as_deref() else {
        return Err(
            "expected random:STATES,SYMBOLS,SEED with at least one state and symbol, as in random:100,4,1".into()
        );
    };
    let [states, symbols] = [states, symbols].map(|count| usize::try_from(count).unwrap_or(usize::MAX));
    let alphabet = Alphabet::of_size(symbols).map_err(|error| error.to_string())?;
    if states > options.most_built_states() {
        return Err(format!("it is past the limit of {} states (--max-states)", options.most_built_states()));
    } else if states > Dfa::state_limit(symbols, states) {
        return Err(format!("it is past the limit of {} transitions", Dfa::MAX_TRANSITIONS));
    }
    Ok(Body::lazy_automaton(alphabet.clone(), states, move || random_dfa(&alphabet, states, &mut seeded_rng(seed))))
}
