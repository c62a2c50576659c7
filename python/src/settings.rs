//! Keyword arguments. The command line's own parser reads them, so each option is defined and checked once.

use automaze::cli::{RunArgs, TargetArgs};
use automaze::run::target::TargetOptions;
use clap::{CommandFactory, Parser};
use pyo3::prelude::*;

use crate::refusal;

#[pyclass(frozen)]
#[derive(Parser)]
#[command(disable_help_flag = true)]
pub struct Settings {
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    target: TargetArgs,
}

/// Reads `--name=value` arguments. An error is cut before its advice on usage.
pub fn parse<T: Parser>(arguments: Vec<std::ffi::OsString>) -> PyResult<T> {
    T::try_parse_from(["automaze".into()].into_iter().chain(arguments)).map_err(|error| {
        let text = error.to_string();
        refusal(text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default().trim_end())
    })
}

impl Settings {
    pub fn target(&self) -> TargetOptions {
        self.target.options()
    }
}

#[pymethods]
impl Settings {
    #[new]
    fn new(arguments: Vec<std::ffi::OsString>) -> PyResult<Self> {
        parse(arguments)
    }

    /// Each option's keyword, its flag, and the values that it may have if they are listed.
    #[staticmethod]
    fn known() -> Vec<(String, String, Vec<String>)> {
        let describe = |option: &clap::Arg| {
            let values = option.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect();
            Some((option.get_id().to_string(), format!("--{}", option.get_long()?), values))
        };
        Self::command().get_arguments().filter_map(describe).collect()
    }

    /// The keywords that take no value on the command line.
    #[staticmethod]
    fn switches() -> Vec<String> {
        let command = Self::command();
        let switches = command.get_arguments().filter(|option| !option.get_action().takes_values());
        switches.map(|option| option.get_id().to_string()).collect()
    }

    /// Refuses the options of a target, where there is none.
    fn check_without_target(&self) -> PyResult<()> {
        self.target().check_for_program().map_err(refusal)
    }
}
