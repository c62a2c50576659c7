//! A map with frequencies, which is only ever written.

use std::fmt::{Display, Formatter, Result};

use super::label::escape_part;
use crate::automaton::Alphabet;

/// Probabilities are written in this many parts.
const PARTS: u64 = 10_000;

/// A Markov decision process, as counts. It displays as DOT, in the form that AALpy loads as `mdp`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mdp {
    pub alphabet: Alphabet,
    /// What each state shows. The first is the start.
    pub outputs: Vec<String>,
    /// For each state and action, where it led and how often, the most frequent first. Empty if it was never tried.
    pub counts: Vec<Vec<Vec<(usize, u32)>>>,
}

impl Display for Mdp {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        writeln!(out, "digraph automaze_mdp {{")?;
        // AALpy takes any line with an arrow in it for an edge, and ends an action at its first colon.
        for (state, output) in self.outputs.iter().enumerate() {
            writeln!(out, "s{state} [label=\"{}\"];", escape_part(output).replace("->", "-&gt;"))?;
        }
        let actions: Vec<_> = self.alphabet.names().map(|name| escape_part(name).replace(':', "&#58;")).collect();
        for (state, row) in self.counts.iter().enumerate() {
            for (action, counts) in actions.iter().zip(row) {
                let tries: u64 = counts.iter().map(|&(_, count)| u64::from(count)).sum();
                // The running sum is what is rounded, so that a step's probabilities add up to 1.
                let (mut seen, mut written) = (0, 0);
                for &(target, count) in counts {
                    seen += u64::from(count);
                    let parts = (seen * PARTS).div_euclid(tries.max(1)) - written;
                    written += parts;
                    writeln!(out, "s{state} -> s{target} [label=\"{action}:{:?}\"];", parts as f64 / PARTS as f64)?;
                }
            }
        }
        writeln!(out, "__start0 [label=\"\", shape=none];\n__start0 -> s0;\n}}")
    }
}
