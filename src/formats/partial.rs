//! A Moore or Mealy machine as a file states it, maybe with transitions missing.

use crate::automaton::{Alphabet, Automaton, Machine, MachineKind, Symbol};
use crate::files::{Problem, Source};
use crate::formats::Reading;

pub(super) trait PartialMachine {
    fn alphabet(&self) -> &Alphabet;
    /// The start, and its output if this is a Moore machine.
    fn start(&self) -> (usize, Option<&str>);
    /// Where a step leads and what it gives out, which for a Moore machine is the new state's output.
    fn step(&self, state: usize, input: Symbol) -> Option<(usize, &str)>;
    fn has_output(&self, name: &str) -> bool;
    fn state_name(&self, state: usize) -> String;

    /// The canonical machine. A missing transition leads to a sink with an output of its own, so
    /// two files give equal machines just if they define the same words and agree on them.
    fn complete(&self, source: &Source, limit: usize) -> Result<Reading<Automaton>, Problem> {
        let mut undefined = "undefined".to_owned();
        while self.has_output(&undefined) {
            undefined.push('\'');
        }
        let mut gap = None;
        let step = |&state: &Option<usize>, input| match state.and_then(|state| self.step(state, input)) {
            Some((next, output)) => (Some(next), output),
            None => {
                gap = gap.or(state.zip(Some(input)));
                (None, undefined.as_str())
            }
        };
        let (start, first) = self.start();
        let kind = if first.is_some() { MachineKind::Moore } else { MachineKind::Mealy };
        let machine = Machine::canonical(kind, self.alphabet(), (Some(start), first.unwrap_or_default()), limit, step)
            .map_err(|error| Problem::new(error.to_string()))?;
        let doubt = gap.map(|(state, input)| {
            let (state, input) = (self.state_name(state), self.alphabet().name(input));
            Problem::new(format!("the machine is incomplete: state `{state:.40}` has no transition on `{input:.40}`"))
                .with_help(format!("a missing transition, and every step after it, is read as giving `{undefined}`"))
        });
        Ok(Reading::new(Automaton::Machine(machine), doubt.as_slice(), source))
    }
}
