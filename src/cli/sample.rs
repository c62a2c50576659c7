//! `automaze sample`.

use std::io::{self, IsTerminal, Write};

use super::target_args::{TARGET_HELP, TargetArgs};
use super::{Answer, Failure, console};
use crate::automaton::{Alphabet, Dfa, Example, seeded_rng};
use crate::files::printable;
use crate::learn::merge::{Characteristic, Order};
use crate::run::target::Target;
use crate::sample::{BalancedWords, DrawError, RandomWords, Row, Sample, Writer};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("kind").required(true))]
#[command(after_help = "Examples:
  automaze sample key-and-door --characteristic > train.txt
  automaze sample key-and-door --balanced 1000 > test.txt
  automaze sample random:64,2,1 --random 5000 --seed 2 > test.txt")]
pub struct Args {
    #[arg(value_name = "TARGET", help = TARGET_HELP)]
    target: String,
    /// The words from which `infer`, in the same order, is certain to learn the target
    #[arg(long, group = "kind")]
    characteristic: bool,
    /// The order on states that the sample is made for
    #[arg(long, value_enum, default_value_t, ignore_case = true, conflicts_with_all = ["random", "balanced"])]
    order: Order,
    /// N different words, drawn uniformly from all those up to a length
    #[arg(long, group = "kind", value_name = "N")]
    random: Option<usize>,
    /// N words, half of them accepted, and the rest near misses
    #[arg(long, group = "kind", value_name = "N")]
    balanced: Option<usize>,
    /// The longest word [default for --random: 5 more than it takes to reach every state, or more if N needs it]
    #[arg(long, value_name = "N", conflicts_with = "characteristic")]
    max_length: Option<usize>,
    /// The same seed draws the same words
    #[arg(long, default_value_t = 1, value_name = "N", conflicts_with = "characteristic")]
    seed: u64,
    #[command(flatten)]
    target_options: TargetArgs,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let target = args.target_options.load(&args.target)?;
    match (args.random, args.balanced) {
        (Some(count), _) => random(&target, count, &args)?,
        (_, Some(count)) => balanced(target.truth()?, count, &args)?,
        _ => characteristic(target.truth()?, args.order)?,
    }
    Ok(Answer::Yes)
}

fn characteristic(target: &Dfa, order: Order) -> Result<(), Failure> {
    let sample = Characteristic::of(target, &order)?;
    let (words, symbols) = (sample.words(), sample.symbols());
    if words > Sample::MAX_ROWS as u64 || symbols > Sample::MAX_SYMBOLS as u64 {
        console::tell(format_args!(
            "warning: this sample has {words} rows and takes {:.1} GB or more, which is past what `infer` reads",
            (2 * symbols + 4 * words) as f64 / 1e9
        ));
    }
    print_examples(target.alphabet(), words, sample.examples())
}

fn balanced(target: &Dfa, count: usize, args: &Args) -> Result<(), Failure> {
    let max_length = args.max_length.unwrap_or(Sample::MAX_SYMBOLS / count.max(1));
    DrawError::check_limits(count, max_length)?;
    let mut words = BalancedWords::of_dfa(target, max_length, seeded_rng(args.seed));
    if words.outputs() < 2 {
        let verdict = if target.accepts(&[]) { "accepts" } else { "rejects" };
        if target.len() > 1 {
            let remedy = if args.max_length.is_some() { "raise --max-length" } else { "ask for fewer words" };
            return Err(format!("the target {verdict} every word of up to {max_length} symbols; {remedy}").into());
        }
        console::tell(format_args!("warning: the target {verdict} every word, so the sample has only one label"));
    }
    let examples = words.by_ref().take(count).map(|word| Example { accepted: target.accepts(&word), word });
    print_examples(target.alphabet(), count as u64, examples)?;
    if words.repeats() > 0 {
        console::tell(format_args!("note: {} of the rows are repeats, for want of different words", words.repeats()));
    }
    Ok(())
}

fn random(target: &Target, count: usize, args: &Args) -> Result<(), Failure> {
    let (alphabet, truth) = (target.alphabet(), target.truth());
    // A world with too many states for the referee can still be walked.
    let accepts: Box<dyn Fn(&[_]) -> bool> = match (&truth, target.world()) {
        (Ok(truth), _) => Box::new(|word| truth.accepts(word)),
        (Err(_), Some(world)) => Box::new(|word| {
            world.accepts(&word.iter().fold(world.start(), |state, &action| world.step(&state, action)))
        }),
        (Err(error), None) => return Err(error.to_string().into()),
    };
    let max_length = args.max_length.unwrap_or_else(|| match &truth {
        Ok(truth) => RandomWords::usual_length(truth, count),
        Err(_) => RandomWords::length_for(alphabet, count).max(UNCHARTED_LENGTH),
    });
    let words = RandomWords::new(alphabet, count, max_length, seeded_rng(args.seed))?;
    print_examples(alphabet, count as u64, words.map(|word| Example { accepted: accepts(&word), word }))
}

/// The length of random words where the target's depth is not known.
const UNCHARTED_LENGTH: usize = 100;

fn print_examples(alphabet: &Alphabet, rows: u64, mut examples: impl Iterator<Item = Example>) -> Result<(), Failure> {
    print_sample(alphabet, rows, |print| {
        examples.try_for_each(|example| print(Row { word: &example.word, label: Some(example.accepted) }))
    })
}

/// Streams the rows that `give` gives, since there may be more than memory holds.
pub(super) fn print_sample(
    alphabet: &Alphabet,
    rows: u64,
    give: impl FnOnce(&mut dyn FnMut(Row<'_>) -> io::Result<()>) -> io::Result<()>,
) -> Result<(), Failure> {
    let writer = Writer::new(alphabet)?;
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    // A file must have the symbols as they are, and a terminal must not obey them.
    let is_on_screen = io::stdout().is_terminal();
    let mut print = |row: Row<'_>| {
        if !is_on_screen {
            return writer.row(&mut out, row);
        }
        let mut line = Vec::new();
        writer.row(&mut line, row)?;
        out.write_all(printable(&String::from_utf8_lossy(&line)).as_bytes())
    };
    let written = writer.header(&mut io::stdout(), rows).and_then(|()| give(&mut print));
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
