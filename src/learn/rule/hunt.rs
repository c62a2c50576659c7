//! Finds out why two trips that the hypothesis cannot tell apart ended differently.
//!
//! Halving brings the two together until they differ by a few steps. Every cell and every simple
//! monitor that tells them apart is then a suspect, and small changes to the trips, chosen to set the
//! suspects against each other, are walked until one stands out.

use std::f64::consts::E;

use indexmap::IndexSet;
use rand::RngExt;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::RuleEvent;
use super::cells::Site;
use super::map::Map;
use super::monitor::{Monitor, Tally};
use super::trip::{Planner, Trip};
use crate::automaton::{SeededRng, StableFloat, StateId, Symbol, stable_hash};
use crate::learn::{LearnEvent, NodeId, Oracle, Purpose, Stop};

/// The share of the belief at which a suspect is taken to be the cause.
const CONVINCED: f64 = 0.95;
const WORTH_TELLING: f64 = 0.01;
const MOST_EXPERIMENTS: usize = 16;

/// How many changes are drawn for each one walked, and on how many suspects they are judged.
const DRAWS: usize = 24;
const SUSPECTS_WEIGHED: usize = 96;

/// In nats. A walk that is expected to teach less is not made, and one that teaches amply is made at once.
const LEAST_INFORMATION: f64 = 0.02;
const AMPLE_INFORMATION: f64 = 0.25;

/// The weight of an outcome that a suspect rules out: another unknown cause may have got in the way.
const SLACK: f64 = 0.05;

/// A suspect with this share of the best one's belief is dropped.
const HOPELESS: f64 = 1e-4;

/// Beside a cell, how likely a first event is to be an action at one place: one that leads nowhere, or a blocked move.
const LEVER: f64 = 0.1;
const BUMP: f64 = 0.02;

/// Changes this near to where the trips part may leave steps out. Others only add, and so lose no other event.
const NEAR: usize = 3;
const STEPS_PUT_IN: u32 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    Site(Site),
    Monitor(Monitor),
}

/// How a walk went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Went {
    AsExpected,
    /// Its last step was mispredicted.
    Surprising,
    /// It did not reach its probe: an earlier step, which ended here, was mispredicted or cut off.
    Astray(NodeId),
}

pub(super) enum Finding {
    /// With a surprising word and an expected one that it tells apart, and the belief in it.
    Cause {
        cause: Cause,
        words: [NodeId; 2],
        belief: f64,
    },
    Astray(NodeId),
    Nothing,
}

struct Explanation {
    cause: Cause,
    /// For a site: passing it twice running does no more than passing it once.
    is_idempotent: bool,
    /// For a count modulo a period: the one reading that matters. A long clock shows no other twice in a hunt.
    moment: Option<u32>,
    /// The belief in it, up to a factor.
    score: f64,
    /// For each value that it has had, how many trips went as expected and how many did not.
    outcomes: Vec<(u64, [u32; 2])>,
}

impl Explanation {
    fn value(&self, trip: &Trip) -> u64 {
        match &self.cause {
            Cause::Monitor(monitor) => {
                let reading = monitor.read_along(&trip.word, trip.passed());
                self.moment.map_or(reading.into(), |moment| (reading == moment).into())
            }
            Cause::Site(own) => {
                // The known sites by their numbers, and this one as none.
                let passed = trip.sites.iter().flatten().filter(|&&(site, known)| known.is_some() || own.covers(site));
                let mut was_own = false;
                let counted = passed.filter(|(_, known)| {
                    !(std::mem::replace(&mut was_own, known.is_none()) && was_own && self.is_idempotent)
                });
                counted.fold(0, |hash, (_, known)| stable_hash((hash, known, true)))
            }
        }
    }

    fn chance_of_surprise(&self, value: u64) -> f64 {
        let [expected, surprising] =
            self.outcomes.iter().find(|(had, _)| *had == value).map_or([0; 2], |&(_, counts)| counts).map(f64::from);
        (surprising + SLACK) / (expected + surprising + 2.0 * SLACK)
    }

    fn weigh(&mut self, trip: &Trip, was_surprising: bool) {
        let value = self.value(trip);
        let chance = self.chance_of_surprise(value);
        self.score *= if was_surprising { chance } else { 1.0 - chance };
        match self.outcomes.iter_mut().find(|(had, _)| *had == value) {
            Some((_, counts)) => counts[usize::from(was_surprising)] += 1,
            None => self.outcomes.push((value, [(!was_surprising).into(), was_surprising.into()])),
        }
    }
}

