//! Finds the simplest theory that agrees with the sample: which sites act alike, which sites and
//! monitors can go, and the rule over what is left.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cells::Site;
use super::fit::{Fact, fit};
use super::map::{Map, Probe, place_of};
use super::memory::{Memory, Theory};
use super::monitor::{Monitor, Tally};
use super::product::{Groups, channel};
use crate::automaton::Word;
use crate::learn::{NodeId, ObservationTree, Output};

/// Beside a rule's cost, which counts its states and its transitions that are not loops.
const EVENT_COST: u32 = 2;
const SITE_COST: u32 = 1;
const MONITOR_COST: u32 = 4;
const RUN_COST: u32 = 2;

/// Cells of the prefix tree that a fit may read for each entry of the sample, and when it only compares two theories.
const WORK_AN_ENTRY: usize = 1_000;
const WORK_TO_COMPARE: usize = 200;

/// How a probe went at the end of a word of the sample.
pub(super) struct Entry {
    pub node: NodeId,
    pub probe: Probe,
    pub outcome: Output,
    /// The word up to where the probe reads the memory, and the known sites on it.
    pub word: Word,
    pub itinerary: Vec<usize>,
    /// The site of each step, known or not.
    passed: Vec<Option<Site>>,
}

impl Entry {
    pub fn all_of(node: NodeId, map: &Map, memory: &Memory, tree: &ObservationTree) -> impl Iterator<Item = Self> {
        map.probes(tree, node).map(move |(probe, outcome)| {
            let path = tree.path(if let Probe::Move(..) = probe { tree.parent(node).0 } else { node });
            let steps = path.iter().map(|&at| {
                let (parent, symbol) = tree.parent(at);
                (place_of(tree.output(parent)), symbol, place_of(tree.output(at)))
            });
            let word = steps.clone().map(|(_, symbol, _)| symbol).collect();
            let itinerary = steps.clone().filter_map(|(from, symbol, to)| memory.site(from, symbol, to)).collect();
            let passed = steps.map(|(from, symbol, to)| memory.cells.site(from, symbol, to)).collect();
            Self { node, probe, outcome, word, itinerary, passed }
        })
    }

    pub fn readings(&self, monitors: &[Monitor]) -> Vec<u32> {
        monitors.iter().map(|monitor| monitor.read_along(&self.word, self.passed.iter().copied())).collect()
    }
}

/// A theory without its rule: an event or none for each site, and the monitors.
#[derive(Clone, PartialEq)]
struct Frame {
    events: Vec<Option<u16>>,
    monitors: Vec<Monitor>,
}

impl Frame {
    /// Numbers the events from 0 without gaps, and gives their count.
    fn tidy(&mut self) -> usize {
        let mut order: IndexSet<u16, FxBuildHasher> = IndexSet::default();
        self.events.iter_mut().flatten().for_each(|event| *event = order.insert_full(*event).0 as u16);
        order.len()
    }

    fn cost(&self, events: usize) -> u32 {
        let cost = |it: &Monitor| MONITOR_COST + RUN_COST * it.runs.len() as u32 + SITE_COST * it.since.len() as u32;
        let monitors = self.monitors.iter().map(cost);
        EVENT_COST * events as u32 + SITE_COST * self.events.iter().flatten().count() as u32 + monitors.sum::<u32>()
    }

    fn with_site(&self, site: usize, event: Option<u16>) -> Self {
        let mut other = self.clone();
        other.events[site] = event;
        other
    }

    /// Those that differ from it by one change. Only the sites in `focus` are moved one by one.
    fn neighbours(&self, focus: &[usize], sites: &[Site]) -> Vec<Self> {
        let events = self.events.iter().flatten().max().map_or(0, |last| last + 1);
        let mut found = Vec::new();
        for (event, into) in (0..events).flat_map(|event| (0..=event).map(move |into| (event, into))) {
            let renamed =
                self.events.iter().map(|&old| if old == Some(event) { (into < event).then_some(into) } else { old });
            found.push(Self { events: renamed.collect(), ..self.clone() });
        }
        for &site in focus {
            let is_alone = self.events.iter().filter(|&&event| event == self.events[site]).count() == 1;
            let others = (0..=events).map(Some).chain([None]).filter(|&event| !is_alone && event != self.events[site]);
            found.extend(others.map(|event| self.with_site(site, event)));
        }
        for (index, monitor) in self.monitors.iter().enumerate() {
            let mut without = self.clone();
            without.monitors.remove(index);
            let can_join = matches!(monitor.tally, Tally::AtLeast(1) | Tally::JustNow | Tally::AtFirst);
            let is_alike = |other: &Monitor| (other.tally, other.is_timer()) == (monitor.tally, monitor.is_timer());
            for other in (0..index).filter(|&other| (can_join || monitor.is_timer()) && is_alike(&self.monitors[other]))
            {
                let mut joined = without.clone();
                match monitor.is_timer() {
                    true => joined.monitors[other].since.extend(&monitor.since),
                    false => joined.monitors[other].runs.extend(&monitor.runs),
                }
                found.push(joined);
            }
            // A site may be one more that starts a known timer.
            for &site in focus.iter().filter(|&&site| monitor.is_timer() && self.events[site].is_some()) {
                let mut anchored = self.with_site(site, None);
                anchored.monitors[index].since.push(sites[site]);
                found.push(anchored);
            }
            for run in (0..monitor.runs.len()).filter(|_| can_join && monitor.runs.len() > 1) {
                let mut fewer = self.clone();
                fewer.monitors[index].runs.remove(run);
                found.push(fewer);
            }
            found.push(without);
        }
        found
    }
}

