//! The whole of what `infer` does with a sample, for the command and for Python.

use super::{Counts, Inference, MergeError, Mislabelled, Order, SchemeKind, costly_rows, infer, infer_noisy};
use crate::automaton::Dfa;
use crate::learn::Stop;
use crate::sample::Sample;

#[derive(Clone, Copy, Debug, Default, clap::Parser)]
pub struct Method {
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub learner: SchemeKind,
    /// The order in which states are considered
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub order: Order,
    /// Some labels may be wrong: find the automaton without them, and list their rows
    #[arg(long)]
    pub noisy: bool,
}

#[derive(Clone, Debug)]
pub struct Inferred {
    pub dfa: Dfa,
    pub report: Inference,
    /// With `noisy`: the rows whose labels the automaton disagrees with.
    pub wrong_rows: Option<Vec<usize>>,
    /// Otherwise: a few rows without which a much smaller automaton would do.
    pub costly: Option<Mislabelled>,
}

impl Method {
    /// `on_step` is as for [`infer`], and is not called with `noisy`.
    pub fn infer(
        self,
        sample: &Sample,
        on_step: impl FnMut(&Inference, Counts) -> Result<(), Stop>,
    ) -> Result<Inferred, MergeError> {
        let (dfa, report, wrong_rows) = if self.noisy {
            let (found, report) = infer_noisy(sample, self.learner, self.order)?;
            (found.dfa, report, Some(found.rows))
        } else {
            let (dfa, report) = infer(sample, self.learner, self.order, on_step)?;
            (dfa, report, None)
        };
        let costly = if self.noisy { None } else { costly_rows(sample, &dfa) };
        Ok(Inferred { dfa, report, wrong_rows, costly })
    }
}
