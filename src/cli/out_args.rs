//! `--out FILE`, which `run`, `check` and `infer` share.

use super::writing::{OutFile, Work, check_paths};
use super::{Failure, console};
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind};
use crate::files::write_atomically;
use crate::formats::dot::Mdp;
use crate::run::Rule;
use crate::run::saving::Format;
use crate::world::World;

#[derive(Clone, Debug, clap::Args)]
pub struct OutArgs {
    /// Write the automaton as .dot, .jff, .json or .svg; repeatable
    #[arg(long, value_name = "FILE", value_parser = OutFile::parser(Format::of), help_heading = None)]
    out: Vec<OutFile<Format>>,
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
        check_paths("--out", &self.out)
    }

    /// The automaton of a `world` is laid out on its map, with sheets named by `rules`.
    pub fn write(&self, dfa: &Dfa, world: Option<&World>, rules: &[Rule], is_result: bool) -> Result<(), Failure> {
        let work = Work::of(is_result, || dfa.shortest_accepted().is_some());
        work.write_all(&self.out, |file| Ok(file.format.dfa_text(dfa, world, rules)?))
    }

    pub fn write_machine(&self, machine: &Machine, is_result: bool) -> Result<(), Failure> {
        let work = Work::of(is_result, || machine.output_names().len() > 1);
        work.write_all(&self.out, |file| Ok(file.format.machine_text(machine)?))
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
}
