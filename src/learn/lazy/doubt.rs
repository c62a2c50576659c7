//! Which guess to make, and what to ask before trusting it. Nothing here is needed for
//! correctness: a bad guess only costs a correction later.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::LazyIid;
use super::identify::{Candidate, Question};
use super::memory::NEARBY_STATES;
use super::priors::MOST_NEIGHBOURS;
use crate::automaton::{Acceptor, SeededRng, StateId, Symbol, Word};
use crate::learn::{Guide, Need, NodeId, ObservationTree, Stop};

const CHANCE_OF_NO_HABIT: f32 = 0.3;

/// With a view, a rival is asked about if its chance is this share of the best candidate's.
const SERIOUS_RIVAL: f32 = 0.2;

/// A state that no suffix confirms takes a question for each rival. Past this many, testing is cheaper.
const MOST_RIVALS: usize = 64;

/// The steps that a shorter suffix must save to be worth a walk of its own.
const WORTHWHILE_SAVING: usize = 4;

impl LazyIid {
    pub(super) fn weigh_by_habit(&mut self, Question { from, symbol, .. }: Question, candidates: &mut [Candidate]) {
        let chart = self.states.chart();
        let chances = self.priors.chances(&self.states, from, symbol);
        let floor = CHANCE_OF_NO_HABIT / candidates.len() as f32;
        self.routes.spread(chart, from, 64);
        for candidate in candidates {
            let nearness = self.routes.distance(candidate.state).map_or(0.0, |distance| 2.0 / (1.0 + distance as f32));
            let habit = chances.get(&candidate.state).copied().unwrap_or(0.0);
            // The present target stays until it is ruled out.
            let standing = if chart.target(from, symbol) == Some(candidate.state) { 2.0 } else { 0.0 };
            candidate.chance = habit + standing + floor * (1.0 + nearness);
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
            self.carried_witness(question, best, guide.tree())
                .or_else(|| self.sheet_witness(question, best, guide.tree()))
        } else {
            self.own_suffix(best, guide)?.filter(|suffix| !guide.tree().knows(question.node, suffix))
        };
        if own.is_some() {
            return Ok(own);
        }
        let least_chance = if sight.has_view() { best.chance * SERIOUS_RIVAL } else { 0.0 };
        let is_unconfirmed = !sight.has_view()
            && !question.fingerprinted
            && self.evidence.turning_suffix(guide.tree(), best.node).is_none();
        let most = if is_unconfirmed { MOST_RIVALS } else { usize::MAX };
        let serious = rivals.iter().rev().take(most).take_while(|rival| rival.chance >= least_chance).count();
        let slot = self.chart().slot(question.from, question.symbol);
        self.cleared.resize(self.chart().transitions(), StateId::START);
        let cleared = if self.chart().target(question.from, question.symbol) == Some(best.state) {
            self.cleared[slot]
        } else {
            StateId::START
        };
        for &rival in rivals.iter().rev().take(serious).filter(|rival| rival.state >= cleared) {
            if self.rules_out(question, rival, guide.tree())
                || (!question.fingerprinted && self.misfit(question, rival, guide).is_some())
            {
                continue;
            }
            if let Some(witness) = self.evidence.witness(guide.tree(), best.node, rival.node) {
                return Ok(Some(witness));
            }
        }
        self.cleared[slot] = if serious == rivals.len() { StateId::new(self.chart().len()) } else { cleared };
        Ok(if question.fingerprinted || sight.has_view() || sight.over() {
            None
        } else {
            self.habit_test(question, best, guide.tree())
        })
    }

