//! A stand-in for a view, where acceptance changes often: the accept bits along one fixed word.
//! One walk then narrows thousands of states down to one or two.

use rustc_hash::FxHashMap;

use super::states::States;
use crate::automaton::{Alphabet, SeededRng, StateId, Symbol, Word, random_word};
use crate::learn::{Guide, Need, NodeId, Stop};

/// With fewer states there is nothing to narrow.
const FEWEST_STATES: usize = 6;
const LONGEST_PROBE: usize = 63;

/// Bits beyond those that would just number the states, so that a new state seldom matches an old one.
const MARGIN_BITS: f64 = 3.0;
const SPARE_STEPS: usize = 3;

/// A probe that says less than this is too long to pay. Few states give a poor estimate, and need twice as much.
const FEWEST_BITS_A_STEP: f64 = 0.2;

pub(super) struct Fingerprints {
    probe: Word,
    /// How much of the probe is in use; 0 while it does not pay.
    length: usize,
    /// The accept bit before each step of the probe, and after the last.
    buckets: FxHashMap<u64, Vec<StateId>>,
    filed: usize,
    next_plan: usize,
}

impl Fingerprints {
    pub fn new(alphabet: &Alphabet, rng: &mut SeededRng) -> Self {
        let probe = random_word(alphabet, LONGEST_PROBE, rng);
        Self { probe, length: 0, buckets: FxHashMap::default(), filed: 0, next_plan: FEWEST_STATES }
    }

    pub fn are_in_use(&self) -> bool {
        self.length > 0
    }

    /// States that this action merges have one fingerprint.
    pub fn first_action(&self) -> Option<Symbol> {
        self.probe.first().copied().filter(|_| self.are_in_use())
    }

    /// The states whose fingerprint is that of `node`, or `None` if fingerprints are not in use.
    pub fn matches(
        &mut self,
        node: NodeId,
        states: &States,
        guide: &mut impl Guide,
    ) -> Result<Option<&[StateId]>, Stop> {
        if self.length == 0 {
            return Ok(None);
        }
        self.file_new(states, guide)?;
        let print = self.take(node, 0, guide)?;
        Ok(Some(self.buckets.get(&print).map_or(&[], Vec::as_slice)))
    }

    /// Sets the length for the states there now are, and gives fingerprints up if they tell few apart.
    /// Returns whether they have just grown longer.
    pub fn plan(&mut self, states: &States, guide: &mut impl Guide) -> Result<bool, Stop> {
        let (count, before) = (states.chart().len(), self.length);
        if count < self.next_plan || states.chart().sight(StateId::START).has_view() {
            return Ok(false);
        }
        self.next_plan = count * 2;
        let share = states.chart().accepting_states() as f64 / count as f64;
        let bits_a_step = -(share * share + (1.0 - share) * (1.0 - share)).log2();
        let wanted = ((count.ilog2() as f64 + MARGIN_BITS) / bits_a_step).round();
        let pays = bits_a_step > if count > 50 { FEWEST_BITS_A_STEP } else { 2.0 * FEWEST_BITS_A_STEP };
        self.length = if pays { (wanted as usize).min(self.probe.len()) } else { 0 };
        self.buckets.clear();
        self.filed = 0;
        if self.length > 0 {
            self.file_new(states, guide)?;
            if self.buckets.len() * 4 < count {
                self.length = 0;
            }
        } else {
            self.next_plan = count + count / 4 + 1;
        }
        Ok(self.length > before)
    }

    pub fn file_new(&mut self, states: &States, guide: &mut impl Guide) -> Result<(), Stop> {
        while self.length > 0 && self.filed < states.chart().len() {
            let state = StateId::new(self.filed);
            if let Some(node) = states.node(state).filter(|_| !states.chart().sight(state).has_view()) {
                let print = self.take(node, SPARE_STEPS, guide)?;
                self.buckets.entry(print).or_default().push(state);
            }
            self.filed += 1;
        }
        Ok(())
    }

    /// If it takes no reset, walks `spare` steps further, for when the probe has grown.
    fn take(&self, mut node: NodeId, spare: usize, guide: &mut impl Guide) -> Result<u64, Stop> {
        guide.begin(Need::Identify, node)?;
        let mut print = u64::from(guide.tree().sight(node).accepted());
        for (index, &symbol) in self.probe.iter().take(self.length + spare).enumerate() {
            if guide.tree().sight(node).over() || (index >= self.length && !guide.stands_at(node)) {
                break;
            }
            node = guide.step(node, symbol)?;
            print |= u64::from(index < self.length && guide.tree().sight(node).accepted()) << (index + 1);
        }
        guide.finish(node);
        Ok(print)
    }
}
