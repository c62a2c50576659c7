//! The files that a command is told to write, and `--out FILE`, which `run`, `check` and `infer` share.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, console};
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind};
use crate::diagram::{self, Anchors, Diagram, Options, Palette, Point};
use crate::files::{WriteError, check_writable, real_path, write_atomically, write_numbered};
use crate::formats::{dot, jflap, json};
use crate::run::Rule;
use crate::run::target::anchors::anchors_by_rules;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Dot,
    Jflap,
    Json,
    Svg,
}

const EXTENSIONS: [(&str, Format); 5] =
    [("dot", Format::Dot), ("gv", Format::Dot), ("jff", Format::Jflap), ("json", Format::Json), ("svg", Format::Svg)];

#[derive(Clone, Debug)]
struct OutFile {
    path: PathBuf,
    format: Format,
}

fn out_file(path: PathBuf) -> Result<OutFile, &'static str> {
    let extension = path.extension().unwrap_or_default();
    let known = EXTENSIONS.iter().find(|(name, _)| extension.eq_ignore_ascii_case(name));
    known.map(|&(_, format)| OutFile { path, format }).ok_or("its extension must be .dot, .jff, .json or .svg")
}

#[derive(Clone, Debug, clap::Args)]
pub struct OutArgs {
    /// Write the automaton as .dot, .jff, .json or .svg; repeatable
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(out_file), help_heading = None)]
    out: Vec<OutFile>,
}

impl OutArgs {
    /// Refuses, before the work, whatever [`write`](Self::write) could not or should not do after it.
    pub fn check(&self, alphabet: &Alphabet) -> Result<(), Failure> {
        if let Some(file) = self.out.iter().find(|file| file.format == Format::Jflap) {
            jflap::check_alphabet(alphabet).map_err(|cause| format!("--out {}: {cause}", file.path.display()))?;
        }
        check_paths("--out", &self.out.iter().map(|file| &file.path).collect::<Vec<_>>())
    }

    /// The same for an automaton of any kind.
    pub fn check_kind(&self, kind: MachineKind, alphabet: &Alphabet) -> Result<(), Failure> {
        match self.out.iter().find(|file| file.format == Format::Jflap && kind != MachineKind::Dfa) {
            Some(file) => Err(format!("--out {}: {}", file.path.display(), not_for_jflap(kind)).into()),
            None => self.check(alphabet),
        }
    }

    /// Writes every file that it can. The automaton of a `world` is laid out on its map, with sheets named by `rules`.
    pub fn write(&self, dfa: &Dfa, world: Option<&World>, rules: &[Rule]) -> Result<(), Failure> {
        self.write_by(write_atomically, |format| dfa_text(format, dfa, world, rules))
    }

    /// The same for a run that came to no result, which must not replace an earlier one.
    pub fn write_unfinished(&self, dfa: &Dfa, world: Option<&World>, rules: &[Rule]) -> Result<(), Failure> {
        let is_worth_keeping = dfa.shortest_accepted().is_some();
        self.write_by(
            |path, bytes| write_unfinished(path, bytes, is_worth_keeping),
            |format| dfa_text(format, dfa, world, rules),
        )
    }

    pub fn write_machine(&self, machine: &Machine) -> Result<(), Failure> {
        self.write_by(write_atomically, |format| machine_text(format, machine))
    }

    pub fn write_unfinished_machine(&self, machine: &Machine) -> Result<(), Failure> {
        let is_worth_keeping = machine.output_names().len() > 1;
        self.write_by(
            |path, bytes| write_unfinished(path, bytes, is_worth_keeping),
            |format| machine_text(format, machine),
        )
    }

    fn write_by(
        &self,
        put: impl Fn(&Path, &[u8]) -> Result<(), WriteError>,
        text: impl Fn(Format) -> Result<String, Failure>,
    ) -> Result<(), Failure> {
        let write = |file: &OutFile| -> Result<(), Failure> { Ok(put(&file.path, text(file.format)?.as_bytes())?) };
        let failures: Vec<Failure> = self.out.iter().filter_map(|file| write(file).err()).collect();
        failures.into_iter().next().map_or(Ok(()), Err)
    }
}

