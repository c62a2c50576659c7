//! The files that a command is told to write, and `--out FILE`, which `run`, `check` and `infer` share.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, console};
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind};
use crate::files::{WriteError, check_writable, real_path, write_atomically, write_numbered};
use crate::formats::dot::Mdp;
use crate::run::Rule;
use crate::run::saving::{Format, SaveError};
use crate::world::World;

#[derive(Clone, Debug)]
struct OutFile {
    path: PathBuf,
    format: Format,
}

fn out_file(path: PathBuf) -> Result<OutFile, SaveError> {
    Format::of(&path).map(|format| OutFile { path, format })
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
        self.check_kind(MachineKind::Dfa, alphabet)
    }

    /// The same for an automaton of any kind.
    pub fn check_kind(&self, kind: MachineKind, alphabet: &Alphabet) -> Result<(), Failure> {
        for OutFile { path, format } in &self.out {
            format.check(kind, alphabet).map_err(|cause| format!("--out {}: {cause}", path.display()))?;
        }
        check_paths("--out", &self.out.iter().map(|file| &file.path).collect::<Vec<_>>())
    }

    /// Writes every file that it can. The automaton of a `world` is laid out on its map, with sheets named by `rules`.
    pub fn write(&self, dfa: &Dfa, world: Option<&World>, rules: &[Rule]) -> Result<(), Failure> {
        self.write_by(write_atomically, |format| format.dfa_text(dfa, world, rules))
    }

    /// The same for a run that came to no result, which must not replace an earlier one.
    pub fn write_unfinished(&self, dfa: &Dfa, world: Option<&World>, rules: &[Rule]) -> Result<(), Failure> {
        let is_worth_keeping = dfa.shortest_accepted().is_some();
        self.write_by(
            |path, bytes| write_unfinished(path, bytes, is_worth_keeping),
            |format| format.dfa_text(dfa, world, rules),
        )
    }

    pub fn write_machine(&self, machine: &Machine) -> Result<(), Failure> {
        self.write_by(write_atomically, |format| format.machine_text(machine))
    }

    pub fn write_unfinished_machine(&self, machine: &Machine) -> Result<(), Failure> {
        let is_worth_keeping = machine.output_names().len() > 1;
        self.write_by(
            |path, bytes| write_unfinished(path, bytes, is_worth_keeping),
            |format| format.machine_text(machine),
        )
    }

    /// Writes the files that are DOT, and says so of the rest.
    pub fn write_mdp(&self, mdp: &Mdp) -> Result<(), Failure> {
        for OutFile { path, format } in &self.out {
            match format {
                Format::Dot => write_atomically(path, mdp.to_string().as_bytes())?,
                _ => console::tell(format_args!(
                    "{} is not written: a map with frequencies is only .dot",
                    path.display()
                )),
            }
        }
        Ok(())
    }

    fn write_by(
        &self,
        put: impl Fn(&Path, &[u8]) -> Result<(), WriteError>,
        text: impl Fn(Format) -> Result<String, SaveError>,
    ) -> Result<(), Failure> {
        let write = |file: &OutFile| -> Result<(), Failure> { Ok(put(&file.path, text(file.format)?.as_bytes())?) };
        let failures: Vec<Failure> = self.out.iter().filter_map(|file| write(file).err()).collect();
        failures.into_iter().next().map_or(Ok(()), Err)
    }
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

/// The `VALUE` of `--option=VALUE`, or else the whole argument.
fn value_of(argument: &std::ffi::OsStr) -> &Path {
    let value = argument.to_str().and_then(|text| text.strip_prefix("--")?.split_once('='));
    value.map_or(Path::new(argument), |(_, value)| Path::new(value))
}
