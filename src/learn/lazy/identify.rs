//! Decides where one transition leads: to a state that its word is not apart from, or to a new one.

use super::advice::{Candidate, Change, Question};
use super::evidence::{Evidence, differ_along, first_mispredicted_after};
use super::sieve::Key;
use super::{LazyIid, Urgency};
use crate::automaton::{StateId, Symbol, Word};
use crate::learn::{LearnEvent, Learner, NodeId, ObservationTree, Oracle, Output, Purpose, Stop, Transition, Witness};

/// Suggestions followed for one transition, beyond two for each candidate.
const SPARE_SUGGESTIONS: usize = 32;

/// The share of a fingerprint that a word must have walked to be left in its bucket.
const MOST_OF_A_FINGERPRINT: f64 = 0.6;

impl LazyIid {
    pub(super) fn identify(&mut self, from: StateId, symbol: Symbol, oracle: &mut Oracle) -> Result<(), Stop> {
        let (origin, known) = (self.basis.node(from), oracle.tree().len());
        let node = oracle.query(Purpose::Identify, origin, &[symbol])?;
        let output = oracle.tree().output(node);
        if node == origin || output.over() {
            // A step that the environment cuts off is taken to change nothing.
            let output = if node == origin && output.over() { Output::DEAD } else { output };
            self.basis.set(from, symbol, Transition { target: from, output });
            return Ok(());
        }

        let previous = self.hypothesis().target(from, symbol);
        let is_fingerprinted = !self.sieve.fingerprint().is_empty();
        let question = Question { from, symbol, node, previous, is_fingerprinted };
        if let Some(target) = self.choose_again(question, oracle)? {
            self.basis.set(from, symbol, Transition { target, output });
            return Ok(());
        }
        let bucket = self.sieve.sift(node, &self.basis, oracle)?;
        let target = match *self.sieve.members(bucket) {
            // All that is known of a new word is what put it in this bucket.
            [only] if is_fingerprinted && node.index() >= known => Some(only),
            _ if previous.is_some_and(|state| self.basis.node(state) == node) => previous,
            _ => self.choose(question, bucket, oracle)?,
        };
        if let Some(target) = target {
            self.basis.set(from, symbol, Transition { target, output });
            if previous != Some(target) {
                self.hear_doubts(Change::Identified(question, target), oracle);
            }
            return Ok(());
        }
        let alike = self.sieve.members(bucket).to_vec();
        self.promote(question, &alike, oracle)
    }

    /// A second look after the fingerprint has grown. Its last steps are not worth a walk while the old bucket has a candidate.
    fn choose_again(&mut self, question: Question, oracle: &mut Oracle) -> Result<Option<StateId>, Stop> {
        let Some(old) = question.previous.map(|state| self.basis.node(state)).filter(|&old| old != question.node)
        else {
            return Ok(None);
        };
        let fingerprint = self.sieve.fingerprint();
        let walked = oracle.tree().along(question.node, fingerprint).count();
        if walked == fingerprint.len() || (walked as f64) < MOST_OF_A_FINGERPRINT * fingerprint.len() as f64 {
            return Ok(None);
        }
        let bucket = self.sieve.sift(old, &self.basis, oracle)?;
        self.choose(question, bucket, oracle)
    }