struct Reviser<'a> {
    entries: &'a [Entry],
    groups: &'a Groups,
    /// The question of each entry, for the monitors that they were last worked out for.
    questions: Option<(Vec<Monitor>, Vec<usize>)>,
}

impl Reviser<'_> {
    fn facts(&mut self, frame: &Frame) -> Vec<Fact> {
        let (_, questions) = match &mut self.questions {
            Some(known) if known.0 == frame.monitors => known,
            stale => {
                let mut asked: IndexSet<_, FxBuildHasher> = IndexSet::default();
                let key = |entry: &Entry| (channel(entry.probe, self.groups), entry.readings(&frame.monitors));
                stale.insert((
                    frame.monitors.clone(),
                    self.entries.iter().map(|entry| asked.insert_full(key(entry)).0).collect(),
                ))
            }
        };
        let fact = |(entry, &question): (&Entry, &usize)| Fact {
            events: entry.itinerary.iter().filter_map(|&site| frame.events[site]).collect(),
            question,
            answer: entry.outcome.code(),
        };
        self.entries.iter().zip(questions.iter()).map(fact).collect()
    }

    /// The theory of `frame`, with its cost, if that is under `bound`.
    fn theory(&mut self, mut frame: Frame, old: &Theory, bound: u32, work: usize) -> Option<(Frame, Theory, u32)> {
        let events = frame.tidy();
        let rule = fit(&self.facts(&frame), events, bound.checked_sub(frame.cost(events))?, work * self.entries.len())?;
        let sites = old.sites.keys().zip(&frame.events).filter_map(|(&site, &event)| Some((site, event?))).collect();
        let cost = frame.cost(events) + rule.cost();
        Some((frame.clone(), Theory { sites, rule, monitors: frame.monitors, annealed: None }, cost))
    }
}

/// Puts a place in a group of its own where its verdict clashes with another's after the same events.
fn groups(entries: &[Entry], monitors: &[Monitor]) -> Groups {
    let (mut groups, mut first) = (Groups::default(), FxHashMap::default());
    for entry in entries {
        if let Probe::Verdict(place) = entry.probe
            && !groups.contains_key(&place)
            && *first.entry((&entry.itinerary, entry.readings(monitors))).or_insert(entry.outcome) != entry.outcome
        {
            groups.insert(place, place + 1);
        }
    }
    groups
}

/// `None` if no rule agrees with the entries. `focus` are the sites that the newest evidence bears on.
pub(super) fn revise(old: &Theory, entries: &[Entry], focus: &[usize]) -> Option<(Theory, Groups)> {
    let groups = groups(entries, &old.monitors);
    let mut reviser = Reviser { entries, groups: &groups, questions: None };
    let frame = Frame { events: old.sites.values().copied().map(Some).collect(), monitors: old.monitors.clone() };
    let apart = Frame { events: (0..old.sites.len() as u16).map(Some).collect(), ..frame.clone() };
    let mut best = reviser.theory(frame.clone(), old, u32::MAX, WORK_AN_ENTRY);
    // The frame was the best for the smaller sample, and nothing has got worse.
    let is_as_good = |theory: &Theory| {
        usize::from(old.events()) == old.rule.events()
            && theory.rule.cost() <= old.rule.cost()
            && old.monitors.is_empty()
    };
    if let Some((_, theory, _)) = best.take_if(|(_, theory, _)| is_as_good(theory)) {
        return Some((theory, groups));
    }
    let (mut around, sites) = (frame, Vec::from_iter(old.sites.keys().copied()));
    loop {
        let mut has_improved = false;
        for other in around.neighbours(focus, &sites) {
            let bound = best.as_ref().map_or(u32::MAX, |best| best.2);
            if let Some(better) = reviser.theory(other, old, bound, WORK_TO_COMPARE) {
                (best, has_improved) = (Some(better), true);
            }
        }
        if best.is_none() {
            (best, has_improved) = (Some(reviser.theory(apart.clone(), old, u32::MAX, WORK_TO_COMPARE)?), true);
        }
        match best {
            Some((ref frame, ..)) if has_improved => around = frame.clone(),
            _ => return best.map(|(_, theory, _)| (theory, groups)),
        }
    }
}
