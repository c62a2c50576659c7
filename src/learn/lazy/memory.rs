//! Guesses for worlds that show most of their state and remember a little more.
//!
//! *Twins* are states with one view. Most steps do the same from every twin and keep them apart,
//! so they need no question. A step on which twins *converge* forgets something, and a wrong guess
//! of that kind hides well from random testing, so such steps are asked about.

use indexmap::IndexSet;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::LazyIid;
use super::identify::{Candidate, Question};
use crate::automaton::{SeededRng, StateId, Symbol, Word};
use crate::learn::{Familiar, ObservationTree, Sight};

/// Each event takes a correction or two to find. More than that means that guessing does not pay.
const FREE_CORRECTIONS: usize = 6;
const GUESSES_A_CORRECTION: usize = 100;

/// How many states a search for a nearby one may look at.
pub(super) const NEARBY_STATES: usize = 2_000;

/// What has been noticed about where memory changes and where it shows.
#[derive(Default)]
pub(super) struct Landmarks {
    /// Views on entering which twins have converged.
    eventful: IndexSet<Sight, FxBuildHasher>,
    /// Steps that look different from different twins.
    revealing: Vec<(Sight, Symbol)>,
    pub familiar: Familiar,
    /// Transitions settled among twins, and how many of them had to be corrected.
    guesses: usize,
    corrections: usize,
    /// Guessing has gone wrong too often in this world, so every step is asked about.
    wary: bool,
}

impl Landmarks {
    pub fn knows_events(&self) -> bool {
        !self.eventful.is_empty()
    }
}

impl LazyIid {
    /// The state that this step leads to if it does what it does from the twins, and changes no memory.
    pub(super) fn by_analogy(&self, from: StateId, symbol: Symbol) -> Option<StateId> {
        let (states, chart) = (&self.states, self.chart());
        if !chart.sight(from).has_view() {
            return None;
        }
        let known = || states.twins(from).filter_map(|twin| Some((twin, chart.target(twin, symbol)?)));
        let sight = chart.sight(known().next()?.1);
        let keeps_memory =
            |(twin, to)| chart.sight(to) == sight && (sight.over() || states.sheet(to) == states.sheet(twin));
        if !known().all(keeps_memory) || self.is_event(from, sight) {
            return None;
        }
        let fits = |&to: &StateId| {
            sight.over() || (states.sheet(to) == states.sheet(from) && known().all(|(_, other)| other != to))
        };
        states.alike(sight).iter().copied().find(fits)
    }

    /// Whether the step enters or leaves a view at which memory changes.
    fn is_event(&self, from: StateId, entered: Sight) -> bool {
        let (left, Landmarks { eventful, wary, .. }) = (self.chart().sight(from), &self.landmarks);
        *wary || (left != entered && (eventful.contains(&left) || eventful.contains(&entered)))
    }

    fn converging_twins(&self, from: StateId, symbol: Symbol, to: StateId) -> Vec<StateId> {
        self.states.twins(from).filter(|&twin| self.chart().target(twin, symbol) == Some(to)).collect()
    }

    /// Draws the consequences of a transition that has just been given a new target.
    pub(super) fn note_step(&mut self, from: StateId, symbol: Symbol, to: StateId, was_wrong: bool) {
        let (here, there) = (self.chart().sight(from), self.chart().sight(to));
        if !here.has_view() {
            return;
        }
        let twins: Vec<StateId> = self.states.twins(from).collect();
        self.landmarks.guesses += usize::from(!twins.is_empty());
        if twins
            .iter()
            .filter_map(|&twin| self.chart().target(twin, symbol))
            .any(|other| self.chart().sight(other) != there)
            && !self.landmarks.revealing.contains(&(here, symbol))
        {
            self.landmarks.revealing.push((here, symbol));
        }
        let converging = if there.over() { Vec::new() } else { self.converging_twins(from, symbol, to) };
        if !converging.is_empty() && self.states.alike(there).len() > 1 && self.landmarks.eventful.insert(there) {
            self.recheck_entries(there);
        }
        for twin in if was_wrong { twins } else { converging } {
            self.recheck(twin, symbol);
        }
    }

    /// Counts a wrong guess among twins, and stops guessing if there have been too many.
    pub(super) fn note_correction(&mut self, from: StateId, symbol: Symbol) {
        let chart = self.states.chart();
        let among_twins =
            chart.target(from, symbol).is_some_and(|to| chart.sight(to).has_view() && self.states.is_doubtful(to));
        let landmarks = &mut self.landmarks;
        landmarks.corrections += usize::from(among_twins);
        if !landmarks.wary && landmarks.corrections > FREE_CORRECTIONS + landmarks.guesses / GUESSES_A_CORRECTION {
            landmarks.wary = true;
            for state in chart.states() {
                self.open_if_doubtful(state);
            }
        }
    }

    /// A new state may be where some steps into its view really lead.
    pub(super) fn note_twin(&mut self, state: StateId) {
        let sight = self.chart().sight(state);
        let entries: Vec<_> = self
            .states
            .twins(state)
            .flat_map(|twin| self.states.incoming(twin).map(move |step| (step, twin)))
            .collect();
        for ((from, symbol), to) in entries {
            let same_sheet = self.states.sheet(from) == self.states.sheet(state);
            if same_sheet || self.is_event(from, sight) || !self.converging_twins(from, symbol, to).is_empty() {
                self.recheck(from, symbol);
            }
        }
    }

    fn recheck_entries(&mut self, sight: Sight) {
        let entries: Vec<_> = self.states.alike(sight).iter().flat_map(|&state| self.states.incoming(state)).collect();
        entries.into_iter().for_each(|(from, symbol)| self.recheck(from, symbol));
    }

