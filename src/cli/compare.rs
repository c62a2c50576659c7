//! `automaze compare`.

use serde::Serialize;

use super::target_args::{TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::automaton::{Acceptor, Alphabet, Dfa, Machine, MachineKind, StateId, Symbol, Word, shortest_difference};
use crate::files::printable_line;
use crate::run::target::Target;

#[derive(clap::Args)]
#[command(after_help = "A target rejects any word with a symbol that it does not have. A pattern's `.` and classes \
    range over the symbols of both targets, and between two patterns over every letter. If either is a Moore or Mealy \
    machine, their outputs are compared. The exit status is 1 if the two differ.\n\n\
    Example:\n  automaze compare homework.jff 'regex:(a|b)*abb'")]
pub struct Args {
    #[arg(value_name = "TARGET", help = TARGET_HELP)]
    first: String,
    /// The target to compare it with
    #[arg(value_name = "TARGET")]
    second: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: TargetArgs,
}

#[derive(Serialize)]
struct Comparison<'a> {
    equal: bool,
    targets: [&'a str; 2],
    states: [usize; 2],
    /// A shortest word on which they differ.
    counterexample: Option<String>,
    accepted_by: Option<&'a str>,
    /// Of two machines, after that word. One that lacks its last input has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    outputs: Option<[Option<&'a str>; 2]>,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let names = [args.first.as_str(), args.second.as_str()];
    let targets = args.options.load_pair(names)?;
    if targets.iter().any(|target| target.kind() != MachineKind::Dfa) {
        return compare_machines(&targets, args.json);
    }
    let (first, second) = (targets[0].truth()?, targets[1].truth()?);
    let alphabet = first.alphabet().union(second.alphabet())?;
    let sides = [first, second].map(|dfa| Widened::new(dfa, &alphabet));
    let difference = shortest_difference(&sides[0], &sides[1]);
    let accepting_side = difference.as_ref().map(|word| usize::from(!sides[0].accepts(word)));
    let states = [first.len(), second.len()];
    if args.json {
        console::print_json(&Comparison {
            equal: difference.is_none(),
            targets: names,
            states,
            counterexample: difference.as_ref().map(|word| alphabet.spell(word)),
            accepted_by: accepting_side.map(|side| names[side]),
            outputs: None,
        })?;
    } else if let Some((word, side)) = difference.as_ref().zip(accepting_side) {
        let (word, accepts, rejects) = (legible(&alphabet, word), names[side], names[1 - side]);
        console::print(format_args!("differs on the word {word}\n  {accepts} accepts it\n  {rejects} rejects it"))?;
    } else {
        console::print(equal("language", states))?;
    }
    Ok(difference.is_none().into())
}

fn equal(what: &str, states: [usize; 2]) -> String {
    let states = states[0].min(states[1]);
    format!("equal: the same {what}, with {states} state{}", if states == 1 { "" } else { "s" })
}

/// A target that is no machine is taken as one of the other's kind.
fn compare_machines(targets: &[Target; 2], as_json: bool) -> Result<Answer, Failure> {
    let as_machine = |own: &Target, other: &Target| {
        own.true_machine(if own.kind() == MachineKind::Dfa { other.kind() } else { own.kind() })
    };
    let (first, second) = (as_machine(&targets[0], &targets[1])?, as_machine(&targets[1], &targets[0])?);
    let (sides, names) = ([first.as_ref(), second.as_ref()], targets.each_ref().map(Target::name));
    let alphabet = first.alphabet().union(second.alphabet())?;
    let is_foreign = |&input: &Symbol| sides.iter().any(|side| side.alphabet().symbol(alphabet.name(input)).is_none());
    let difference = match alphabet.symbols().find(is_foreign) {
        Some(input) => Some(vec![input]),
        None => first.shortest_difference(&second),
    };
    let outputs = difference.as_ref().map(|word| sides.map(|side| output_after(side, &alphabet, word)));
    let states = sides.map(Machine::len);
    if as_json {
        let (equal, counterexample) = (difference.is_none(), difference.as_ref().map(|word| alphabet.spell(word)));
        console::print_json(&Comparison { equal, targets: names, states, counterexample, accepted_by: None, outputs })?;
    } else if let Some((word, outputs)) = difference.as_ref().zip(outputs) {
        let [one, other] = [0, 1].map(|side| match outputs[side] {
            Some(output) => format!("{} gives `{}`", names[side], printable_line(output)),
            None => format!("{} has no such input", names[side]),
        });
        console::print(format_args!("differs on the word {}\n  {one}\n  {other}", legible(&alphabet, word)))?;
    } else {
        console::print(equal("outputs", states))?;
    }
    Ok(difference.is_none().into())
}

fn output_after<'a>(machine: &'a Machine, alphabet: &Alphabet, word: &[Symbol]) -> Option<&'a str> {
    let own: Option<Word> = word.iter().map(|&input| machine.alphabet().symbol(alphabet.name(input))).collect();
    machine.output(&own?)
}

/// The word, in quotes if a space or a control character is one of its symbols.
fn legible(alphabet: &Alphabet, word: &[Symbol]) -> String {
    let is_unseen = |&symbol: &Symbol| alphabet.name(symbol).chars().all(|at| at.is_whitespace() || at.is_control());
    if word.iter().any(is_unseen) { format!("{:?}", alphabet.spell(word)) } else { alphabet.show(word) }
}

/// A DFA over a wider alphabet, whose added symbols reject. A widened copy could be far larger than both sides.
struct Widened<'a> {
    dfa: &'a Dfa,
    alphabet: &'a Alphabet,
    own: Vec<Option<Symbol>>,
}

impl<'a> Widened<'a> {
    fn new(dfa: &'a Dfa, alphabet: &'a Alphabet) -> Self {
        Self { dfa, alphabet, own: alphabet.names().map(|name| dfa.alphabet().symbol(name)).collect() }
    }

    fn accepts(&self, word: &[Symbol]) -> bool {
        self.is_accepting(word.iter().fold(StateId::START, |state, &symbol| self.next(state, symbol)))
    }
}

impl Acceptor for Widened<'_> {
    fn alphabet(&self) -> &Alphabet {
        self.alphabet
    }

    fn next(&self, state: StateId, symbol: Symbol) -> StateId {
        let dead = StateId::new(self.dfa.len());
        self.own[symbol.index()].filter(|_| state != dead).map_or(dead, |symbol| self.dfa.next(state, symbol))
    }

    fn is_accepting(&self, state: StateId) -> bool {
        state.index() < self.dfa.len() && self.dfa.is_accepting(state)
    }
}
