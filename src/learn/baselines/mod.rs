//! The two learners that papers compare with. They use only what a learner outside the crate can.
//!
//! Both keep one access word for each state, and both trace a counterexample to one transition and a
//! suffix by Rivest and Schapire's binary search. They differ in how they find a word's state:
//! [`LStar`] asks every suffix of every word, and [`KearnsVazirani`] only those on one path of a tree.

mod kearns_vazirani;
mod lstar;

pub use kearns_vazirani::KearnsVazirani;
pub use lstar::LStar;

use crate::automaton::{Alphabet, Dfa, Example, StateId, Symbol, Word};
use crate::learn::{
    Hypothesis, LearnEvent, NodeId, ObservationTree, Oracle, Output, Purpose, Stop, Transition, Witness,
};

/// The last output of a word. `None` if the environment cuts the word off, which tells nothing apart.
type Answer = Option<Output>;

/// A membership query.
fn ask(oracle: &mut Oracle, purpose: Purpose, prefix: NodeId, suffix: &[Symbol]) -> Result<Answer, Stop> {
    let end = oracle.query(purpose, prefix, suffix)?;
    let tree = oracle.tree();
    let whole = tree.descend(prefix, suffix).map(|end| tree.output(end));
    Ok(whole.or(tree.output(end).over().then_some(Output::DEAD)))
}

/// Tells the window that `suffix` shows `new` to be another state than `old`.
fn split_event(tree: &ObservationTree, old: NodeId, new: NodeId, suffix: &[Symbol]) -> LearnEvent {
    if suffix.is_empty() && tree.output(new).has_view() {
        return LearnEvent::NewView { word: Some(tree.word(new)) };
    }
    let accepts = |prefix| tree.descend(prefix, suffix).is_some_and(|end| tree.output(end).accepted());
    let witness = if accepts(old) == accepts(new) { Witness::View } else { Witness::Suffix };
    LearnEvent::Split { old: Some(tree.word(old)), new: tree.word(new), by: witness(suffix.to_vec()) }
}

/// A transition whose word `new` was taken for the state `old`, and a suffix that they answer differently.
struct Breakpoint {
    old: StateId,
    new: NodeId,
    suffix: Word,
    /// Of `old`, and of `new`.
    answers: [Output; 2],
}

/// The hypothesis, its states' access words, and the examples that it must agree with.
#[derive(Clone, Debug)]
struct Conjecture {
    hypothesis: Hypothesis,
    access: Vec<NodeId>,
    /// They wait until all are known, so that a run that is stopped keeps a whole hypothesis.
    changes: Vec<(StateId, Symbol, Transition)>,
    /// Those that it agreed with when they were last checked.
    agreed: Vec<NodeId>,
    /// With whether each has been checked before.
    unchecked: Vec<(NodeId, bool)>,
    /// The revision at which all the examples were last taken up again.
    rechecked: u64,
}

impl Conjecture {
    fn new(alphabet: Alphabet) -> Self {
        let hypothesis = Hypothesis::of_language(&Dfa::rejecting(alphabet));
        let (access, changes, agreed, unchecked) = Default::default();
        Self { hypothesis, access, changes, agreed, unchecked, rechecked: 0 }
    }

    fn add_state(&mut self, access: NodeId) -> StateId {
        self.access.push(access);
        StateId::new(self.access.len() - 1)
    }

    /// Asks for a transition's output. Gives its word if it leads to a state, which the caller must then [`set`](Self::set).
    fn successor(&mut self, state: StateId, symbol: Symbol, oracle: &mut Oracle) -> Result<Option<NodeId>, Stop> {
        let from = self.access[state.index()];
        let word = oracle.query(Purpose::Identify, from, &[symbol])?;
        let is_over = oracle.tree().output(word).over();
        if word != from && is_over {
            self.set(state, symbol, state, oracle.tree().output(word));
        }
        Ok((word != from && !is_over).then_some(word))
    }