pub(super) struct Hunt<'a, 'o> {
    pub planner: Planner<'a>,
    pub map: &'a Map,
    /// The probe, if it is a step that follows each trip. Otherwise it is the verdict at the trip's end.
    pub last: Option<Symbol>,
    pub oracle: &'a mut Oracle<'o>,
    pub rng: &'a mut SeededRng,
}

fn entropy(chance: f64) -> f64 {
    -(chance * chance.stable_ln() + (1.0 - chance) * (1.0 - chance).stable_ln())
}

fn weigh_all(suspects: &mut Vec<Explanation>, trip: &Trip, was_surprising: bool) {
    suspects.iter_mut().for_each(|suspect| suspect.weigh(trip, was_surprising));
    let best = suspects.iter().map(|suspect| suspect.score).fold(0.0, f64::max);
    suspects.retain(|suspect| suspect.score > best * HOPELESS);
}

/// Sorts the suspects, and gives the share of the belief that each of the first few has.
fn beliefs(suspects: &mut [Explanation]) -> Vec<f64> {
    suspects.sort_by(|left, right| right.score.total_cmp(&left.score));
    let weights = || suspects.iter().map(|suspect| suspect.score / suspects[0].score);
    let total: f64 = weights().sum();
    weights().take(SUSPECTS_WEIGHED).map(|weight| weight / total).take_while(|&belief| belief > 0.001).collect()
}

fn belief_in_first(suspects: &[Explanation], beliefs: &[f64]) -> f64 {
    suspects
        .iter()
        .zip(beliefs)
        .filter(|(suspect, _)| suspect.cause == suspects[0].cause)
        .map(|(_, belief)| belief)
        .sum()
}

impl Hunt<'_, '_> {
    /// Where steps slip, the trip that came of trying to make this one. It is the same each time.
    fn stand_in(&mut self, trip: &Trip) -> Result<Option<Trip>, Stop> {
        let real = self.oracle.stand_in(&trip.word, self.planner.hypothesis)?.and_then(|word| self.planner.trip(word));
        Ok(real.filter(|real| real.itinerary() == trip.itinerary()))
    }

    /// Verdicts on the way do not matter, as long as the trip goes where it should.
    pub fn walk(&mut self, trip: &Trip) -> Result<(Went, NodeId), Stop> {
        self.oracle.begin(Purpose::Detour, NodeId::ROOT)?;
        let (mut state, mut node, mut went) = (StateId::START, NodeId::ROOT, Went::AsExpected);
        let steps = trip.word.len() + self.last.as_slice().len();
        for (index, &symbol) in trip.word.iter().chain(&self.last).enumerate() {
            let expected = self.planner.hypothesis.step(state, symbol);
            let Some((expected, next)) = expected.zip(self.oracle.step(node, symbol)?) else {
                went = Went::Astray(node);
                break;
            };
            (state, node) = (expected.target, next);
            let seen = self.oracle.tree().output(node);
            let has_moved_rightly = Map::movement(seen) == Map::movement(expected.output);
            if index < trip.word.len() && !has_moved_rightly {
                went = Went::Astray(node);
                break;
            }
            if index + 1 == steps && if self.last.is_some() { !has_moved_rightly } else { seen != expected.output } {
                went = Went::Surprising;
            }
        }
        self.oracle.finish(node);
        Ok((went, node))
    }

