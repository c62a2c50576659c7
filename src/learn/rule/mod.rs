//! Learns a world as a map times a memory, so that the cost is their sum and not their product.
//!
//! The views give the `map`. A step or a verdict that has gone two ways is a *probe*, where the
//! memory shows. The `memory` is a small rule over *events*, which happen at a few *sites*, beside
//! *monitors* of the actions, which a site may start. Each counterexample is shortened, and then walked
//! another way through the same events. If that ends differently, a `hunt` finds the site or monitor
//! that is missing. If not, the word joins a sample, and the theory is `revise`d to the simplest that
//! agrees with it.
//! A rule about actions that no few monitors say is `recast` as one automaton, which `anneal`ing finds.
//!
//! Nothing here is needed for an exact result: a world that will not factor goes to `LazyIid`,
//! with everything observed so far.

mod anneal;
mod cells;
mod events;
mod factoring;
mod fit;
mod gates;
mod hunt;
mod layers;
mod map;
mod memory;
mod mend;
mod monitor;
mod monitors;
mod product;
mod recast;
mod revise;
mod trip;

use super::{Hypothesis, LearnEvent, NodeId, Oracle, Purpose, Routes, Stop, review};
use crate::automaton::{Dfa, Example, SeededRng, StateId, seeded_rng};
use cells::Cells;
pub use events::{RuleEvent, Suspect};
pub(crate) use factoring::Factoring;
use hunt::Cause;
pub(crate) use map::is_no_map;
use map::{Map, News, place_of};
use memory::{Memory, Theory};
pub use monitor::Tally;
use product::{Groups, Outcomes, Product};

/// Past these a memory is no longer small, and factoring is given up.
const MOST_RULE_STATES: usize = 64;
const MOST_EVENTS: u16 = 24;
const MOST_MONITORS: usize = 5;
const MOST_MONITOR_STATES: usize = 1_024;
const MOST_TRANSITIONS: usize = 1 << 24;

/// A wrong theory can be large and be patched without end. These bound the time that goes into that, to about a second
/// and then to some microseconds an action.
const FREE_WRITES: u64 = 40_000_000;
const WRITES_AN_ACTION: u64 = 300;

/// A map with no more places than this, and no gate, saves less than it costs to find a rule over it.
const TINY_MAP: usize = 4;

/// A map is not given up before this many of its steps have been tried, if it has that many.
const STEPS_TO_JUDGE: usize = 48;

/// Why a step of learning ended early.
enum Halt {
    Stopped,
    /// The views are not places, as they are numbered now.
    Aliased,
    WillNotFactor,
}

impl From<Stop> for Halt {
    fn from(_: Stop) -> Self {
        Self::Stopped
    }
}

struct RuleLearner {
    map: Map,
    memory: Memory,
    groups: Groups,
    outcomes: Outcomes,
    hypothesis: Hypothesis,
    /// Words whose last step has been seen to go the same way by two routes, or that a hunt ended on.
    /// The empty word comes first, and then the newest.
    sample: Vec<NodeId>,
    news: News,
    /// Places that have been announced.
    told: usize,
    /// Whether the hypothesis has been checked against the whole tree since it was last built.
    is_reviewed: bool,
    /// Rises with each counterexample that teaches nothing convincing, and falls with each that does.
    doubt: u32,
    /// Places in different layers are taken for one cell, until that has been tried in vain.
    aligns_layers: bool,
    /// Dead reckoning may be tried if the views seem aliased.
    may_reckon: bool,
    /// A map with more than a gate or two is not kept.
    is_wary: bool,
    /// How often a surprise may still be met by looking for aliased views.
    looks_left: u32,
    /// The theory to go back to if no automaton over the actions will do.
    set_aside: Option<Theory>,
    /// What annealing has spent.
    worked: u64,
    /// The transitions of all the hypotheses built so far.
    written: u64,
    /// The size of the map when its cells were last worked out.
    cells_mapped: (usize, usize),
    routes: Routes,
    rng: SeededRng,
}

