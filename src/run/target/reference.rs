//! Holds a program's answers against its reference. Once they differ the referee can approve
//! nothing, and the run would go on until its budget was spent.

use std::borrow::Cow;

use crate::automaton::{StateId, Symbol, Word};
use crate::environment::{Environment, EnvironmentError, Observation, View, output_name, output_without_view};
use crate::run::{Outcome, Stopped, Truth, Verdict};

pub(super) struct Refereed<'a> {
    program: &'a mut dyn Environment,
    truth: Truth<'a>,
    is_blind: bool,
    word: Word,
    state: StateId,
    is_over: bool,
    /// What the program and the reference give after `word`.
    disagreement: Option<[String; 2]>,
}

impl<'a> Refereed<'a> {
    pub fn new(program: &'a mut dyn Environment, truth: Truth<'a>, is_blind: bool) -> Self {
        Self { program, truth, is_blind, word: Word::new(), state: StateId::START, is_over: false, disagreement: None }
    }

    /// A run that met a disagreement differs, whatever its hypothesis is.
    pub fn conclude(self, outcome: &mut Outcome) {
        let Some([given, expected]) = self.disagreement else { return };
        let alphabet = outcome.hypothesis.alphabet();
        outcome.failure = Some(format!(
            "the program and its reference disagree on the word {:.600}: the program gives `{given:.200}`, and the \
             reference `{expected:.200}`",
            alphabet.show(&self.word)
        ));
        (outcome.report.verdict, outcome.report.stopped) = (Verdict::Differs, Stopped::Contradicted);
        outcome.report.counterexample = Some(alphabet.spell(&self.word));
        outcome.counterexample = Some(self.word);
    }

    /// The action that shows a disagreement is answered, and so counted. The next one fails.
    fn act(&mut self, action: Option<Symbol>) -> Result<Observation, EnvironmentError> {
        if self.disagreement.is_some() {
            return Err("the program and its reference disagree".into());
        }
        let seen = if let Some(action) = action { self.program.step(action) } else { self.program.reset() }?;
        if action.is_none() {
            self.word.clear();
            self.is_over = false;
        }
        self.word.extend(action);
        let expected;
        (self.state, expected) = self.follow(action);
        let has_view = matches!(self.truth, Truth::Machine(_)) && !self.is_blind && !self.is_over;
        let given: Cow<'_, str> =
            if has_view { output_name(self.program, seen).into() } else { output_without_view(seen.accepted).into() };
        let expected = expected.filter(|&expected| expected != given);
        self.disagreement = expected.map(|expected| [given.into_owned(), expected.to_owned()]);
        self.is_over = seen.over;
        Ok(seen)
    }

    fn follow(&self, action: Option<Symbol>) -> (StateId, Option<&'a str>) {
        match (self.truth, action) {
            (Truth::Language(dfa), _) => {
                let state = action.map_or(StateId::START, |action| dfa.next(self.state, action));
                (state, Some(output_without_view(dfa.is_accepting(state))))
            }
            (Truth::Machine(machine), None) => (StateId::START, machine.output(&[])),
            (Truth::Machine(machine), Some(action)) => {
                let (state, output) = machine.step(self.state, action);
                (state, Some(&machine.output_names()[output]))
            }
        }
    }
}

impl Environment for Refereed<'_> {
    fn reset(&mut self) -> Result<Observation, EnvironmentError> {
        self.act(None)
    }

    fn step(&mut self, action: Symbol) -> Result<Observation, EnvironmentError> {
        self.act(Some(action))
    }

    fn view_name(&self, view: View) -> String {
        self.program.view_name(view)
    }
}
