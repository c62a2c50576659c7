//! Which guess to make, and what to ask before trusting it. Nothing here is needed for
//! correctness: a bad guess only costs a correction later.

use super::LazyIid;
use super::identify::{Candidate, Question};
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{Guide, Need, Stop};

/// How many states a search for a nearby one may look at.
const NEARBY_STATES: usize = 2_000;

impl LazyIid {
    /// In a world, most steps do the same whatever is remembered, and change nothing that is.
    /// If this step is like that wherever it is known, gives the state that it must lead to.
    pub(super) fn by_analogy(&self, from: StateId, symbol: Symbol) -> Option<StateId> {
        let (states, chart) = (&self.states, self.chart());
        if !chart.sight(from).has_view() || self.is_eventful(from, symbol) {
            return None;
        }
        let mut seen = states.twins(from).filter_map(|twin| chart.target(twin, symbol)).map(|to| chart.sight(to));
        let sight = seen.next().filter(|&first| seen.all(|other| other == first))?;
        states.alike(sight).iter().copied().find(|&to| sight.over() || states.sheet(to) == states.sheet(from))
    }

    /// Whether this step is known to change what is remembered, from some state with this view.
    fn is_eventful(&self, from: StateId, symbol: Symbol) -> bool {
        let (states, chart) = (&self.states, self.chart());
        states.alike(chart.sight(from)).iter().any(|&twin| {
            chart
                .target(twin, symbol)
                .is_some_and(|to| !chart.sight(to).over() && states.sheet(to) != states.sheet(twin))
        })
    }

    /// A step that was guessed wrongly from one state is suspect from all with its view.
    pub(super) fn reopen_analogies(&mut self, from: StateId, symbol: Symbol) {
        if self.chart().sight(from).has_view() {
            let twins: Vec<StateId> = self.states.twins(from).collect();
            twins.into_iter().for_each(|twin| self.open_transition(twin, symbol));
        }
    }

    pub(super) fn weigh(&mut self, Question { from, symbol, .. }: Question, candidates: &mut [Candidate]) {
        let (states, chart) = (&self.states, self.states.chart());
        let previous = chart.target(from, symbol);
        if candidates.first().is_some_and(|first| chart.sight(first.state).has_view()) {
            let eventful = self.is_eventful(from, symbol);
            for candidate in candidates {
                let same_sheet = states.sheet(candidate.state) == states.sheet(from);
                candidate.chance = if !same_sheet {
                    0.05
                } else if eventful {
                    0.1
                } else {
                    1.0
                };
            }
        } else {
            let chances = self.priors.chances(states, from, symbol);
            let floor = 0.3_f64 as f32 / candidates.len() as f32;
            self.routes.spread(chart, from, 64);
            for candidate in candidates {
                let nearness =
                    self.routes.distance(candidate.state).map_or(0.0, |distance| 2.0 / (1.0 + distance as f32));
                let habit = chances.get(&candidate.state).copied().unwrap_or(0.0);
                let standing = if previous == Some(candidate.state) { 0.3_f64 as f32 } else { 0.0 };
                candidate.chance = habit + standing + floor * (1.0 + nearness);
            }
        }
    }

    /// A suffix still worth asking after the word before taking it for `best`.
    pub(super) fn doubt(
        &mut self,
        question: Question,
        best: Candidate,
        rivals: &[Candidate],
        guide: &mut impl Guide,
    ) -> Result<Option<Word>, Stop> {
        let sight = self.chart().sight(best.state);
        let own = if question.fingerprinted || sight.over() {
            None
        } else if sight.has_view() {
            self.carried_witness(question, best, guide)
        } else {
            self.own_suffix(best, guide)?
        };
        if let Some(suffix) = own.as_ref().filter(|suffix| !guide.tree().knows(question.node, suffix)) {
            return Ok(Some(suffix.clone()));
        }
        // A candidate that nothing confirms wins only by default.
        let unconfirmed = own.is_none() && !sight.has_view();
        let least_chance = if unconfirmed { 0.0 } else { best.chance * 0.2_f64 as f32 };
        for &rival in rivals.iter().rev().take_while(|rival| rival.chance >= least_chance) {
            if self.evidence.are_apart(guide.tree(), question.node, rival.node)
                || (!question.fingerprinted && self.misfit(question, rival, guide).is_some())
            {
                continue;
            }
            return Ok(self.evidence.witness(guide.tree(), best.node, rival.node));
        }
        Ok(None)
    }

    /// Blind, a yes tells far more than a no, so a guess is confirmed by the shortest suffix that
    /// is accepted from there.
    fn own_suffix(&mut self, candidate: Candidate, guide: &mut impl Guide) -> Result<Option<Word>, Stop> {
        let known = self.evidence.turning_suffix(guide.tree(), candidate.node);
        let chart = self.states.chart();
        let turns = |state, _| chart.sight(state).accepted() != chart.sight(candidate.state).accepted();
        let expected =
            self.routes.nearest(chart, candidate.state, NEARBY_STATES, turns).map(|end| self.routes.route(end));
        let saving = 2.0_f64 as usize;
        match expected {
            Some(expected) if known.as_ref().is_none_or(|known| expected.len() + saving <= known.len()) => {
                guide.query(Need::Identify, candidate.node, &expected)?;
                Ok(self.evidence.turning_suffix(guide.tree(), candidate.node))
            }
            _ => Ok(known),
        }
    }

    /// If a twin of the source already leads to `best`, this step would forget what tells the two
    /// apart. Gives a suffix that rejoins the route on which that difference shows.
    fn carried_witness(&mut self, question: Question, best: Candidate, guide: &impl Guide) -> Option<Word> {
        let Question { from, symbol, .. } = question;
        let (states, chart) = (&self.states, self.states.chart());
        let leads_there = |&twin: &StateId| chart.target(twin, symbol) == Some(best.state);
        let same_sheet = |&twin: &StateId| states.sheet(twin) == states.sheet(best.state);
        let twin = match states.twins(from).find(leads_there) {
            Some(twin) => twin,
            None => states.twins(from).find(same_sheet)?,
        };
        let witness = self.evidence.witness(guide.tree(), states.node(from)?, states.node(twin)?)?;
        let passed = chart.trace(twin, &witness[..witness.len().saturating_sub(1)]);
        let places: rustc_hash::FxHashMap<StateId, usize> = passed.into_iter().zip(0..).collect();
        let joined = self.routes.nearest(chart, best.state, NEARBY_STATES, |state, _| places.contains_key(&state))?;
        Some([&self.routes.route(joined), &witness[places[&joined]..]].concat())
    }
}
