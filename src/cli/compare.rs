//! `automaze compare`.

use super::target_args::{TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::automaton::{Alphabet, Symbol};
use crate::files::printable_line;
use crate::run::target::Comparison;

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

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let comparison = Comparison::of(&args.options.load_pair([&args.first, &args.second])?)?;
    if args.json {
        console::print_json(&comparison)?;
    } else {
        console::print(describe(&comparison))?;
    }
    Ok(comparison.equal.into())
}

fn describe(comparison: &Comparison) -> String {
    let Comparison { targets: names, states, .. } = comparison;
    let Some(word) = &comparison.word else {
        let (what, states) = (if comparison.is_of_outputs { "outputs" } else { "language" }, states[0].min(states[1]));
        return format!("equal: the same {what}, with {states} state{}", if states == 1 { "" } else { "s" });
    };
    let [one, other] = if let Some(outputs) = &comparison.outputs {
        [0, 1].map(|side| match &outputs[side] {
            Some(output) => format!("{} gives `{}`", names[side], printable_line(output)),
            None => format!("{} has no such input", names[side]),
        })
    } else {
        let side = usize::from(comparison.accepted_by.as_ref() != Some(&names[0]));
        [format!("{} accepts it", names[side]), format!("{} rejects it", names[1 - side])]
    };
    format!("differs on the word {}\n  {one}\n  {other}", legible(&comparison.alphabet, word))
}

/// The word, in quotes if a space or a control character is one of its symbols.
fn legible(alphabet: &Alphabet, word: &[Symbol]) -> String {
    let is_unseen = |&symbol: &Symbol| alphabet.name(symbol).chars().all(|at| at.is_whitespace() || at.is_control());
    if word.iter().any(is_unseen) { format!("{:?}", alphabet.spell(word)) } else { alphabet.show(word) }
}