impl RuleLearner {
    /// It goes on from `before`, so that revisions keep growing.
    fn new(before: &Hypothesis, seed: u64, may_reckon: bool, oracle: &Oracle) -> Self {
        let (mut hypothesis, alphabet) = (before.clone(), before.alphabet());
        hypothesis.replace(Hypothesis::of_language(&Dfa::rejecting(alphabet.clone())));
        let (map, memory, outcomes) =
            (Map::new(alphabet.len(), oracle.tree()), Memory::empty(alphabet.len()), Outcomes::default());
        let product = Product { map: &map, memory: &memory, outcomes: &outcomes };
        hypothesis.replace(product.hypothesis(alphabet, oracle.tree().output(NodeId::ROOT)));
        Self {
            map,
            memory,
            groups: Groups::default(),
            outcomes,
            hypothesis,
            sample: vec![NodeId::ROOT],
            news: News::default(),
            told: oracle.tree().nodes_from(1).map(|node| oracle.tree().output(node).view()).fold(1, usize::max),
            is_reviewed: true,
            doubt: 0,
            aligns_layers: true,
            may_reckon,
            is_wary: false,
            looks_left: if oracle.tree().is_reckoned() { 0 } else { 1 },
            set_aside: None,
            worked: 0,
            written: 0,
            cells_mapped: (0, 0),
            routes: Routes::default(),
            rng: seeded_rng(seed),
        }
    }

    /// Drops the theory, if a wrong guess at which places are one cell may be what spoiled it.
    fn start_again(&mut self) -> bool {
        let is_worth_it = std::mem::take(&mut self.aligns_layers) && self.memory.cells != Cells::of(&self.map, false);
        if is_worth_it {
            (self.memory.theory, self.groups) = (Theory::nothing(), Groups::default());
            (self.sample, self.doubt, self.cells_mapped, self.news.is_upheaval) = (vec![NodeId::ROOT], 0, (0, 0), true);
        }
        is_worth_it
    }

