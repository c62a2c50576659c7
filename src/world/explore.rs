//! Every state that a world can reach, and from them its true automaton.

use std::cell::{Cell, RefCell};

use super::simulation::Outline;
use super::size::Census;
use super::word_tree::Name;
use super::{Simulation, State, TooLarge, World};
use crate::automaton::{Dfa, StateId, Symbol, TooManyStates};
use crate::environment::View;

/// With these two bounds a world of very many rules, or of very long slides, is refused within seconds and a
/// gigabyte, even though it has not reached the limit on states. They grow with that limit.
const MAX_PAIRS: usize = 14_000_000;
const MAX_WORK: usize = 1_000_000_000;

/// To find what makes a world large, up to this many of its states are looked into, evenly spread.
const SAMPLE: usize = 2048;
/// Sampling every step would slow a small world.
const FIRST_STRIDE: usize = 128;
/// Even a world that is given up within a few steps has about this many sampled.
const LEAST_SAMPLE: usize = 16;

/// A state in 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Snapshot {
    outline: Outline,
    rules: Name,
}

/// Where one rule's state lies among the packed words.
#[derive(Clone, Copy, Debug)]
struct Slot {
    word: usize,
    shift: u32,
    mask: u32,
}

/// A simulation that can be saved and put back.
#[derive(Debug)]
struct Rewinder<'a> {
    simulation: Simulation<'a>,
    slots: Vec<Slot>,
    /// The rules' states as last loaded, and their name.
    loaded: (Vec<u32>, Name),
    packed: Vec<u32>,
    /// The cells entered, and the rules and tests tried, in all steps so far.
    work: usize,
}

impl<'a> Rewinder<'a> {
    fn new(world: &'a World) -> Self {
        let (mut word, mut shift) = (0, 0);
        let mut slots = Vec::new();
        for rule in &world.logic.rules[..world.logic.used_rules] {
            let values = rule.dfa.len().next_power_of_two().max(2);
            if shift + values.ilog2() > u32::BITS {
                (word, shift) = (word + 1, 0);
            }
            slots.push(Slot { word, shift, mask: values as u32 - 1 });
            shift += values.ilog2();
        }
        let mut simulation = Simulation::new(world);
        let packed = vec![0; word + 1];
        let loaded = (packed.clone(), simulation.tree.name(&packed));
        Self { simulation, slots, loaded, packed, work: 0 }
    }

    fn save(&mut self) -> Snapshot {
        self.packed.fill(0);
        for (slot, at) in self.slots.iter().zip(&self.simulation.state.rules) {
            self.packed[slot.word] |= at.0 << slot.shift;
        }
        let is_unchanged = self.packed.len() > 1 && self.packed == self.loaded.0;
        let rules = if is_unchanged { self.loaded.1 } else { self.simulation.tree.name(&self.packed) };
        Snapshot { outline: self.simulation.outline(), rules }
    }

    fn load(&mut self, snapshot: Snapshot) -> &State {
        let (words, name) = &mut self.loaded;
        self.simulation.restore(snapshot.outline);
        self.simulation.tree.restore(words, *name, snapshot.rules);
        *name = snapshot.rules;
        for (slot, at) in self.slots.iter().zip(&mut self.simulation.state.rules) {
            *at = StateId(words[slot.word] >> slot.shift & slot.mask);
        }
        &self.simulation.state
    }

    /// `None` stands for every state in which the episode is over.
    fn next(&mut self, from: Snapshot, action: Symbol) -> Option<Snapshot> {
        self.load(from);
        self.work += self.simulation.advance(action) + self.simulation.world.logic.step_cost;
        (!self.simulation.state.over).then(|| self.save())
    }
}

/// The states that a world can reach, before equivalent ones are merged.
#[derive(Debug)]
pub struct StateSpace<'a> {
    dfa: Dfa,
    snapshots: Vec<Option<Snapshot>>,
    rewinder: Rewinder<'a>,
}

impl StateSpace<'_> {
    /// Numbered breadth first. All states in which the episode is over are one.
    pub fn automaton(&self) -> &Dfa {
        &self.dfa
    }

    /// Frees everything else.
    pub fn into_automaton(self) -> Dfa {
        self.dfa
    }

    /// Equal for two states exactly when their views are. `None` if the episode is over.
    pub(crate) fn view(&mut self, id: StateId) -> Option<View> {
        self.state(id)?;
        Some(self.rewinder.simulation.view())
    }

    /// What a state of [`automaton`](Self::automaton) stands for, without the rules that nothing
    /// uses. `None` if the episode is over.
    pub fn state(&mut self, id: StateId) -> Option<&State> {
        self.snapshots[id.index()].map(|snapshot| self.rewinder.load(snapshot))
    }
}

impl World {
    /// Fails past `limit` states. If they are too costly to get that far, the error has the number
    /// reached instead.
    pub fn explore(&self, limit: usize) -> Result<StateSpace<'_>, TooLarge> {
        let scale = limit.div_ceil(Self::DEFAULT_MAX_STATES).max(1);
        let (max_work, max_pairs) = (MAX_WORK.saturating_mul(scale), MAX_PAIRS.saturating_mul(scale));
        let rewinder = RefCell::new(Rewinder::new(self));
        let start = Some(rewinder.borrow_mut().save());
        let (mut steps, gave_up) = (0, Cell::new(false));
        let stride = (limit / SAMPLE).min(max_work / self.logic.step_cost.max(1) / LEAST_SAMPLE);
        let (mut sample, mut stride) = (Vec::new(), stride.clamp(1, FIRST_STRIDE).next_power_of_two());
        let next = |from: &Option<Snapshot>, action| {
            let mut rewinder = rewinder.borrow_mut();
            if rewinder.work > max_work || rewinder.simulation.tree.size() > max_pairs {
                gave_up.set(true);
                return None;
            }
            steps += 1;
            if steps & (stride - 1) == 0 {
                sample.extend(*from);
                if sample.len() == SAMPLE {
                    (sample, stride) = (sample.iter().copied().step_by(2).collect(), stride * 2);
                }
            }
            rewinder.next((*from)?, action)
        };
        let accepts =
            |at: &Option<Snapshot>| !gave_up.get() && at.is_some_and(|at| self.accepts(rewinder.borrow_mut().load(at)));
        let explored = Dfa::explore(&self.alphabet, start, limit, next, accepts);
        let (mut rewinder, gave_up) = (rewinder.into_inner(), gave_up.get());
        let reached = match explored {
            Ok((dfa, snapshots)) if !gave_up => return Ok(StateSpace { dfa, snapshots, rewinder }),
            Ok(_) => steps / self.alphabet.len(),
            Err(TooManyStates { limit }) => limit,
        };
        let mut census = Census::new(self);
        sample.into_iter().for_each(|snapshot| census.note(rewinder.load(snapshot)));
        let mut cause = census.cause();
        if gave_up {
            let part = self.dearest_part.as_ref().filter(|_| rewinder.work > max_work);
            let work = part.map_or_else(|| "each state".to_owned(), |part| format!("working out {part}"));
            cause += &format!("; the limit is lower here, since {work} is costly");
        } else if reached < limit {
            cause += &format!("; the limit is lower here, since it has {} actions", self.alphabet.len());
        }
        Err(TooLarge { limit: reached, cause })
    }

    /// The canonical automaton of the world's language. `limit` bounds the states before minimising.
    pub fn true_automaton(&self, limit: usize) -> Result<Dfa, TooLarge> {
        Ok(self.explore(limit)?.into_automaton().minimise())
    }
}
