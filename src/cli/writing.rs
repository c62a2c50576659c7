//! The files that a command is told to write: checked before the work, and written after it without loss.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, console};
use crate::files::{WriteError, check_writable, real_path, write_atomically, write_numbered};

/// A file to write, and the format that its extension names.
#[derive(Clone, Debug)]
pub struct OutFile<F> {
    pub path: PathBuf,
    pub format: F,
}

impl<F: Clone + Send + Sync + 'static> OutFile<F> {
    pub fn parser<E: Into<Failure> + 'static>(
        format_of: fn(&Path) -> Result<F, E>,
    ) -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(move |path| format_of(&path).map(|format| Self { path, format }))
    }
}

impl<F> AsRef<Path> for OutFile<F> {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

/// How far the work got. Only a result replaces an earlier file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Result,
    /// It goes beside an earlier file.
    Unfinished,
    /// It is not worth a second file.
    Fruitless,
}

impl Work {
    pub fn of(is_result: bool, is_worth_keeping: impl FnOnce() -> bool) -> Self {
        match is_result {
            true => Self::Result,
            false if is_worth_keeping() => Self::Unfinished,
            false => Self::Fruitless,
        }
    }

    /// Writes every file that it can, and gives the first failure.
    pub fn write_all<F, B: AsRef<[u8]>>(
        self,
        files: &[OutFile<F>],
        contents: impl Fn(&OutFile<F>) -> Result<B, Failure>,
    ) -> Result<(), Failure> {
        let write = |file: &OutFile<F>| Ok(self.write(&file.path, contents(file)?.as_ref())?);
        files.iter().map(write).fold(Ok(()), Result::and)
    }

    fn write(self, path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
        if self == Self::Result || !path.metadata().is_ok_and(|earlier| earlier.len() > 0) {
            return write_atomically(path, bytes);
        }
        console::tell(format_args!("{} is left as it was, since this run came to no result.", path.display()));
        if self == Self::Unfinished {
            let extension = path.extension().unwrap_or_default().display();
            let beside =
                write_numbered(|number| path.with_extension(format!("unfinished-{number}.{extension}")), bytes)?;
            console::tell(format_args!("What it had so far is in {}.", beside.display()));
        }
        Ok(())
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

/// The `VALUE` of `--option=VALUE`, or else the whole argument.
fn value_of(argument: &std::ffi::OsStr) -> &Path {
    let value = argument.to_str().and_then(|text| text.strip_prefix("--")?.split_once('='));
    value.map_or(Path::new(argument), |(_, value)| Path::new(value))
}
