//! `--rule-out FILE`, which `run`, `watch`, `render` and `bench` share.

use super::Failure;
use super::writing::{OutFile, Work, check_paths};
use crate::run::Rule;
use crate::run::saving::{RuleWriter, rule_writer};

#[derive(Clone, Debug, clap::Args)]
pub struct RuleOutArgs {
    /// Write the learned rules as .dot, .json or .svg; repeatable
    #[arg(long, value_name = "FILE", value_parser = OutFile::parser(rule_writer), help_heading = "Options of a run")]
    rule_out: Vec<OutFile<RuleWriter>>,
}

impl RuleOutArgs {
    pub fn is_given(&self) -> bool {
        !self.rule_out.is_empty()
    }

    /// Refuses, before the work, the paths that cannot or should not be written.
    pub fn check(&self) -> Result<(), Failure> {
        check_paths("--rule-out", &self.rule_out)
    }

    pub fn write(&self, rules: &[Rule], is_result: bool) -> Result<(), Failure> {
        Work::of(is_result, || !rules.is_empty()).write_all(&self.rule_out, |file| Ok((file.format)(rules)))
    }
}
