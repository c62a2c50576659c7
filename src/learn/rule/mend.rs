//! Turns one counterexample into new sites or monitors, or into a new word of the sample.

use super::events::withdrawn;
use super::hunt::{Cause, Finding, Hunt, Went};
use super::map::{Map, Probe};
use super::revise::{Entry, revise};
use super::trip::Planner;
use super::{Halt, RuleEvent, RuleLearner, Suspect};
use crate::automaton::{Example, StateId, Symbol};
use crate::learn::{LearnEvent, NodeId, ObservationTree, Oracle, Purpose, Stop, review, shorten};

/// Doubt rises by these when a hunt finds nothing convincing, and when the sample teaches nothing new.
const DOUBT_OF_A_HUNT: u32 = 3;
const DOUBT_OF_A_STALL: u32 = 4;
const MOST_DOUBT: u32 = 40;

/// A belief in a cause under which the hunt for it counts as failed.
const UNCONVINCED: f64 = 0.5;

/// About how many walks like a counterexample it takes to hunt its causes down.
const REUSE: f64 = 30.0;
const MOST_HUNTS: usize = 24;

const STEPS_TO_LOOK: usize = 12;

/// Beside a few words for each site. A theory that needs more is only memorising them.
const LARGEST_SAMPLE: usize = 150;

impl RuleLearner {
    /// `wrong` is the first step of its word that the hypothesis mispredicts.
    pub(super) fn mend(&mut self, wrong: NodeId, again: bool, oracle: &mut Oracle) -> Result<(), Halt> {
        if self.may_reckon && self.map.may_be_aliased() && self.looks_left > 0 {
            self.looks_left -= 1;
            // Hunting for a rule is dear, and a few runs of steps from here show whether the views repeat instead.
            for symbol in self.map.symbols() {
                oracle.query(Purpose::Discover, oracle.tree().parent(wrong).0, &[symbol; STEPS_TO_LOOK])?;
            }
            return self.rebuild(self.memory.theory.clone(), oracle);
        }
        oracle.note(|tree| {
            let example = Example { word: tree.word(wrong), accepted: tree.output(wrong).accepted() };
            let by_view = self.map.probes(tree, wrong).any(|(probe, _)| matches!(probe, Probe::Move(..)));
            LearnEvent::Surprised { example, again, by_view }
        })?;
        let mut wrong = if oracle.has_short_examples() { wrong } else { self.shortened(wrong, oracle)? };
        if self.memory.theory.annealed.is_some() {
            return self.recast_again(oracle);
        }
        let (mut evidence, mut tried) = (Vec::new(), Vec::new());
        for _ in 0..MOST_HUNTS {
            self.catch_up(oracle)?;
            let Some((before, node)) = self.first_mispredicted(wrong, oracle.tree()) else {
                break;
            };
            wrong = node;
            match self.investigate(before, wrong, oracle)? {
                Some(Finding::Cause { cause, words, belief }) => {
                    self.doubt =
                        if belief < UNCONVINCED { self.doubt + DOUBT_OF_A_HUNT } else { self.doubt.saturating_sub(1) };
                    evidence.extend(words);
                    self.tell(&cause, oracle, |suspect, tree| RuleEvent::Confirmed {
                        suspect,
                        surprising: tree.word(words[0]),
                        expected: tree.word(words[1]),
                    })?;
                    let mut theory = self.memory.theory.clone();
                    match cause {
                        Cause::Site(site) => drop(theory.sites.insert(site, theory.events())),
                        Cause::Monitor(monitor) => theory.monitors.push(monitor),
                    }
                    self.rebuild(theory, oracle)?;
                    wrong = std::cmp::min_by_key(wrong, words[0], |&node| self.map.depth(node));
                }
                Some(Finding::Astray(node))
                    if self
                        .first_mispredicted(node, oracle.tree())
                        .is_some_and(|(_, node)| node != wrong && !tried.contains(&node)) =>
                {
                    tried.push(wrong);
                    wrong = node;
                }
                Some(Finding::Nothing) => return Err(Halt::WillNotFactor),
                None | Some(Finding::Astray(_)) => {
                    evidence.push(wrong);
                    break;
                }
            }
        }
        self.add_to_sample(&evidence, oracle)?;
        self.try_recasting(oracle)
    }

    pub(super) fn tell(
        &self,
        cause: &Cause,
        oracle: &mut Oracle,
        event: impl FnOnce(Suspect, &ObservationTree) -> RuleEvent,
    ) -> Result<(), Stop> {
        oracle.note(|tree| LearnEvent::Rule(event(Suspect::of(cause, &self.map, tree), tree)))
    }

    fn first_mispredicted(&self, end: NodeId, tree: &ObservationTree) -> Option<(StateId, NodeId)> {
        review::first_mispredicted(&self.hypothesis, tree, &tree.word(end))
    }

