//! Decides where one transition leads: to a known state, or to a new one.

use super::{LazyIid, Urgency};
use crate::automaton::{StateId, Symbol};
use crate::learn::{Guide, LearnEvent, Need, NodeId, ObservationTree, Stop, Witness};

/// What is left of a candidate's chance when the hypothesis speaks against it.
const MISFIT_FACTOR: f32 = 0.1;

/// The transition being identified, and the word that it makes.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub from: StateId,
    pub symbol: Symbol,
    pub node: NodeId,
    /// Candidates were found by fingerprint, which has confirmed them already.
    pub fingerprinted: bool,
    /// The word is new, and nothing but its fingerprint has been asked.
    is_unasked: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub state: StateId,
    pub node: NodeId,
    pub chance: f32,
    /// The hypothesis speaks against it, and its chance has been lowered for that.
    pub demoted: bool,
}

impl LazyIid {
    pub(super) fn identify(&mut self, from: StateId, symbol: Symbol, guide: &mut impl Guide) -> Result<(), Stop> {
        let Some(origin) = self.pinned(from, guide)? else { return Ok(()) };
        if guide.tree().child(origin, symbol).is_none()
            && let Some(target) = self.by_analogy(from, symbol)
        {
            self.states.set(from, symbol, Some(target));
            return Ok(());
        }
        let known = guide.tree().len();
        guide.begin(Need::Identify, origin)?;
        let node = guide.step(origin, symbol)?;
        guide.finish(node);

        let mut question = Question { from, symbol, node, fingerprinted: false, is_unasked: false };
        let mut candidates = self.candidates(&mut question, guide)?;
        question.is_unasked = question.fingerprinted && node.index() >= known;
        let considered: Vec<StateId> = candidates.iter().rev().map(|candidate| candidate.state).collect();
        let previous = self.chart().target(from, symbol);
        let target = match self.choose(question, &mut candidates, guide)? {
            Some(target) => target,
            None => self.promote(question, previous, &considered, guide)?,
        };
        if !question.fingerprinted && previous.is_none() && !self.chart().sight(target).has_view() {
            self.priors.record(&self.states, from, symbol, target);
        }
        self.states.set(from, symbol, Some(target));
        if previous != Some(target) {
            self.note_step(from, symbol, target, previous.is_some());
            if !question.fingerprinted && !self.chart().sight(from).has_view() {
                self.note_way_back(from, symbol, target);
            }
        }
        Ok(())
    }

    /// Every state that the word may be, the likeliest last.
    fn candidates(&mut self, question: &mut Question, guide: &mut impl Guide) -> Result<Vec<Candidate>, Stop> {
        let sight = guide.tree().sight(question.node);
        if let [only] = *self.states.alike(sight)
            && self.pinned(only, guide)?.is_none()
        {
            self.states.pin(only, question.node, question.from);
        }
        let hides_all = !sight.has_view() && !sight.over();
        let matches = if hides_all { self.fingerprints.matches(question.node, &self.states, guide)? } else { None };
        question.fingerprinted = matches.is_some();
        let states = matches.unwrap_or(self.states.alike(sight)).iter().rev();
        let candidate = |&state| Some(Candidate { state, node: self.states.node(state)?, chance: 1.0, demoted: false });
        let mut candidates: Vec<Candidate> = states.filter_map(candidate).collect();
        if !question.fingerprinted {
            if sight.has_view() {
                self.weigh_by_sheet(*question, &mut candidates);
            } else {
                self.weigh_by_habit(*question, &mut candidates);
            }
            candidates.sort_by(|left, right| left.chance.total_cmp(&right.chance));
        }
        Ok(candidates)
    }

    /// Asks until the likeliest candidate is beyond reasonable doubt, or all are ruled out.
    fn choose(
        &mut self,
        mut question: Question,
        candidates: &mut Vec<Candidate>,
        guide: &mut impl Guide,
    ) -> Result<Option<StateId>, Stop> {
        while let Some(best) = candidates.pop() {
            if best.node == question.node {
                return Ok(Some(best.state));
            }
            if self.rules_out(question, best, guide.tree()) {
                continue;
            }
            let misfit = if question.fingerprinted { None } else { self.misfit(question, best, guide) };
            match misfit {
                Some(_) if !best.demoted && self.chart().target(question.from, question.symbol) != Some(best.state) => {
                    let chance = best.chance * MISFIT_FACTOR;
                    let place = candidates.partition_point(|other| other.chance < chance);
                    candidates.insert(place, Candidate { chance, demoted: true, ..best });
                    continue;
                }
                // The hypothesis may be the one at fault, so only the world can rule a candidate out.
                Some(suffix) => guide.query(Need::Identify, best.node, &suffix)?,
                None => match self.doubt(question, best, candidates, guide)? {
                    Some(suffix) => guide.query(Need::Identify, question.node, &suffix)?,
                    None => return Ok(Some(best.state)),
                },
            };
            question.is_unasked = false;
            candidates.push(best);
        }
        Ok(None)
    }

