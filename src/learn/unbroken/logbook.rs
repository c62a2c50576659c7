//! Tells a watcher where the agent thinks it is after each step. The learner itself never reads any of this.

use rustc_hash::FxHashMap;

use crate::automaton::StateId;
use crate::learn::{Bearing, Bearings, LearnEvent, NodeId, Oracle, Output, Stop};

/// The one walk is a chain in the tree, so a node's number is the count of the steps up to it.
#[derive(Default)]
pub(super) struct Logbook {
    /// Not yet told. Its steps come after the `told` ones.
    news: Bearings,
    told: usize,
    last_visits: FxHashMap<StateId, u32>,
    /// A trie of the signature's answers: the lead that each output makes of a lead, or of none at the outset.
    leads: FxHashMap<(Option<u32>, Output), u32>,
    /// Those of earlier signatures.
    old_leads: u32,
}

impl Logbook {
    /// The states have new numbers, and any signature is a new one.
    pub fn start_afresh(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        self.tell(oracle)?;
        self.old_leads += self.leads.len() as u32;
        self.leads.clear();
        self.last_visits.clear();
        self.news.is_renumbered = true;
        Ok(())
    }

    /// The agent takes itself to be in `state` at `node`.
    pub fn place(&mut self, node: NodeId, state: StateId, oracle: &Oracle) {
        if oracle.is_watched() {
            let step = node.index() as u32;
            let as_after = self.last_visits.insert(state, step).unwrap_or(step);
            self.note(node.index(), Bearing::At { state, as_after });
        }
    }

    /// The step to `node` was mispredicted.
    pub fn lose(&mut self, node: NodeId, oracle: &Oracle) {
        if oracle.is_watched() {
            self.note(node.index(), Bearing::Lost);
        }
    }

    /// The agent has walked from `start` and seen `outputs`, the one there included. The signature began after `asked` steps.
    pub fn home(&mut self, start: NodeId, outputs: &[Output], asked: usize, is_moore: bool, oracle: &Oracle) {
        if !oracle.is_watched() {
            return;
        }
        let (known, mut trail) = (self.leads.len(), Vec::new());
        for (index, &output) in outputs.iter().enumerate() {
            let (before, step) = (trail.last().map(|&(lead, _)| lead), start.index() + index);
            // A Mealy machine's output belongs to the step before, and says nothing of the state.
            let output = if is_moore || before.is_some() { output } else { Output::DEAD };
            let fresh = self.old_leads + self.leads.len() as u32;
            let lead = *self.leads.entry((before, output)).or_insert(fresh);
            trail.extend((index >= asked).then_some((lead, step as u32)));
            // What the agent held at the end of the walk before this one stands.
            if step >= self.told + self.news.steps.len() {
                self.note(step, Bearing::Homing { lead });
            }
        }
        if trail.last().is_some_and(|&(lead, _)| lead >= self.old_leads + known as u32) {
            self.news.precedents.append(&mut trail);
        }
    }

    /// A step that has been told stays as the agent saw it then.
    fn note(&mut self, step: usize, bearing: Bearing) {
        if let Some(index) = step.checked_sub(self.told) {
            self.news.steps.resize(self.news.steps.len().max(index + 1), Bearing::Lost);
            self.news.steps[index] = bearing;
        }
    }

    pub fn tell(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        if !oracle.is_watched() || self.news == Bearings::default() {
            return Ok(());
        }
        self.told += self.news.steps.len();
        oracle.note(|_| LearnEvent::Bearings(std::mem::take(&mut self.news)))
    }
}