    fn set(&mut self, state: StateId, symbol: Symbol, target: StateId, output: Output) {
        self.changes.push((state, symbol, Transition { target, output }));
    }

    /// Makes the changes, and offers the result.
    fn propose(&mut self, oracle: &mut Oracle) -> Result<(), Stop> {
        if self.hypothesis.revision() == 0 {
            let start = oracle.tree().output(NodeId::ROOT);
            self.hypothesis.replace(Hypothesis::new(self.hypothesis.alphabet().clone(), start));
        }
        while self.hypothesis.len() < self.access.len() {
            self.hypothesis.add_state();
        }
        self.changes.drain(..).for_each(|(state, symbol, transition)| self.hypothesis.set(state, symbol, transition));
        oracle.offer(&self.hypothesis)
    }

    /// With no examples it takes up the earlier ones again, since a later hypothesis can get one wrong.
    fn next_breakpoint(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<Option<Breakpoint>, Stop> {
        loop {
            let revision = self.hypothesis.revision();
            if examples.is_empty() && self.unchecked.is_empty() && self.rechecked != revision {
                self.unchecked.extend(self.agreed.drain(..).rev().map(|example| (example, true)));
                self.rechecked = revision;
            }
            let Some((example, again)) = self.unchecked.pop() else { return Ok(None) };
            let (start, word) = ((StateId::START, NodeId::ROOT), oracle.tree().word(example));
            let Some(length) = self.hypothesis.walk_until_wrong(start, &word, Purpose::Given, oracle)? else {
                self.agreed.push(example);
                continue;
            };
            // An example that cannot be traced, because its queries are cut off, is dropped.
            if let Some(breakpoint) = self.locate(&word[..length], again, oracle)? {
                self.unchecked.push((example, true));
                return Ok(Some(breakpoint));
            }
        }
    }

    fn take_in(&mut self, examples: &[Example], oracle: &mut Oracle) -> Result<(), Stop> {
        for example in examples.iter().rev() {
            self.unchecked.push((oracle.query(Purpose::Given, NodeId::ROOT, &example.word)?, false));
        }
        Ok(())
    }

    /// Rivest and Schapire's search, in a word of which only the last output is mispredicted. Put a state's
    /// access word in the place of a prefix: with the empty prefix the prediction is wrong, and with all but
    /// the last symbol it is right, so somewhere one more symbol turns wrong to right.
    fn locate(&self, word: &[Symbol], again: bool, oracle: &mut Oracle) -> Result<Option<Breakpoint>, Stop> {
        let (mut wrong, mut right) = (0, word.len() - 1);
        let states = self.hypothesis.trace(StateId::START, &word[..right]);
        let predicted = self.hypothesis.step(states[right], word[right]).map(|step| step.output);
        let ask_from = |cut: usize, oracle: &mut Oracle| {
            ask(oracle, Purpose::Locate, self.access[states[cut].index()], &word[cut..])
        };
        let seen = oracle.tree().descend(NodeId::ROOT, word).map(|end| oracle.tree().output(end));
        oracle.note(|_| LearnEvent::Surprised {
            example: Example { word: word.to_vec(), accepted: seen.is_some_and(Output::accepted) },
            again,
            by_view: seen.map(Output::accepted) == predicted.map(Output::accepted),
        })?;
        let mut answers = [predicted, seen];
        while wrong + 1 < right {
            let cut = wrong.midpoint(right);
            match ask_from(cut, oracle)? {
                answer if answer == predicted || answer.is_none() => (right, answers[0]) = (cut, answer),
                answer => (wrong, answers[1]) = (cut, answer),
            }
        }
        let new = oracle.tree().child(self.access[states[wrong].index()], word[wrong]);
        let (Some(new), [Some(of_old), Some(of_new)]) = (new, answers) else { return Ok(None) };
        Ok(Some(Breakpoint { old: states[right], new, suffix: word[right..].to_vec(), answers: [of_old, of_new] }))
    }
}
