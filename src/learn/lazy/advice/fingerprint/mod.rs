//! A stand-in for a view, where outputs change often: the outputs along one fixed word.
//! One walk then narrows thousands of states down to one or two.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Advisor, Change, Context, Fingerprint};
use crate::automaton::{StableFloat, StateId, Symbol, Word, random_word, seeded_rng};
use crate::learn::Output;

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

/// A machine of this size is tangled if less than this share of its steps stay, come back or go to the commonest state.
const JUDGED_STATES: RangeInclusive<usize> = 8..=128;
const JUDGED_ACTIONS: usize = 16;
const TANGLED: f64 = 0.45;

/// Those nearest the start, where a wrong guess hides short words and makes every later query longer.
const EARLY_STATES: usize = 8;

pub(super) struct Fingerprinter {
    seed: u64,
    /// How many states have each output.
    outputs: FxHashMap<Output, usize>,
    counted: usize,
    next_plan: usize,
    is_on_trial: bool,
    /// The fingerprint's length when the early states were last doubted.
    length_seen: usize,
}

impl Fingerprinter {
    pub fn new(seed: u64) -> Self {
        Self { seed, outputs: FxHashMap::default(), counted: 0, next_plan: 0, is_on_trial: false, length_seen: 0 }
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
}

/// Whether most steps lead somewhere else again. A protocol's mostly stay or fall into one sink, and a map's can be undone.
fn is_tangled(context: &Context) -> bool {
    let hypothesis = context.hypothesis();
    if !JUDGED_STATES.contains(&hypothesis.len()) {
        return false;
    }
    let targets = |from| hypothesis.symbols().take(JUDGED_ACTIONS).filter_map(move |by| hypothesis.target(from, by));
    let (mut arrivals, mut steps, mut returns) = (vec![0; hypothesis.len()], 0, 0);
    for (from, to) in hypothesis.states().flat_map(|from| targets(from).map(move |to| (from, to))) {
        steps += 1;
        match from == to || (context.evidence.is_moore() && targets(to).any(|back| back == from)) {
            true => returns += 1,
            false => arrivals[to.index()] += 1,
        }
    }
    f64::from(returns + arrivals.into_iter().max().unwrap_or(0)) < TANGLED * f64::from(steps)
}

impl Advisor for Fingerprinter {
    fn fingerprint(&mut self, context: &mut Context) -> Option<Fingerprint> {
        let count = context.hypothesis().len();
        for state in (std::mem::replace(&mut self.counted, count)..count).map(StateId::new) {
            *self.outputs.entry(context.tree().output(context.basis.node(state))).or_default() += 1;
        }
        if std::mem::take(&mut self.is_on_trial) {
            // Many states can share a fingerprint by merging on the way. A few do so only if they seldom accept.
            let fewest = (count * 3 / 4).min(ENOUGH_PRINTS).max(count / 4);
            return (context.sieve.buckets() < fewest).then(Fingerprint::default);
        }
        // Views that are places say much at each step, but nothing that the first does not.
        let has_views = self.outputs.keys().any(|output| output.has_view());
        let fewest =
            if has_views { (FEWEST_ALIKE * 8 * self.outputs.len()).max(2 * FEW_STATES) } else { 2 * FEWEST_ALIKE };
        let is_in_use = !context.sieve.fingerprint().is_empty();
        if count < self.next_plan || (count < fewest && !is_in_use && !is_tangled(context)) {
            return None;
        }
        let length = self.length(count);
        self.next_plan = if length > 0 { count * 2 } else { count + count / 4 + 1 };
        self.is_on_trial = length > 0;
        let steps = if length > 0 { length + SPARE_STEPS } else { 0 };
        let mut suffix: Word = random_word(context.hypothesis().alphabet(), steps, &mut seeded_rng(self.seed));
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
