//! Learning from a sample by a named scheme, with a report on the work.

use serde::Serialize;

use super::{Counts, MergeError, Order, Scheme, Step};
use crate::automaton::Dfa;
use crate::learn::Stop;
use crate::sample::Sample;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum SchemeKind {
    /// Settle the first blue state, by its first possible merge
    Rpni,
    /// Promote while possible, then make the merge with the most evidence
    #[default]
    BlueFringe,
    /// Try all pairs, those that the sample says most about first (de la Higuera et al.)
    Scored,
}

/// What [`infer`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Inference {
    pub learner: SchemeKind,
    pub order: Order,
    /// Different labelled words.
    pub words: u32,
    pub prefixes: u32,
    pub merges: u32,
    pub states: usize,
}

/// [`Scheme::infer`] by the scheme of this kind. `on_step` gets the report so far, and can stop the work.
pub fn infer(
    sample: &Sample,
    learner: SchemeKind,
    order: Order,
    mut on_step: impl FnMut(&Inference, Counts) -> Result<(), Stop>,
) -> Result<(Dfa, Inference), MergeError> {
    let scheme = match learner {
        SchemeKind::Rpni => Scheme::rpni(order),
        SchemeKind::BlueFringe => Scheme::blue_fringe(order),
        SchemeKind::Scored => Scheme::scored(order),
    };
    let mut report = Inference { learner, order, ..Inference::default() };
    let dfa = scheme.follow(sample, |moment| {
        let counts = moment.counts();
        match *moment.step {
            Step::Started { words } => (report.words, report.prefixes) = (words, counts.states),
            Step::Merged { .. } => report.merges += 1,
            _ => {}
        }
        on_step(&report, counts)
    })?;
    report.states = dfa.len();
    Ok((dfa, report))
}
