//! Samples with wrong labels: the automaton that describes one most briefly, and the rows that it gives up.

use rayon::prelude::*;

use super::polish::polish;
use super::tolerant::CountedTree;
use super::{Inference, MergeError, Order, SchemeKind, infer};
use crate::automaton::{Dfa, StableFloat};
use crate::learn::Stop;
use crate::sample::Sample;

/// The rates of wrong labels that are tried. Each serves for those somewhat below it.
const RATES: [f64; 8] = [0.003, 0.006, 0.01, 0.015, 0.02, 0.03, 0.06, 0.12];

const STRICT_ROUNDS: usize = 4;

/// An automaton that agrees with all of a sample but some rows.
#[derive(Clone, Debug)]
pub struct Mislabelled {
    pub dfa: Dfa,
    /// Numbered from 0, in order.
    pub rows: Vec<usize>,
    merges: u32,
    /// Of the automaton and those rows, in nats.
    pub(super) description: f64,
}

impl Mislabelled {
    /// For an automaton that is known to agree with every row.
    pub(super) fn agreeing(dfa: &Dfa) -> Self {
        Self { dfa: dfa.clone(), rows: Vec::new(), merges: 0, description: dfa.len() as f64 * cost_of_a_state(dfa) }
    }

    fn new(sample: &Sample, (dfa, merges): (Dfa, u32)) -> Self {
        let is_wrong =
            |&index: &usize| sample.row(index).label.is_some_and(|it| it != dfa.accepts(sample.row(index).word));
        let rows: Vec<usize> = (0..sample.len()).filter(is_wrong).collect();
        let (states, all) = (dfa.len() as f64, sample.labelled() as f64);
        let cost = |count: f64| if count > 0.0 { count * (all / count).stable_ln() } else { 0.0 };
        let of_dfa = states * cost_of_a_state(&dfa);
        let description = of_dfa + cost(rows.len() as f64) + cost(all - rows.len() as f64);
        Self { dfa, rows, merges, description }
    }

    pub(super) fn polished(sample: &Sample, folded: (Dfa, u32)) -> Self {
        let rough = Self::new(sample, folded);
        let of_a_row = (sample.labelled() as f64 / (rough.rows.len() + 1) as f64).stable_ln().max(1.0);
        let dfa = polish(rough.dfa.clone(), sample, (cost_of_a_state(&rough.dfa) / of_a_row) as usize);
        let smooth = Self::new(sample, (dfa, rough.merges));
        if smooth.description < rough.description { smooth } else { rough }
    }

    fn briefest(candidates: impl IntoIterator<Item = Self>) -> Option<Self> {
        candidates.into_iter().min_by(|left, right| left.description.total_cmp(&right.description))
    }
}

/// [`infer`] for a sample in which some labels may be wrong, and rows may contradict each other. The rate is not needed.
pub fn infer_noisy(sample: &Sample, learner: SchemeKind, order: Order) -> Result<(Mislabelled, Inference), MergeError> {
    let tree = CountedTree::of(sample)?;
    let (mut best, mut is_suspect): (Option<Mislabelled>, _) = (None, vec![false; sample.len()]);
    // Too low a rate leaves a fold with ever more states, so the higher ones go first and set a limit.
    for rates in RATES.rchunks(2) {
        let limit = best.as_ref().map_or(usize::MAX, limit_from);
        let fold = |&rate: &f64| Some(Mislabelled::polished(sample, tree.clone().fold(rate, limit)?));
        let found: Vec<_> = rates.par_iter().filter_map(fold).collect();
        found.iter().flat_map(|found| &found.rows).for_each(|&row| is_suspect[row] = true);
        best = Mislabelled::briefest(found.into_iter().chain(best));
    }
    let mut best = best.ok_or(Stop)?;
    // The strict learner compares more pairs. It gets all the rows, those that no fold doubts, and those that seem right.
    for round in 0..STRICT_ROUNDS {
        let is_kept = |row: usize| match round {
            0 => true,
            1 => !is_suspect[row],
            _ => best.rows.binary_search(&row).is_err(),
        };
        let strict = relearn(sample, is_kept, (learner, order), limit_from(&best));
        let strict = strict.map(|strict| Mislabelled::polished(sample, strict));
        best = strict.filter(|strict| strict.description <= best.description).unwrap_or(best);
    }
    let (words, prefixes, states) = (tree.words(), tree.prefixes(), best.dfa.len());
    let report = Inference { learner, order, words, prefixes, merges: best.merges, states };
    Ok((best, report))
}

/// The automaton of the rows that are kept and its merges, unless it takes more than `limit` red states.
pub(super) fn relearn(
    sample: &Sample,
    is_kept: impl Fn(usize) -> bool,
    (learner, order): (SchemeKind, Order),
    limit: usize,
) -> Option<(Dfa, u32)> {
    let mut kept = Sample::new(sample.alphabet().clone());
    sample.rows().enumerate().filter(|it| is_kept(it.0)).for_each(|(_, row)| kept.push(row.word, row.label));
    let learned = infer(&kept, learner, order, |_, counts| (counts.red as usize <= limit).then_some(()).ok_or(Stop));
    learned.ok().map(|(dfa, report)| (dfa, report.merges))
}

/// In nats. The states can be numbered in any order, which saves about one transition each.
fn cost_of_a_state(dfa: &Dfa) -> f64 {
    (dfa.alphabet().len().max(2) - 1) as f64 * (dfa.len() as f64).stable_ln() + 2.0
}

/// Red states past which a fold is unlikely to be described more briefly than `best`.
fn limit_from(best: &Mislabelled) -> usize {
    8 + (best.description / cost_of_a_state(&best.dfa)) as usize
}