    /// `trips` have one itinerary. The first went as expected, and the second did not.
    pub fn explain(&mut self, trips: [Trip; 2]) -> Result<Finding, Stop> {
        let mut history = vec![(trips[0].clone(), false), (trips[1].clone(), true)];
        // A cut at c follows the surprising trip for c - 1 steps, so 0 is the other trip itself.
        let (mut pair, mut cuts) = (trips.clone(), [0, trips[1].word.len() + 1]);
        let mut has_stand_ins = false;
        while cuts[0] + 1 < cuts[1] {
            let cut = cuts[0].midpoint(cuts[1]);
            let Some(trip) = self.planner.cross_over(&trips[1], cut - 1, &trips[0]) else {
                return Ok(Finding::Nothing);
            };
            let made = self.stand_in(&trip)?.inspect(|_| has_stand_ins = true).unwrap_or_else(|| trip.clone());
            let is_surprising = match self.walk(&made)?.0 {
                Went::Astray(node) => return Ok(Finding::Astray(node)),
                went => went == Went::Surprising,
            };
            if history.iter().all(|(other, _)| other.word != made.word) {
                history.push((made, is_surprising));
            }
            (pair[usize::from(is_surprising)], cuts[usize::from(is_surprising)]) = (trip, cut);
        }
        // One that has slipped into an unknown site misleads the halving, so the pair is walked as planned.
        for (trip, was) in pair.iter().zip([Went::AsExpected, Went::Surprising]).filter(|_| has_stand_ins) {
            match self.walk(trip)?.0 {
                Went::Astray(node) => return Ok(Finding::Astray(node)),
                went if went != was => return self.explain(trips),
                _ if history.iter().any(|(other, _)| other.word == trip.word) => {}
                went => history.push((trip.clone(), went == Went::Surprising)),
            }
        }

        let parting = cuts[0].saturating_sub(1);
        let mut suspects = self.suspects(&pair, parting);
        for (trip, was_surprising) in history.iter().rev() {
            weigh_all(&mut suspects, trip, *was_surprising);
        }
        for _ in 0..MOST_EXPERIMENTS {
            let beliefs = beliefs(&mut suspects);
            self.oracle.note(|tree| {
                let likely = suspects.iter().zip(&beliefs).filter(|&(_, &belief)| belief > WORTH_TELLING);
                let causes: IndexSet<&Cause, FxBuildHasher> = likely.map(|(suspect, _)| &suspect.cause).collect();
                LearnEvent::Rule(RuleEvent::Suspected(
                    causes.iter().map(|cause| super::Suspect::of(cause, self.map, tree)).collect(),
                ))
            })?;
            let is_open = belief_in_first(&suspects, &beliefs) < CONVINCED;
            let Some(trip) = is_open.then(|| self.experiment(&pair, parting, &suspects, &beliefs, &history)).flatten()
            else {
                break;
            };
            let stand_in = self.stand_in(&trip)?;
            let made = stand_in.as_ref().unwrap_or(&trip);
            let (went, _) = self.walk(made)?;
            if !matches!(went, Went::Astray(_)) {
                weigh_all(&mut suspects, made, went == Went::Surprising);
            }
            history.push((trip, went == Went::Surprising));
        }
        let beliefs = beliefs(&mut suspects);
        let belief = belief_in_first(&suspects, &beliefs);
        let words = [self.walk(&pair[1])?.1, self.walk(&pair[0])?.1];
        Ok(suspects.into_iter().next().map_or(Finding::Nothing, |Explanation { cause, .. }| Finding::Cause {
            cause,
            words,
            belief,
        }))
    }

    /// How likely a site is beforehand, beside a cell.
    fn plausibility(&self, site: Site) -> f64 {
        let memory = self.planner.memory;
        let mut known = memory.theory.sites.keys().chain(memory.monitors.anchors());
        match site {
            Site::Act(..) if known.any(|known| matches!(known, Site::Act(..))) => 1.0,
            Site::Act(..) if memory.cells.wider(site).is_some() => LEVER,
            Site::Act(..) => BUMP,
            Site::Cell(_) | Site::Wait(_) => 1.0,
        }
    }