    fn learn(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Halt> {
        self.catch_up(oracle)?;
        let (hypothesis, tree) = (&self.hypothesis, oracle.tree());
        // Building again can change what no walk shows, and an unaided agent would take that for a late error.
        let is_wrong = match examples {
            [] => !review::mispredicted(hypothesis, tree).is_empty(),
            _ => examples.iter().any(|example| review::first_mispredicted(hypothesis, tree, &example.word).is_some()),
        };
        if is_wrong {
            self.rebuild(self.memory.theory.clone(), oracle)?;
        }
        let mut again = false;
        while !std::mem::replace(&mut self.is_reviewed, true) {
            oracle.offer(&self.hypothesis)?;
            let wrong = review::mispredicted(&self.hypothesis, oracle.tree());
            if let Some(node) = wrong.into_iter().min_by_key(|&node| self.map.depth(node)) {
                self.mend(node, std::mem::replace(&mut again, true), oracle)?;
                self.is_reviewed = false;
            }
        }
        Ok(())
    }

    fn extend(&mut self, from: StateId, node: NodeId, oracle: &mut Oracle) -> Result<(), Stop> {
        if oracle.tree().is_lost() {
            return Ok(());
        }
        self.add_new_steps(oracle)?;
        let (tree, memory) = (oracle.tree(), &self.memory);
        let (place, symbol) = (from.index() / memory.len(), tree.parent(node).1);
        if self.hypothesis.step(from, symbol).is_none() && !self.news.is_upheaval {
            // A probe in a memory state that it has not been seen in.
            let before = memory.numbered(from.index() % memory.len());
            let after = memory.next(before, place, symbol, place_of(tree.output(node)));
            self.outcomes.note(&self.map, memory, (before, after), node, self.map.depth(node), tree);
            let product = Product { map: &self.map, memory, outcomes: &self.outcomes };
            product.write(place, symbol, &mut self.hypothesis);
            if self.map.varies(map::Probe::Verdict(place_of(tree.output(node)))) {
                self.hypothesis.replace(product.hypothesis(self.hypothesis.alphabet(), self.hypothesis.start()));
            }
        }
        Ok(())
    }

    /// Puts steps that have been tried for the first time in the hypothesis.
    fn add_new_steps(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        self.map.absorb(oracle.tree(), &mut self.news);
        for place in std::mem::replace(&mut self.told, self.map.places())..self.map.places() {
            let node = self.map.nearest(place);
            let is_elsewhere = oracle.position() != Some(node);
            oracle.note(|tree| LearnEvent::NewView { word: is_elsewhere.then(|| tree.word(node)) })?;
        }
        // One more way into a known gate is no news.
        self.news.is_upheaval |=
            self.news.gateways.iter().any(|&(place, symbol)| !self.outcomes.is_way_in(place, symbol));
        self.news.edges.append(&mut self.news.gateways);
        let product = Product { map: &self.map, memory: &self.memory, outcomes: &self.outcomes };
        self.news.edges.drain(..).for_each(|(place, symbol)| product.write(place, symbol, &mut self.hypothesis));
        Ok(())
    }

    /// Takes in whatever has been walked since it last looked.
    fn catch_up(&mut self, oracle: &mut Oracle) -> Result<(), Halt> {
        self.add_new_steps(oracle)?;
        if self.news.is_upheaval || self.map.has_blind_steps || oracle.tree().is_lost() {
            self.rebuild(self.memory.theory.clone(), oracle)?;
        }
        Ok(())
    }

    fn is_map_worth_keeping(&self) -> bool {
        let (tried, probes) = self.map.moves();
        let is_tiny = self.map.places() <= TINY_MAP && probes == 0 && self.map.has_varying_verdicts();
        let is_unsteady = if self.is_wary { self.map.may_be_aliased() } else { is_no_map(tried, probes) };
        !(is_tiny || self.map.has_blind_steps || is_unsteady)
    }

    /// A rule that shows in the first few steps makes any map look too small or too unsteady to keep.
    fn look_further(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        for _ in self.map.moves().0..STEPS_TO_JUDGE {
            let is_in_doubt = !self.is_map_worth_keeping() && !self.map.has_blind_steps;
            let Some((place, symbol)) = self.map.untried().filter(|_| is_in_doubt) else { break };
            oracle.query(Purpose::Discover, self.map.nearest(place), &[symbol])?;
            self.add_new_steps(oracle)?;
        }
        Ok(())
    }

    /// Takes on a theory, and works out from the whole tree what it then expects.
    fn rebuild(&mut self, theory: Theory, oracle: &mut Oracle) -> Result<(), Halt> {
        self.add_new_steps(oracle)?;
        self.look_further(oracle)?;
        let (tried, probes) = self.map.moves();
        let is_aliased = match oracle.tree().is_reckoned() {
            true => oracle.tree().is_lost() || self.map.has_forks(),
            false => self.may_reckon && self.map.seems_aliased(),
        };
        if is_aliased {
            return Err(Halt::Aliased);
        }
        let is_small = theory.rule.len() <= MOST_RULE_STATES
            && theory.events() <= MOST_EVENTS
            && theory.monitors.len() <= MOST_MONITORS;
        let is_affordable = self.written <= FREE_WRITES + WRITES_AN_ACTION * oracle.actions();
        if !is_small || !is_affordable || !self.is_map_worth_keeping() {
            return Err(Halt::WillNotFactor);
        }
        let (map, alphabet) = (&self.map, self.hypothesis.alphabet());
        let room = (MOST_TRANSITIONS / (map.places() * alphabet.len().max(1) * theory.rule.len())).max(1);
        if self.cells_mapped != (tried, probes) && probes + usize::from(map.has_varying_verdicts()) > 0 {
            (self.memory.cells, self.cells_mapped) = (Cells::of(map, self.aligns_layers), (tried, probes));
        }
        self.memory = Memory::new(theory, map, self.memory.cells.clone(), room.min(MOST_MONITOR_STATES))
            .ok_or(Halt::WillNotFactor)?;
        self.outcomes = Outcomes::observed(map, &self.memory, self.groups.clone(), &self.sample, oracle.tree());
        let product = Product { map, memory: &self.memory, outcomes: &self.outcomes };
        self.hypothesis.replace(product.hypothesis(alphabet, self.hypothesis.start()));
        self.written += self.hypothesis.transitions() as u64;
        (self.news.is_upheaval, self.is_reviewed) = (false, false);
        Ok(())
    }
}
