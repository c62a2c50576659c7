//! Map times memory: how each probe goes in each memory state, and the hypothesis that follows.

use rustc_hash::{FxHashMap, FxHashSet};

use super::gates::{Gates, Hearsay, Moment};
use super::map::{Map, Place, Probe, place_of};
use super::memory::{Memory, MemoryState};
use crate::automaton::{Alphabet, StateId, Symbol};
use crate::learn::{Factors, Hypothesis, NodeId, ObservationTree, Output, Transition};

/// Places whose verdicts go together. Most are in group 0, and have no entry.
pub(super) type Groups = FxHashMap<Place, Place>;

/// Probes that go alike share a channel: the verdicts of a group.
pub(super) fn channel(probe: Probe, groups: &Groups) -> Probe {
    if let Probe::Verdict(place) = probe { Probe::Verdict(groups.get(&place).copied().unwrap_or(0)) } else { probe }
}

/// A channel, and when it is read.
type Key = (Probe, Moment);

fn moment(memory: &Memory, state: MemoryState) -> Moment {
    (state.rule, memory.monitors.reading(state.monitors))
}

#[derive(Default)]
pub(super) struct Outcomes {
    groups: Groups,
    gates: Gates,
    /// Each with the length of the word that showed it. Short words have met the fewest unknown events.
    table: FxHashMap<Key, (Output, u32)>,
    /// Places with one verdict so far, at which group 0 would have had the other.
    exceptions: FxHashSet<Place>,
    /// The verdict seems to go with the memory alone, wherever the agent is.
    accepts_anywhere: bool,
}

pub(super) struct Product<'a> {
    pub map: &'a Map,
    pub memory: &'a Memory,
    pub outcomes: &'a Outcomes,
}

impl Outcomes {
    /// Reads the whole tree. Where observations clash, those that end on one of `trusted` win, the first most.
    pub fn observed(map: &Map, memory: &Memory, groups: Groups, trusted: &[NodeId], tree: &ObservationTree) -> Self {
        let mut outcomes = Self { groups, gates: Gates::of(map, &memory.cells), ..Self::default() };
        let mut states = Vec::with_capacity(tree.len());
        let mut visited = vec![false; map.places() * memory.len()];
        states.push(MemoryState::default());
        visited[0] = true;
        for node in tree.nodes_from(1) {
            let ((parent, symbol), output) = (tree.parent(node), tree.output(node));
            let (before, to) = (states[parent.index()], place_of(output));
            let after = memory.next(before, place_of(tree.output(parent)), symbol, to);
            states.push(after);
            visited[to * memory.len() + memory.number(after)] |= !output.over();
            outcomes.note(map, memory, (before, after), node, map.depth(node), tree);
        }
        for &node in trusted {
            outcomes.note(map, memory, (states[tree.parent(node).0.index()], states[node.index()]), node, 0, tree);
        }
        for state in memory.states() {
            let Some(verdict) = outcomes.get(memory, Probe::Verdict(usize::MAX), state) else { continue };
            let was_there = |&place: &Place| visited[place * memory.len() + memory.number(state)];
            let others = (0..map.places()).filter(|&place| map.has_accepted(place) != verdict.accepted());
            outcomes.exceptions.extend(others.filter(was_there));
        }
        let (accepting, others): (Vec<Place>, Vec<Place>) =
            (0..map.places()).partition(|&place| map.has_accepted(place));
        let cells: FxHashSet<Place> = accepting.iter().map(|&place| memory.cells.cell(place)).collect();
        let refusing = others.iter().filter(|place| outcomes.exceptions.contains(place)).count();
        outcomes.accepts_anywhere = cells.len() > 1 && accepting.len() > refusing;
        outcomes
    }

    /// Takes in the last step of the word of `node`, which went from one memory state to the other.
    #[inline]
    pub fn note(
        &mut self,
        map: &Map,
        memory: &Memory,
        (before, after): (MemoryState, MemoryState),
        node: NodeId,
        doubt: u32,
        tree: &ObservationTree,
    ) {
        for (probe, outcome) in map.probes(tree, node) {
            let key = self.key(memory, probe, if let Probe::Move(..) = probe { before } else { after });
            let entry = self.table.entry(key).or_insert((outcome, doubt));
            if doubt < entry.1 {
                *entry = (outcome, doubt);
            }
        }
        if let Some((from, symbol)) = map.last_step(tree, node).filter(|&(from, by)| self.gates.is_way(from, by)) {
            let (moment, movement) = (moment(memory, before), Map::movement(tree.output(node)));
            self.table.entry((Probe::Move(from, symbol), moment)).or_insert((movement, doubt));
            self.gates.note(map, (from, symbol), moment, movement);
        }
    }

    pub fn is_way_in(&self, place: Place, symbol: Symbol) -> bool {
        self.gates.is_way(place, symbol)
    }

    #[inline]
    fn key(&self, memory: &Memory, probe: Probe, state: MemoryState) -> Key {
        (channel(probe, &self.groups), moment(memory, state))
    }

    fn get(&self, memory: &Memory, probe: Probe, state: MemoryState) -> Option<Output> {
        self.table.get(&self.key(memory, probe, state)).map(|&(outcome, _)| outcome)
    }
}

