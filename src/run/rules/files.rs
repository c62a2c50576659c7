//! Rules as files, and as an automaton to draw.

use std::fmt::Write;

use super::Rule;
use crate::automaton::{Alphabet, Dfa, StateId};
use crate::diagram::{self, Diagram, Figure, Layout, Options, Palette};
use crate::formats::dot::escape_part as escape;

const NO_RULES: &str = "The view hides nothing.";

/// A longer list of states would not be read.
const MOST_STATES_LISTED: usize = 24;

impl Rule {
    /// The rule over its events' names, with the same states, to lay out as a [`Diagram`]. Those that
    /// [satisfy](Self::is_satisfied) it accept. `None` for a whole automaton that is not repeated here.
    pub fn to_dfa(&self) -> Option<Dfa> {
        let alphabet = Alphabet::new(self.events.iter().map(|event| event.name.as_str())).ok()?;
        let event = |name| self.events.iter().position(|event| event.name == name);
        let order: Vec<usize> = alphabet.names().filter_map(event).collect();
        let table =
            self.transitions.iter().flat_map(|row| order.iter().map(|&event| StateId::new(row[event]))).collect();
        let accepting: Vec<bool> = (0..self.transitions.len()).map(|state| self.is_satisfied(state)).collect();
        (!accepting.is_empty()).then(|| Dfa::new(alphabet, table, accepting))
    }
}

/// An object whose `rules` is the report's.
pub fn to_json(rules: &[Rule]) -> String {
    format!("{}\n", serde_json::json!({ "format": "automaze-rules", "version": 1, "rules": rules }))
}

/// One cluster a rule. Events that leave a state alone are not drawn.
pub fn to_dot(rules: &[Rule]) -> String {
    let mut out = "digraph rules {\nrankdir=LR;\n".to_owned();
    if rules.is_empty() {
        writeln!(out, "label=\"{NO_RULES}\";").ok();
    }
    for (index, rule) in rules.iter().enumerate() {
        writeln!(out, "subgraph cluster_{index} {{\nlabel=\"{}\";", escape(&rule.sentence)).ok();
        writeln!(out, "r{index}start [label=\"\", shape=none];").ok();
        for (state, (name, row)) in rule.states.iter().zip(&rule.transitions).enumerate() {
            let rings = 1 + usize::from(rule.is_satisfied(state));
            writeln!(out, "r{index}s{state} [label=\"{}\", peripheries={rings}];", escape(name)).ok();
            if state == 0 {
                writeln!(out, "r{index}start -> r{index}s0;").ok();
            }
            for (event, to) in rule.events.iter().zip(row).filter(|&(_, &to)| to != state) {
                writeln!(out, "r{index}s{state} -> r{index}s{to} [label=\"{}\"];", escape(&event.name)).ok();
            }
        }
        out += "}\n";
    }
    out + "}\n"
}

/// Each rule under its sentence, with its states' names below.
pub fn to_svg(rules: &[Rule]) -> String {
    let figure = |rule: &Rule| {
        let options = Options { layout: Layout::Graph, self_loops: false, dead_state: true, aspect: 2.5 };
        let names = rule.states.iter().enumerate().filter(|_| rule.states.len() <= MOST_STATES_LISTED);
        let dfa = rule.to_dfa();
        let dead = dfa.as_ref().and_then(Dfa::dead_state).map(StateId::index);
        let label = |state: usize| if dead == Some(state) { "∅".to_owned() } else { state.to_string() };
        Figure {
            title: rule.sentence.clone(),
            diagram: dfa.map(|dfa| Diagram::new(&dfa, None, options, None)),
            notes: names.map(|(state, name)| format!("{}: {name}", label(state))).collect(),
        }
    };
    let nothing = rules.is_empty().then(|| Figure { title: NO_RULES.to_owned(), diagram: None, notes: Vec::new() });
    diagram::figures(&rules.iter().map(figure).chain(nothing).collect::<Vec<_>>(), &Palette::LIGHT)
}