    fn suspects(&self, pair: &[Trip; 2], parting: usize) -> Vec<Explanation> {
        let (memory, actions) = (self.planner.memory, self.planner.hypothesis.alphabet().len());
        let suspect =
            |cause, score| Explanation { cause, is_idempotent: false, moment: None, score, outcomes: Vec::new() };
        // Each site found makes the next more likely to be one too.
        let habit = 1.0 + memory.theory.sites.len() as f64;
        let entered = pair[1].sites.get(parting).copied().flatten().map(|(site, _)| site);
        let mut met = FxHashSet::default();
        let unknown = pair.iter().flat_map(|trip| &trip.sites).flatten().filter(|(_, known)| known.is_none());
        let sites = unknown.flat_map(|&(site, _)| [Some(site), memory.cells.wider(site)]).flatten();
        let sites = sites.filter(|&site| met.insert(site)).map(|site| {
            let nearness = if entered.is_some_and(|entered| site.covers(entered)) { 1.0 } else { 1.0 / E };
            suspect(Cause::Site(site), habit * nearness * self.plausibility(site))
        });
        let sites = sites.flat_map(|exact| {
            [Explanation { is_idempotent: true, ..suspect(exact.cause.clone(), exact.score) }, exact]
        });
        let mut suspects: Vec<Explanation> =
            sites.filter(|suspect| suspect.value(&pair[0]) != suspect.value(&pair[1])).collect();
        let known = memory.theory.monitors.iter().filter(|monitor| monitor.is_timer()).map(|timer| timer.since.clone());
        let anchors: IndexSet<_, FxBuildHasher> =
            memory.theory.sites.keys().map(|&site| vec![site]).chain(known).collect();
        let timers = anchors.into_iter().flat_map(|sites| Monitor::timers(sites, pair.each_ref().map(Trip::passed)));
        for monitor in Monitor::telling_apart([&pair[0].word, &pair[1].word], actions).into_iter().chain(timers) {
            let is_like = |other: &Monitor| other.tally == monitor.tally && !matches!(other.tally, Tally::Modulo(_));
            let score = (2.0 * f64::from(memory.theory.monitors.iter().any(is_like)) - monitor.implausibility(actions))
                .stable_exp();
            if let Tally::Modulo(period @ 3..) = monitor.tally {
                // A surprise may well be a rare moment. That the expected walk fell on one would be chance.
                for (trip, chance) in pair.iter().zip([2.0 / f64::from(period), 1.0]) {
                    let moment = Some(monitor.read_along(&trip.word, trip.passed()));
                    suspects.push(Explanation { moment, ..suspect(Cause::Monitor(monitor.clone()), score * chance) });
                }
            }
            suspects.push(suspect(Cause::Monitor(monitor), score));
        }
        suspects
    }

    /// A small change to one of the trips, on whose outcome the suspects disagree as much as can be found.
    fn experiment(
        &mut self,
        pair: &[Trip; 2],
        parting: usize,
        suspects: &[Explanation],
        beliefs: &[f64],
        history: &[(Trip, bool)],
    ) -> Option<Trip> {
        let total: f64 = beliefs.iter().sum();
        let mut best: Option<(f64, Trip)> = None;
        for draw in (0..DRAWS).take_while(|_| !beliefs.is_empty()) {
            let (base, is_near) = (&pair[draw % 2], draw % 8 < 6);
            let (first, last) =
                if is_near { (parting.saturating_sub(NEAR), parting + 2 * NEAR) } else { (0, base.word.len()) };
            let at = (self.rng.random_range(first as u32..=last as u32) as usize).min(base.word.len());
            let skipped = if is_near { self.rng.random_range(0..=2 * NEAR as u32) as usize } else { 0 };
            let trip = match suspects[self.rng.random_range(0..beliefs.len() as u32) as usize].cause {
                // In a maze no small change parts the cells of a corridor, but going only so far down it does.
                Cause::Site(Site::Cell(cell)) if draw % 8 < 2 || (draw % 8 < 4 && beliefs.len() > 8) => {
                    self.planner.call_at(base, cell, &pair[1 - draw % 2], self.rng)
                }
                // Only a whole period more tells one long clock from another.
                Cause::Monitor(Monitor { tally: Tally::Modulo(period), .. }) if draw % 8 < 4 => {
                    self.planner.vary(base, at, 0, period..=period, self.rng)
                }
                _ => self.planner.vary(base, at, skipped, 0..=STEPS_PUT_IN, self.rng),
            };
            let Some(trip) = trip else { continue };
            let chances = suspects.iter().map(|suspect| suspect.chance_of_surprise(suspect.value(&trip)));
            let (mean, doubt) = beliefs.iter().zip(chances).fold((0.0, 0.0), |(mean, doubt), (belief, chance)| {
                (mean + belief / total * chance, doubt + belief / total * entropy(chance))
            });
            let information = entropy(mean) - doubt;
            if information > best.as_ref().map_or(LEAST_INFORMATION, |best| best.0)
                && history.iter().all(|(other, _)| other.word != trip.word)
            {
                best = Some((information, trip));
                if information > AMPLE_INFORMATION {
                    break;
                }
            }
        }
        best.map(|(_, trip)| trip)
    }
}
