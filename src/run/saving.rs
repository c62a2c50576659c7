//! An automaton or its rules as the text of a file, in the format that the file's extension names.

use std::path::Path;

use super::rules::{self, Rule};
use super::target::anchors::anchors_by_rules;
use crate::automaton::{Alphabet, Dfa, Machine, MachineKind};
use crate::diagram::{self, Anchors, Diagram, Options, Palette, Point};
use crate::files::by_extension;
use crate::formats::{dot, jflap, json};
use crate::world::World;

#[derive(Clone, Debug, thiserror::Error)]
pub enum SaveError {
    #[error("its extension must be {0}")]
    Extension(&'static str),
    #[error("a {} is written as .dot, .json or .svg, and only a DFA as JFLAP's .jff", .0.noun())]
    NotForJflap(MachineKind),
    #[error(transparent)]
    Symbol(#[from] jflap::UnwritableSymbol),
}

/// Of an automaton's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Dot,
    Jflap,
    Json,
    Svg,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self, SaveError> {
        let known =
            [("dot", Self::Dot), ("gv", Self::Dot), ("jff", Self::Jflap), ("json", Self::Json), ("svg", Self::Svg)];
        by_extension(path, &known).ok_or(SaveError::Extension(".dot, .jff, .json or .svg"))
    }

    /// Refuses, before the work, an automaton that this format could not hold.
    pub fn check(self, kind: MachineKind, alphabet: &Alphabet) -> Result<(), SaveError> {
        match (self, kind) {
            (Self::Jflap, MachineKind::Dfa) => Ok(jflap::check_alphabet(alphabet)?),
            (Self::Jflap, _) => Err(SaveError::NotForJflap(kind)),
            _ => Ok(()),
        }
    }

    /// The automaton of a `world` is laid out on its map, with sheets named by `rules`.
    pub fn dfa_text(self, dfa: &Dfa, world: Option<&World>, rules: &[Rule]) -> Result<String, SaveError> {
        let rules: Vec<&Rule> = rules.iter().filter(|rule| !rule.is_whole).collect();
        let anchors = || world.map(|world| anchors_by_rules(dfa, world, world.start(), &rules));
        Ok(match self {
            Self::Dot => dot::write(dfa),
            Self::Json => json::write(dfa),
            Self::Jflap => jflap_file(dfa, anchors().as_ref())?,
            Self::Svg => {
                let anchors = anchors();
                let options = Options::suited_to(dfa, anchors.as_ref());
                diagram::svg(&Diagram::new(dfa, anchors.as_ref(), options, None), &Palette::LIGHT)
            }
        })
    }

    pub fn machine_text(self, machine: &Machine) -> Result<String, SaveError> {
        Ok(match self {
            Self::Dot => dot::write_machine(machine),
            Self::Json => json::write_machine(machine),
            Self::Jflap => return Err(SaveError::NotForJflap(machine.kind())),
            Self::Svg => {
                let options = Options::suited_to(machine.graph(), None);
                diagram::svg(&Diagram::of_machine(&machine.clone().into(), options, None), &Palette::LIGHT)
            }
        })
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

pub type RuleWriter = fn(&[Rule]) -> String;

pub fn rule_writer(path: &Path) -> Result<RuleWriter, SaveError> {
    let known: [(&str, RuleWriter); 4] =
        [("dot", rules::to_dot), ("gv", rules::to_dot), ("json", rules::to_json), ("svg", rules::to_svg)];
    by_extension(path, &known).ok_or(SaveError::Extension(".dot, .json or .svg"))
}