    pub(super) fn weigh_by_sheet(&self, Question { from, symbol, .. }: Question, candidates: &mut [Candidate]) {
        for candidate in candidates {
            let is_plain = self.states.sheet(candidate.state) == self.states.sheet(from)
                && !self.is_event(from, self.chart().sight(candidate.state))
                && self.converging_twins(from, symbol, candidate.state).is_empty();
            let stands = self.chart().target(from, symbol) == Some(candidate.state);
            candidate.chance = if is_plain {
                1.0
            } else if stands {
                0.06
            } else {
                0.05
            };
        }
    }

    /// For each twin that this step would converge with, a suffix that rejoins the route on which
    /// the two differ. Gives the first that has not been asked.
    pub(super) fn carried_witness(
        &mut self,
        question: Question,
        best: Candidate,
        tree: &ObservationTree,
    ) -> Option<Word> {
        let Question { from, symbol, node, .. } = question;
        let twins = self.converging_twins(from, symbol, best.state);
        twins.into_iter().find_map(|twin| {
            let witness = self.evidence.witness(tree, self.states.node(from)?, self.states.node(twin)?)?;
            let passed = self.chart().trace(twin, &witness[..witness.len().saturating_sub(1)]);
            let places: FxHashMap<Sight, usize> = passed
                .into_iter()
                .map(|state| self.chart().sight(state))
                .enumerate()
                .map(|(place, sight)| (sight, place))
                .rev()
                .collect();
            // Joining late is shorter, but may skip the very step that brings the difference out.
            [usize::MAX, 0].into_iter().find_map(|latest| {
                let rest = |sight| places.get(&sight).copied().filter(|&place| place <= latest);
                let suffix =
                    self.route_and_then((best.state, symbol), |sight| Some(witness[rest(sight)?..].to_vec()))?;
                (!tree.knows(node, &suffix)).then_some(suffix)
            })
        })
    }

    /// If this step leaves the sheet of its source, or the one that the source's other steps lead
    /// to: a suffix that goes to where the two sheets lie side by side, by way of nothing eventful,
    /// and tells them apart there.
    pub(super) fn sheet_witness(
        &mut self,
        Question { from, node, .. }: Question,
        best: Candidate,
        tree: &ObservationTree,
    ) -> Option<Word> {
        let (states, chart, eventful) = (&self.states, self.states.chart(), &self.landmarks.eventful);
        let beside = chart
            .symbols()
            .filter_map(|symbol| chart.target(from, symbol))
            .filter(|_| eventful.contains(&chart.sight(from)));
        let mut sheets = [from]
            .into_iter()
            .chain(beside)
            .map(|state| states.sheet(state))
            .filter(|&sheet| sheet != states.sheet(best.state));
        sheets.find_map(|sheet| {
            let counterpart = |state| states.twins(state).find(|&twin| states.sheet(twin) == sheet);
            let is_quiet = |state| chart.sight(state) != chart.sight(from) && !eventful.contains(&chart.sight(state));
            let end = self
                .routes
                .nearest_among(chart, best.state, NEARBY_STATES, is_quiet, |state, _| counterpart(state).is_some())?;
            let witness = self.evidence.witness(tree, states.node(end)?, states.node(counterpart(end)?)?)?;
            Some([self.routes.route(end), witness].concat()).filter(|suffix| !tree.knows(node, suffix))
        })
    }

    /// Whether the step was judged by its neighbours, which may have changed since.
    pub(super) fn depends_on_neighbours(&self, from: StateId, symbol: Symbol, to: StateId) -> bool {
        let sight = self.chart().sight(from);
        !sight.has_view()
            || self.states.sheet(to) != self.states.sheet(from)
            || self.landmarks.eventful.contains(&sight)
            || !self.converging_twins(from, symbol, to).is_empty()
    }

    /// A way to some view at which memory changes.
    pub fn route_to_event(&mut self, start: (StateId, Symbol), rng: &mut SeededRng) -> Option<Word> {
        let eventful = &self.landmarks.eventful;
        let &sight = eventful.get_index(rng.random_range(0..eventful.len().max(1) as u32) as usize)?;
        self.route_and_then(start, |seen| (seen == sight).then(Word::new))
    }

    /// A way to some step at which memory shows.
    pub fn route_to_reveal(&mut self, start: (StateId, Symbol), rng: &mut SeededRng) -> Option<Word> {
        let &(sight, symbol) = self.landmarks.revealing.choose(rng)?;
        self.route_and_then(start, |seen| (seen == sight).then(|| vec![symbol]))
    }

    /// A route to a view from which `then` gives a way on. It keeps to familiar pairs of actions
    /// if it can, or else clear of other events, so as to change no memory on the way.
    fn route_and_then(&mut self, start: (StateId, Symbol), then: impl Fn(Sight) -> Option<Word>) -> Option<Word> {
        let (chart, landmarks) = (self.states.chart(), &self.landmarks);
        let then = |state| then(chart.sight(state));
        let is_quiet = |state| !landmarks.eventful.contains(&chart.sight(state)) || then(state).is_some();
        [true, false].into_iter().find_map(|quietly| {
            let allowed = |state| !quietly || is_quiet(state);
            landmarks.familiar.route(chart, start, allowed, then).or_else(|| {
                let end = self
                    .routes
                    .nearest_among(chart, start.0, NEARBY_STATES, allowed, |state, _| then(state).is_some())?;
                Some([self.routes.route(end), then(end)?].concat())
            })
        })
    }
}