impl Product<'_> {
    pub fn state(&self, place: Place, state: MemoryState) -> StateId {
        StateId::new(place * self.memory.len() + self.memory.number(state))
    }

    /// `None` where the verdict varies, and has not been seen in this memory state.
    #[inline]
    fn verdict(&self, place: Place, state: MemoryState) -> Option<bool> {
        let Self { map, memory, outcomes } = *self;
        let usual = || outcomes.get(memory, Probe::Verdict(place), state).map(Output::accepted);
        if map.varies(Probe::Verdict(place)) {
            return usual();
        }
        let so_far = map.has_accepted(place);
        let may_follow = (so_far || outcomes.accepts_anywhere) && !outcomes.exceptions.contains(&place);
        Some(may_follow.then(usual).flatten().unwrap_or(so_far))
    }

    /// Where a step leads: as it did before at such a moment, or else as its gate's other ways did, or else as ever.
    #[inline]
    fn movement(&self, place: Place, state: MemoryState, symbol: Symbol) -> Option<Output> {
        let Self { map, memory, outcomes } = *self;
        let probe = Probe::Move(place, symbol);
        let usual = map.first_move(place, symbol).filter(|_| !map.varies(probe));
        if usual.is_some() && !outcomes.gates.is_way(place, symbol) {
            return usual;
        }
        outcomes.get(memory, probe, state).or_else(|| {
            match outcomes.gates.hearsay(map, (place, symbol), moment(memory, state)) {
                Hearsay::Goes(movement) => Some(movement),
                Hearsay::Untried => None,
                Hearsay::Nothing => usual,
            }
        })
    }

    #[inline]
    fn transition(&self, place: Place, state: MemoryState, symbol: Symbol) -> Option<Transition> {
        let Self { map, memory, .. } = *self;
        let from = self.state(place, state);
        if map.ends_on_the_next_step() && self.verdict(place, state)? {
            return Some(Transition { target: from, output: Output::DEAD });
        }
        let movement = self.movement(place, state, symbol)?;
        if movement.over() {
            return Some(Transition { target: from, output: movement });
        }
        let to = place_of(movement);
        let after = memory.next(state, place, symbol, to);
        let accepted = self.verdict(to, after)?;
        let output = Output::new(movement.view(), accepted, false);
        Some(Transition { target: self.state(to, after), output })
    }

    /// Writes one step of the map into `hypothesis`, in every memory state.
    pub fn write(&self, place: Place, symbol: Symbol, hypothesis: &mut Hypothesis) {
        while hypothesis.len() < self.map.places() * self.memory.len() {
            hypothesis.add_state();
        }
        self.memory.states().for_each(|state| {
            if let Some(transition) = self.transition(place, state, symbol) {
                hypothesis.set(self.state(place, state), symbol, transition);
            }
        });
    }

    pub fn hypothesis(&self, alphabet: &Alphabet, start: Output) -> Hypothesis {
        let Self { map, memory, outcomes } = *self;
        let mut hypothesis = Hypothesis::new(alphabet.clone(), start);
        let steps = || (0..map.places()).flat_map(|place| map.symbols().map(move |symbol| (place, symbol)));
        steps().for_each(|(place, symbol)| self.write(place, symbol, &mut hypothesis));
        let event = |(place, symbol): (Place, Symbol)| {
            let probe = Probe::Move(place, symbol);
            let others = memory
                .states()
                .take_while(|_| map.varies(probe))
                .filter_map(|state| outcomes.get(memory, probe, state));
            let mut moves = map.first_move(place, symbol).into_iter().chain(others).filter(|movement| !movement.over());
            moves.find_map(|movement| memory.event(place, symbol, place_of(movement)))
        };
        let events = if memory.theory.sites.is_empty() { Vec::new() } else { steps().map(event).collect() };
        let row = |state| (0..memory.theory.events()).map(|event| memory.theory.rule.next(state, event)).collect();
        let successors = (0..memory.theory.rule.len() as u16).map(row).collect();
        let mut open_gates = Vec::new();
        for (place, symbol) in steps().filter(|&(place, symbol)| map.varies(Probe::Move(place, symbol))) {
            let outcome = |state| {
                outcomes.get(memory, Probe::Move(place, symbol), state).map(|to| !to.over() && place_of(to) != place)
            };
            if memory.states().any(|state| outcome(state) == Some(false)) {
                open_gates.extend(
                    memory.states().filter(|&state| outcome(state) == Some(true)).map(|state| self.state(place, state)),
                );
            }
        }
        hypothesis.factored(Factors {
            readings: (0..memory.monitors.len() as u16).map(|state| memory.monitors.reading(state)).collect(),
            open_gates,
            is_annealed: memory.theory.annealed.is_some(),
            memory_states: memory.len(),
            monitor_states: memory.monitors.len(),
            successors,
            monitor_successors: (0..memory.monitors.len() as u16).map(|it| memory.monitors.row(it).to_vec()).collect(),
            restarts: memory.monitors.anchors().iter().map(|&site| memory.cells.triggers(site, map)).collect(),
            cells: memory.cells.firsts().to_vec(),
            triggers: memory.triggers(map),
            events,
        })
    }
}