    /// Whether the observations tell the word apart from the candidate's.
    pub(super) fn rules_out(&mut self, question: Question, candidate: Candidate, tree: &ObservationTree) -> bool {
        // Reading the tree is most of the time on a large target, and a fingerprint has matched already.
        if question.is_unasked {
            return tree.sight(question.node) != tree.sight(candidate.node);
        }
        self.evidence.are_apart(tree, question.node, candidate.node)
    }

    /// A suffix on which the hypothesis, from `candidate`, contradicts what is known of the word.
    pub(super) fn misfit(
        &mut self,
        question: Question,
        candidate: Candidate,
        guide: &impl Guide,
    ) -> Option<Vec<Symbol>> {
        let suffix = self.evidence.misfit(guide.tree(), question.node, self.states.chart(), candidate.state)?;
        (!guide.tree().knows(candidate.node, &suffix)).then_some(suffix)
    }

    /// Makes the word a new state. `considered` are the states that it was told apart from.
    fn promote(
        &mut self,
        question: Question,
        previous: Option<StateId>,
        considered: &[StateId],
        guide: &mut impl Guide,
    ) -> Result<StateId, Stop> {
        let Question { from, node, .. } = question;
        let sight = guide.tree().sight(node);
        let nearest = previous.or(considered.first().copied()).or(self.states.alike(sight).first().copied());
        let old = nearest.or((!sight.has_view()).then_some(from)).and_then(|old| self.states.node(old));
        guide.tell(|tree| match old.and_then(|old| Some((old, self.evidence.witness(tree, node, old)?))) {
            Some((old, suffix)) => {
                let accepted = |start| tree.descend(start, &suffix).map(|end| tree.sight(end).accepted());
                let by = if accepted(old) == accepted(node) { Witness::View(suffix) } else { Witness::Suffix(suffix) };
                LearnEvent::Split { old: Some(tree.word(old)), new: tree.word(node), by }
            }
            None => LearnEvent::NewView { word: Some(tree.word(node)) },
        });

        let state = self.states.add_seen(sight, from);
        self.states.pin(state, node, from);
        self.states.set(from, question.symbol, Some(state));
        self.fingerprints.file_new(&self.states, guide)?;
        self.open_if_doubtful(state);
        self.has_split |= !question.fingerprinted && !considered.is_empty();
        if sight.has_view() {
            self.note_twin(state);
            return Ok(state);
        }
        // What was taken for a state so much like the new one may be the new one instead.
        let mistakable = if question.fingerprinted {
            considered.to_vec()
        } else {
            self.mistakable_for(node, considered, guide.tree())
        };
        let suspects: Vec<_> = mistakable.into_iter().flat_map(|other| self.states.incoming(other)).collect();
        let urgency = if question.fingerprinted { Urgency::Now } else { Urgency::Later };
        suspects.into_iter().for_each(|(before, symbol)| self.enqueue(before, symbol, urgency));
        Ok(state)
    }

    /// The word of `state`. If it has none yet, walks the hypothesis's shortest route there, and
    /// reopens a transition that turns out to lead elsewhere. `None` if no route is left.
    pub(super) fn pinned(&mut self, state: StateId, guide: &mut impl Guide) -> Result<Option<NodeId>, Stop> {
        while self.states.node(state).is_none() {
            if self.routes.nearest(self.states.chart(), StateId::START, usize::MAX, |at, _| at == state).is_none() {
                return Ok(None);
            }
            let mut steps = Vec::new();
            let mut to = state;
            for (from, symbol) in self.routes.steps_back(state) {
                steps.push((from, symbol, to));
                to = from;
                if self.states.node(from).is_some() {
                    break;
                }
            }
            let Some(mut node) = self.states.node(to) else { return Ok(None) };
            guide.begin(Need::Identify, node)?;
            for (from, symbol, to) in steps.into_iter().rev() {
                // Only the dead state lies beyond the end of an episode, and no word stands for it there.
                if guide.tree().sight(node).over() {
                    guide.finish(node);
                    return Ok(None);
                }
                node = guide.step(node, symbol)?;
                if guide.tree().sight(node) != self.chart().sight(to) {
                    self.states.set(from, symbol, None);
                    self.open_transition(from, symbol);
                    break;
                }
                self.states.pin(to, node, from);
            }
            guide.finish(node);
        }
        Ok(self.states.node(state))
    }
}
