//! A stand-in for a view, where outputs change often: the outputs along one fixed word.
//! One walk then narrows thousands of states down to one or two.
//!
//! A run of one action is tried first. One step further, the same walk then gives the next state's fingerprint too.

mod shape;

use rustc_hash::FxHashMap;

use super::{Advisor, Change, Context, Fingerprint};
use crate::automaton::{StableFloat, StateId, Symbol, Word, random_word, seeded_rng};
use crate::learn::{Hypothesis, Output};
use shape::{JUDGED_STATES, Worth, is_tangled};

/// States for each distinct output. With fewer there is nothing to narrow.
const FEWEST_ALIKE: usize = 3;
const LONGEST: usize = 63;

/// Bits beyond those that would just number the states, so that a new state seldom matches an old one.
const MARGIN_BITS: f64 = 3.0;
const SPARE_STEPS: usize = 3;

/// A word that says less than this is too long to pay. Few states give a poor estimate, and need twice as much.
const FEWEST_BITS_A_STEP: f64 = 0.2;
const FEW_STATES: usize = 50;

/// A word that has told this many states apart is no longer held to three quarters of them.
const ENOUGH_PRINTS: usize = 18;

/// A run of one action must tell this share of the states apart, since a mixed word may do far better.
const SHARE_FOR_A_RUN: f64 = 0.45;

/// Up to this many states, a run is dropped as soon as its action proves unfit.
const WATCHED_STATES: usize = 64;

/// The random actions from which a fingerprint's are picked.
const DRAWS: usize = 8 * LONGEST;

/// Those nearest the start, where a wrong guess hides short words and makes every later query longer.
const EARLY_STATES: usize = 8;

pub(super) struct Fingerprinter {
    seed: u64,
    /// How many states have each output.
    outputs: FxHashMap<Output, usize>,
    counted: usize,
    next_plan: usize,
    is_on_trial: bool,
    may_be_a_run: bool,
    /// The fingerprint's length when the early states were last doubted.
    length_seen: usize,
}

impl Fingerprinter {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            outputs: FxHashMap::default(),
            counted: 0,
            next_plan: 0,
            is_on_trial: false,
            may_be_a_run: true,
            length_seen: 0,
        }
    }

    /// As long as it takes to tell `count` states apart, or 0 if that would not pay.
    fn length(&self, count: usize) -> usize {
        // A browser's `usize` cannot hold the square.
        let pairs = |states: usize| (states as u64).pow(2);
        let matches: u64 = self.outputs.values().copied().map(pairs).sum();
        let bits_a_step = -(matches as f64 / pairs(count) as f64).stable_log2();
        let pays = bits_a_step > if count > FEW_STATES { FEWEST_BITS_A_STEP } else { 2.0 * FEWEST_BITS_A_STEP };
        let wanted = ((f64::from(count.ilog2()) + MARGIN_BITS) / bits_a_step).round();
        if pays { (wanted as usize).min(LONGEST) } else { 0 }
    }

    /// While the actions keep their worth, a longer word begins with the shorter, whose walks then still count.
    fn word(&mut self, hypothesis: &Hypothesis, length: usize) -> Word {
        let drawn = random_word(hypothesis.alphabet(), DRAWS, &mut seeded_rng(self.seed));
        let mut worths = FxHashMap::default();
        let mut worth = |symbol| *worths.entry(symbol).or_insert_with(|| Worth::of(hypothesis, symbol));
        if let Some(&symbol) = drawn.iter().find(|&&symbol| self.may_be_a_run && worth(symbol) == Worth::Again) {
            return vec![symbol; length];
        }
        self.may_be_a_run = false;
        let telling: Word =
            drawn.iter().copied().filter(|&symbol| worth(symbol) > Worth::Nothing).take(length).collect();
        if telling.len() == length { telling } else { drawn[..length].to_vec() }
    }

    /// Many states can share a fingerprint by merging on the way. A few do so only if they seldom accept.
    fn fewest_prints(&self, count: usize) -> usize {
        let of_many = if self.may_be_a_run { (count as f64 * SHARE_FOR_A_RUN) as usize } else { count / 4 };
        (count * 3 / 4).min(ENOUGH_PRINTS).max(of_many)
    }
}

impl Advisor for Fingerprinter {
    fn fingerprint(&mut self, context: &mut Context) -> Option<Fingerprint> {
        let count = context.hypothesis().len();
        for state in (std::mem::replace(&mut self.counted, count)..count).map(StateId::new) {
            *self.outputs.entry(context.tree().output(context.basis.node(state))).or_default() += 1;
        }
        let (hypothesis, first) = (context.hypothesis(), context.sieve.fingerprint().first());
        if std::mem::take(&mut self.is_on_trial) {
            if context.sieve.buckets() >= self.fewest_prints(count) {
                return None;
            } else if !std::mem::take(&mut self.may_be_a_run) {
                return Some(Fingerprint::default());
            }
            self.next_plan = count;
        } else if let Some(&first) = first.filter(|_| self.may_be_a_run && count <= WATCHED_STATES)
            && Worth::of(hypothesis, first) < Worth::Again
        {
            (self.next_plan, self.may_be_a_run) = (count, false);
        }
        // Views that are places say much at each step, but nothing that the first does not.
        let has_views = self.outputs.keys().any(|output| output.has_view());
        let fewest =
            if has_views { (FEWEST_ALIKE * 8 * self.outputs.len()).max(2 * FEW_STATES) } else { 2 * FEWEST_ALIKE };
        if count < self.next_plan {
            return None;
        }
        // The first few places of a map can seem tangled, so it is judged again for as long as it can be.
        let is_suited = count >= fewest
            || (first.is_some() && count > *JUDGED_STATES.end())
            || is_tangled(hypothesis, context.evidence.is_moore());
        if !is_suited && first.is_none() {
            return None;
        }
        let length = if is_suited { self.length(count) } else { 0 };
        self.next_plan = if length > 0 { count * 2 } else { count + count / 4 + 1 };
        self.is_on_trial = length > 0;
        let mut suffix = if length > 0 { self.word(hypothesis, length + SPARE_STEPS) } else { Word::new() };
        let spare = suffix.split_off(length.min(suffix.len()));
        (suffix != context.sieve.fingerprint()).then_some(Fingerprint { suffix, spare })
    }

    fn doubt(&mut self, context: &mut Context, _: Change, doubted: &mut Vec<(StateId, Symbol)>) {
        let (hypothesis, length) = (context.hypothesis(), context.sieve.fingerprint().len());
        if std::mem::replace(&mut self.length_seen, length) < length {
            let early = hypothesis.states().take(EARLY_STATES);
            doubted.extend(early.flat_map(|state| hypothesis.symbols().map(move |symbol| (state, symbol))));
        }
    }
}