    /// A missing state usually passes for one that is worse off. Habit says where the next step
    /// should lead; where the guess says otherwise, this tries the suffix of the habit's state.
    fn habit_test(
        &mut self,
        Question { from, symbol, node, .. }: Question,
        best: Candidate,
        tree: &ObservationTree,
    ) -> Option<Word> {
        let chart = self.states.chart();
        let back = self.priors.way_back(chart.symbols(), symbol).filter(|_| best.state != from);
        let commutes = self.priors.commutes();
        chart.symbols().take(MOST_NEIGHBOURS).find_map(|next| {
            let guessed = chart.target(best.state, next)?;
            let expected = if back == Some(next) {
                from
            } else {
                let beside = chart.target(from, next).filter(|&beside| commutes && next != symbol && beside != from)?;
                chart.target(beside, symbol).filter(|&expected| expected != beside && expected != from)?
            };
            let own =
                self.evidence.turning_suffix(tree, self.states.node(expected).filter(|_| expected != guessed)?)?;
            let passes = chart
                .trace(guessed, &own)
                .iter()
                .any(|&state| chart.is_accepting(state) != chart.is_accepting(expected));
            let suffix = match passes {
                true if expected == from => {
                    self.evidence.witness(tree, self.states.node(from)?, self.states.node(guessed)?)?
                }
                true => return None,
                false => own,
            };
            Some([vec![next], suffix].concat()).filter(|suffix| !tree.knows(node, suffix))
        })
    }

    /// Steps into `from` that this one should undo, and does not, are now suspect.
    pub(super) fn note_way_back(&mut self, from: StateId, symbol: Symbol, to: StateId) {
        let back = self.priors.way_back(self.chart().symbols(), symbol);
        let entries =
            self.states.incoming(from).filter(|&(before, entry)| Some(entry) == back && before != to && before != from);
        entries.collect::<Vec<_>>().into_iter().for_each(|(before, entry)| self.recheck(before, entry));
    }

    /// Blind, a yes tells far more than a no, so a guess is confirmed by the shortest suffix that
    /// is accepted from there.
    fn own_suffix(&mut self, candidate: Candidate, guide: &mut impl Guide) -> Result<Option<Word>, Stop> {
        let known = self.evidence.turning_suffix(guide.tree(), candidate.node);
        match self.expected_turn(candidate.state) {
            Some(expected) if known.as_ref().is_none_or(|known| expected.len() + WORTHWHILE_SAVING <= known.len()) => {
                guide.query(Need::Identify, candidate.node, &expected)?;
                Ok(self.evidence.turning_suffix(guide.tree(), candidate.node))
            }
            _ => Ok(known),
        }
    }

    /// The hypothesis's shortest way to the other verdict.
    fn expected_turn(&mut self, start: StateId) -> Option<Word> {
        let chart = self.states.chart();
        let turns = |state, _| chart.is_accepting(state) != chart.is_accepting(start);
        self.routes.nearest(chart, start, NEARBY_STATES, turns).map(|end| self.routes.route(end))
    }

    /// The states whose confirmation the word of `node` would pass too.
    pub(super) fn mistakable_for(&mut self, node: NodeId, others: &[StateId], tree: &ObservationTree) -> Vec<StateId> {
        let mut passes = |state| {
            let own = self.states.node(state)?;
            let Some(suffix) = self.evidence.turning_suffix(tree, own) else { return Some(true) };
            Some(tree.sight(tree.descend(node, &suffix)?) == tree.sight(tree.descend(own, &suffix)?))
        };
        others.iter().copied().filter(|&state| passes(state) == Some(true)).collect()
    }

    /// A suffix likely to show it if the word of `node` does not really lead to `state`.
    pub fn telltale(
        &mut self,
        state: StateId,
        node: NodeId,
        tree: &ObservationTree,
        rng: &mut SeededRng,
    ) -> Option<Word> {
        const DRAWS: usize = 12;
        let sight = self.chart().sight(state);
        let own = if sight.has_view() { None } else { self.expected_turn(state) };
        let chart = self.states.chart();
        // Blind, the states that pass this one's own confirmation are those that it gets mistaken for.
        let passes = |other| own.iter().flatten().fold(other, |at, &symbol| chart.next(at, symbol));
        let drawn =
            (0..DRAWS).filter_map(|_| self.states.alike(sight).choose(rng).copied()).filter(|&other| other != state);
        let other = drawn.max_by_key(|&other| chart.is_accepting(passes(other)) != sight.accepted());
        if sight.has_view() && (other.is_none() || rng.random_ratio(1, 4)) {
            return self.route_to_reveal((state, tree.parent(node).1), rng);
        }
        self.evidence.witness(tree, self.states.node(state)?, self.states.node(other?)?)
    }
}
