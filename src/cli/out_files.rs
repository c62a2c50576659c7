//! `--out FILE`, which `run`, `check` and `infer` share.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::Failure;
use crate::automaton::{Alphabet, Dfa};
use crate::diagram::{self, Anchors, Diagram, Options, Palette, Point};
use crate::files::write_atomically;
use crate::formats::{dot, jflap, json};
use crate::run::target::anchors;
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
    fn paths(&self) -> impl Iterator<Item = &Path> {
        self.out.iter().map(|file| file.path.as_path())
    }

    /// Refuses, before the work, whatever [`write`](Self::write) could not or should not do after it.
    pub fn check(&self, alphabet: &Alphabet) -> Result<(), Failure> {
        self.out.iter().try_for_each(|file| {
            self.check_one(file, alphabet).map_err(|cause| format!("--out {}: {cause}", file.path.display()).into())
        })
    }

    fn check_one(&self, file: &OutFile, alphabet: &Alphabet) -> Result<(), Failure> {
        if file.format == Format::Jflap {
            jflap::check_alphabet(alphabet)?;
        }
        let real = real_path(&file.path).ok_or("its folder does not exist")?;
        if real.exists() && !real.is_file() {
            return Err("it is not an ordinary file".into());
        }
        // Any other argument that names this file is an input or the journal, whatever the command.
        let is_same = |path: &Path| real_path(path).as_ref() == Some(&real);
        let mentions = std::env::args_os().skip(1).filter(|argument| is_same(value_of(argument))).count();
        if mentions > self.paths().filter(|path| is_same(path)).count() {
            return Err("it would overwrite the command's own input or journal".into());
        }
        let probe = tempfile::tempfile_in(real.parent().unwrap_or(&real));
        probe.map(drop).map_err(|error| format!("cannot write in its folder: {}", error.kind()).into())
    }

    /// Writes every file that it can. The automaton of a `world` is laid out on its map.
    pub fn write(&self, dfa: &Dfa, world: Option<&World>) -> Result<(), Failure> {
        let write = |file: &OutFile| -> Result<(), Failure> {
            let anchors = || world.map(|world| anchors(dfa, world));
            let text = match file.format {
                Format::Dot => dot::write(dfa),
                Format::Json => json::write(dfa),
                Format::Jflap => jflap_file(dfa, anchors().as_ref())?,
                Format::Svg => {
                    let anchors = anchors();
                    let options = Options::suited_to(dfa, anchors.as_ref());
                    diagram::svg(&Diagram::new(dfa, anchors.as_ref(), options, None), &Palette::LIGHT)
                }
            };
            Ok(write_atomically(&file.path, text.as_bytes())?)
        };
        let failures: Vec<Failure> = self.out.iter().filter_map(|file| write(file).err()).collect();
        failures.into_iter().next().map_or(Ok(()), Err)
    }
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

/// `path` with its links followed, though the file itself need not exist.
fn real_path(path: &Path) -> Option<PathBuf> {
    let in_real_folder =
        || Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder)
}

/// The `VALUE` of `--option=VALUE`, or else the whole argument.
fn value_of(argument: &std::ffi::OsStr) -> &Path {
    let value = argument.to_str().and_then(|text| text.strip_prefix("--")?.split_once('='));
    value.map_or(Path::new(argument), |(_, value)| Path::new(value))
}
