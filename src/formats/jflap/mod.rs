//! JFLAP's `.jff` files, for finite automata.

mod label;
mod reader;

use std::fmt::Write;

pub use reader::read;
pub(crate) use reader::reading;

use crate::automaton::{Alphabet, Dfa, StateId};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("JFLAP has only one-character symbols that XML can hold, and `{}` is not one", .0.escape_debug())]
pub struct UnwritableSymbol(pub String);

/// Whether [`write()`] can hold every symbol of `alphabet`.
pub fn check_alphabet(alphabet: &Alphabet) -> Result<(), UnwritableSymbol> {
    let is_xml = |letter| matches!(letter, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    match alphabet.names().find(|name| !name.parse().is_ok_and(is_xml)) {
        Some(name) => Err(UnwritableSymbol(name.to_owned())),
        None => Ok(()),
    }
}

/// `dfa` as it stands, with each state at its `position`: x to the right and y down, in pixels.
pub fn write(dfa: &Dfa, position: impl Fn(StateId) -> [f32; 2]) -> Result<String, UnwritableSymbol> {
    check_alphabet(dfa.alphabet())?;
    let escape = |name: &str| match name.parse::<char>() {
        Ok(letter) if letter.is_whitespace() => format!("&#{};", u32::from(letter)),
        _ => quick_xml::escape::escape(name).into_owned(),
    };
    let reads: Vec<String> = dfa.alphabet().names().map(escape).collect();
    let mut out = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n");
    out += "<structure>\n\t<type>fa</type>\n\t<automaton>\n";
    for state in dfa.states() {
        let (id, [x, y]) = (state.0, position(state));
        let initial = if state == StateId::START { "<initial/>" } else { "" };
        let accepting = if dfa.is_accepting(state) { "<final/>" } else { "" };
        writeln!(out, "\t\t<state id=\"{id}\" name=\"q{id}\"><x>{x:.1}</x><y>{y:.1}</y>{initial}{accepting}</state>")
            .ok();
    }
    for state in dfa.states() {
        for (read, target) in reads.iter().zip(dfa.row(state)) {
            let (from, to) = (state.0, target.0);
            writeln!(out, "\t\t<transition><from>{from}</from><to>{to}</to><read>{read}</read></transition>").ok();
        }
    }
    Ok(out + "\t</automaton>\n</structure>\n")
}