fn dfa_text(format: Format, dfa: &Dfa, world: Option<&World>, rules: &[Rule]) -> Result<String, Failure> {
    let rules: Vec<&Rule> = rules.iter().filter(|rule| !rule.is_whole).collect();
    let anchors = || world.map(|world| anchors_by_rules(dfa, world, &rules));
    Ok(match format {
        Format::Dot => dot::write(dfa),
        Format::Json => json::write(dfa),
        Format::Jflap => jflap_file(dfa, anchors().as_ref())?,
        Format::Svg => {
            let anchors = anchors();
            let options = Options::suited_to(dfa, anchors.as_ref());
            diagram::svg(&Diagram::new(dfa, anchors.as_ref(), options, None), &Palette::LIGHT)
        }
    })
}

fn machine_text(format: Format, machine: &Machine) -> Result<String, Failure> {
    Ok(match format {
        Format::Dot => dot::write_machine(machine),
        Format::Json => json::write_machine(machine),
        Format::Jflap => return Err(not_for_jflap(machine.kind()).into()),
        Format::Svg => {
            let options = Options::suited_to(machine.graph(), None);
            diagram::svg(&Diagram::of_machine(&machine.clone().into(), options, None), &Palette::LIGHT)
        }
    })
}

fn not_for_jflap(kind: MachineKind) -> String {
    format!("a {} is written as .dot, .json or .svg, and only a DFA as JFLAP's .jff", kind.noun())
}

/// Refuses, before the work, any of the paths given to `option` that cannot or should not be written.
pub fn check_paths(option: &str, paths: &[impl AsRef<Path>]) -> Result<(), Failure> {
    for path in paths.iter().map(AsRef::as_ref) {
        let refusal = |cause: &dyn std::fmt::Display| format!("{option} {}: {cause}", path.display());
        check_writable(path).map_err(|error| refusal(&error.cause))?;
        // Any other argument that names this file is an input or the journal, whatever the command.
        let real = real_path(path)?;
        let is_same = |other: &Path| real_path(other).is_ok_and(|other| other == real);
        let mentions = std::env::args_os().skip(2).filter(|argument| is_same(value_of(argument))).count();
        if mentions > paths.iter().filter(|other| is_same(other.as_ref())).count() {
            return Err(refusal(&"it would overwrite the command's own input or journal").into());
        }
    }
    Ok(())
}

/// Writes what unfinished work has so far. If `path` holds an earlier result, the bytes go to a new
/// file beside it, or nowhere unless they are worth keeping.
pub fn write_unfinished(path: &Path, bytes: &[u8], is_worth_keeping: bool) -> Result<(), WriteError> {
    if !path.metadata().is_ok_and(|earlier| earlier.len() > 0) {
        return write_atomically(path, bytes);
    }
    console::tell(format_args!("{} is left as it was, since this run came to no result.", path.display()));
    if is_worth_keeping {
        let extension = path.extension().unwrap_or_default().display();
        let beside = write_numbered(|number| path.with_extension(format!("unfinished-{number}.{extension}")), bytes)?;
        console::tell(format_args!("What it had so far is in {}.", beside.display()));
    }
    Ok(())
}

fn jflap_file(dfa: &Dfa, anchors: Option<&Anchors>) -> Result<String, jflap::UnwritableSymbol> {
    /// JFLAP draws self-loops above a state, and the start arrow to its left.
    const MARGIN: f32 = 60.0;
    let options = Options { dead_state: true, ..Options::suited_to(dfa, anchors) };
    let diagram = Diagram::new(dfa, anchors, options, None);
    jflap::write(dfa, |state| {
        let at = diagram.place(state).map_or(Point::ZERO, |at| at - diagram.bounds().min);
        [at.x + MARGIN, at.y + MARGIN]
    })
}

/// The `VALUE` of `--option=VALUE`, or else the whole argument.
fn value_of(argument: &std::ffi::OsStr) -> &Path {
    let value = argument.to_str().and_then(|text| text.strip_prefix("--")?.split_once('='));
    value.map_or(Path::new(argument), |(_, value)| Path::new(value))
}