    /// Asks what the advisors suggest, and then takes the likeliest state of `bucket` that the word is not apart from.
    fn choose(&mut self, question: Question, bucket: Key, oracle: &mut Oracle) -> Result<Option<StateId>, Stop> {
        let members = self.sieve.members(bucket).iter();
        let mut candidates: Vec<Candidate> =
            members.map(|&state| Candidate::new(state, self.basis.node(state))).collect();
        let mut suggestions_left = SPARE_SUGGESTIONS + 2 * candidates.len();
        self.consult(oracle, |advisor, context| {
            advisor.rank(context, question, &mut candidates);
            None::<()>
        });
        // The present target stays until it is ruled out, so second looks cannot go on for ever.
        let is_new = |candidate: &Candidate| Some(candidate.state()) != question.previous;
        candidates.sort_by(|left, right| is_new(left).cmp(&is_new(right)).then(right.chance.total_cmp(&left.chance)));

        // Candidates against which the hypothesis speaks, with the end of the suffix on which it does.
        let mut unlikely = std::collections::VecDeque::new();
        // All that the last question has added, if it was about this word.
        let mut asked: Option<Word> = None;
        loop {
            let (tree, hypothesis) = (oracle.tree(), self.basis.hypothesis());
            for candidate in std::mem::take(&mut candidates) {
                let is_revisited = question.previous.is_some() && !question.is_fingerprinted;
                let are_apart = if is_revisited { Evidence::are_still_apart } else { Evidence::are_apart };
                if match &asked {
                    Some(suffix) => differ_along(tree, [question.node, candidate.node()], suffix),
                    None => are_apart(&mut self.evidence, tree, question.node, candidate.node()),
                } {
                    continue;
                }
                let may_misfit = !question.is_fingerprinted && !candidate.has_been_asked;
                let misfit = match &asked {
                    _ if !may_misfit => None,
                    Some(suffix) => {
                        first_mispredicted_after(hypothesis, tree, (candidate.state(), question.node), suffix)
                    }
                    None => self.evidence.misfit(tree, question.node, hypothesis, candidate.state()),
                };
                match misfit {
                    Some(end) => unlikely.push_back((candidate, end)),
                    None => candidates.push(candidate),
                }
            }
            // The hypothesis may be the one at fault, so only the world can rule a candidate out.
            while let Some(index) =
                unlikely.iter().position(|(candidate, _)| candidates.is_empty() || !is_new(candidate))
                && let Some((mut candidate, end)) = unlikely.remove(index)
            {
                if !self.evidence.are_apart(oracle.tree(), question.node, candidate.node()) {
                    let suffix = oracle.tree().word_between(question.node, end);
                    oracle.query(Purpose::Identify, candidate.node(), &suffix)?;
                    if !self.evidence.are_apart(oracle.tree(), question.node, candidate.node()) {
                        candidate.has_been_asked = true;
                        candidates.insert(0, candidate);
                    }
                }
            }
            let Some(best) = candidates.first() else { return Ok(None) };
            let suggestion = self.consult(oracle, |advisor, context| {
                let query = advisor.suggest(context, question, &candidates)?;
                (!context.tree().knows(query.after, &query.suffix)).then_some(query)
            });
            let Some(query) = suggestion.filter(|_| suggestions_left > 0) else { return Ok(Some(best.state())) };
            suggestions_left -= 1;
            self.evidence.forget_turn(query.after);
            oracle.query(Purpose::Identify, query.after, &query.suffix)?;
            asked = (query.after == question.node).then_some(query.suffix);
        }
    }

    /// Makes the word a new state. It is apart from all of `bucket`, and so from every state.
    fn promote(&mut self, question: Question, bucket: &[StateId], oracle: &mut Oracle) -> Result<(), Stop> {
        let Question { from, symbol, node, previous, .. } = question;
        let output = oracle.tree().output(node);
        let nearest = previous.or(bucket.first().copied()).unwrap_or(from);
        oracle.note(|tree| self.birth(node, self.basis.node(nearest), tree))?;
        let target = self.add_state(node, self.basis.depth(from) + 1, oracle)?;
        self.basis.set(from, symbol, Transition { target, output });
        self.hear_doubts(Change::Promoted(question, target, bucket), oracle);
        Ok(())
    }

    fn birth(&mut self, new: NodeId, old: NodeId, tree: &ObservationTree) -> LearnEvent {
        match self
            .evidence
            .fresh_witness(tree, new, old)
            .filter(|suffix| !suffix.is_empty() || !tree.output(new).has_view())
        {
            Some(suffix) => {
                let accepted = |start| tree.descend(start, &suffix).map(|end| tree.output(end).accepted());
                let by = if accepted(old) == accepted(new) { Witness::View(suffix) } else { Witness::Suffix(suffix) };
                LearnEvent::Split { old: Some(tree.word(old)), new: tree.word(new), by }
            }
            None => LearnEvent::NewView { word: Some(tree.word(new)) },
        }
    }

    pub(super) fn add_state(&mut self, node: NodeId, depth: u32, oracle: &mut Oracle) -> Result<StateId, Stop> {
        let state = self.basis.add(node, depth, oracle.tree().output(node));
        self.hypothesis().symbols().for_each(|symbol| self.open(state, symbol, Urgency::Now));
        let bucket = self.sieve.file(state, &self.basis, oracle)?;
        if let Some(suffix) =
            self.consult(oracle, |advisor, context| advisor.divide(context, context.sieve.members(bucket)))
        {
            self.sieve.split(bucket, suffix, &self.basis, oracle)?;
        }
        if self.has_map {
            return Ok(state);
        }
        // A fingerprint can be judged only once it has been tried, and then a second may be.
        for _ in 0..3 {
            let Some(fingerprint) = self.consult(oracle, |advisor, context| advisor.fingerprint(context)) else {
                break;
            };
            self.sieve.refile(fingerprint, &self.basis, oracle)?;
        }
        Ok(state)
    }
}