    fn shortened(&mut self, wrong: NodeId, oracle: &mut Oracle) -> Result<NodeId, Halt> {
        let (hypothesis, word) = (&self.hypothesis, oracle.tree().word(wrong));
        let walk = |word: &[Symbol]| {
            hypothesis.walk_until_wrong((StateId::START, NodeId::ROOT), word, Purpose::Shorten, oracle)
        };
        let word = shorten(hypothesis, &mut self.routes, StateId::START, word, REUSE, walk)?;
        Ok(oracle.tree().descend(NodeId::ROOT, &word).unwrap_or(wrong))
    }

    /// Looks for a trip like the word of `wrong` that goes as expected, and hunts for the difference.
    /// `None` if there is none: the events are enough, and the rule is at fault.
    fn investigate(&mut self, before: StateId, wrong: NodeId, oracle: &mut Oracle) -> Result<Option<Finding>, Halt> {
        let (map, memory, tree) = (&self.map, &self.memory, oracle.tree());
        let symbol = tree.parent(wrong).1;
        let expected = self.hypothesis.step(before, symbol).map(|step| Map::movement(step.output));
        let last = (expected != Some(Map::movement(tree.output(wrong)))).then_some(symbol);
        let mut entries = Entry::all_of(wrong, map, memory, tree);
        let Some(own) = entries.find(|entry| matches!(entry.probe, Probe::Move(..)) == last.is_some()) else {
            return Ok(None);
        };
        let readings = own.readings(&memory.theory.monitors);
        let is_rival = |other: &Entry| {
            (other.probe, &other.itinerary) == (own.probe, &own.itinerary)
                && other.outcome != own.outcome
                && other.readings(&memory.theory.monitors) == readings
                && self.first_mispredicted(other.node, tree).is_none()
        };
        let known = self.sample.iter().copied().chain(tree.prefixes(wrong));
        let known = known.filter(|&node| map.probes(tree, node).any(|(probe, _)| probe == own.probe));
        let rival = known.flat_map(|node| Entry::all_of(node, map, memory, tree)).find(is_rival);
        drop(entries);

        let termini = (0..map.places()).filter(|&place| map.may_end_on_acceptance() && map.has_accepted(place));
        let termini = termini.map(|place| memory.cells.cell(place)).collect();
        let planner = Planner { hypothesis: &self.hypothesis, memory, routes: &mut self.routes, termini };
        let Some(trip) = planner.trip(own.word) else { return Ok(None) };
        let other = rival.map_or_else(|| planner.another_way(&trip), |rival| planner.trip(rival.word));
        let Some(other) = other.filter(|other| other.itinerary() == own.itinerary) else { return Ok(None) };
        let mut hunt = Hunt { planner, map, last, oracle, rng: &mut self.rng };
        Ok(match hunt.walk(&other)?.0 {
            Went::AsExpected => Some(hunt.explain([other, trip])?),
            Went::Astray(node) => Some(Finding::Astray(node)),
            Went::Surprising => None,
        })
    }

    fn add_to_sample(&mut self, evidence: &[NodeId], oracle: &mut Oracle) -> Result<(), Halt> {
        self.catch_up(oracle)?;
        let before = self.sample.len();
        self.sample.retain(|node| !evidence.contains(node) || *node == NodeId::ROOT);
        self.sample.splice(1..1, evidence.iter().copied().filter(|&node| node != NodeId::ROOT));
        if self.sample.len() == before {
            self.doubt += if evidence.is_empty() { 1 } else { DOUBT_OF_A_STALL };
        }
        if self.doubt > MOST_DOUBT || self.sample.len() > LARGEST_SAMPLE + 4 * self.memory.theory.sites.len() {
            return Err(Halt::WillNotFactor);
        }
        let (map, memory, tree) = (&self.map, &self.memory, oracle.tree());
        let mut entries: Vec<Entry> =
            self.sample.iter().flat_map(|&node| Entry::all_of(node, map, memory, tree)).collect();
        // Of two words that only an unknown cause tells apart, the older is left out. It comes back as a counterexample.
        let mut first = rustc_hash::FxHashMap::default();
        entries.retain(|entry| {
            let key = (entry.probe, entry.itinerary.clone(), entry.readings(&memory.theory.monitors));
            *first.entry(key).or_insert(entry.outcome) == entry.outcome
        });
        let newest = entries.iter().filter(|entry| evidence.contains(&entry.node));
        let mut focus: Vec<usize> = newest.flat_map(|entry| entry.itinerary.iter().copied()).collect();
        focus.sort_unstable();
        focus.dedup();
        let (theory, groups) = revise(&memory.theory, &entries, &focus).ok_or(Halt::WillNotFactor)?;
        for cause in withdrawn(memory, &theory) {
            self.tell(&cause, oracle, |suspect, _| RuleEvent::Withdrawn(suspect))?;
        }
        self.groups = groups;
        self.rebuild(theory, oracle)
    }
}
