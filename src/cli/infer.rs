//! `automaze infer`.

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;

use super::out_files::OutArgs;
use super::sample::print_sample;
use super::{Answer, Failure, console};
use crate::automaton::Dfa;
use crate::files::InputError;
use crate::learn::merge::{Inference, Order, SchemeKind, infer};
use crate::sample::{Row, Sample};

#[derive(clap::Args)]
#[command(after_help = "Example:
  automaze sample key-and-door --characteristic > train.txt
  automaze infer train.txt --out learned.dot")]
pub struct Args {
    /// A file in Abbadingo form: COUNT ALPHABET_SIZE, then LABEL LENGTH SYMBOL.. a line
    sample: PathBuf,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    learner: SchemeKind,
    /// The order in which states are considered
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    order: Order,
    /// Score the result on this sample. If it has rows labelled -1, print it with those predicted
    #[arg(long, value_name = "SAMPLE")]
    test: Option<PathBuf>,
    #[command(flatten)]
    out: OutArgs,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    inference: Inference,
    /// Spent on learning, without reading and writing.
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    accuracy: Option<f64>,
    /// 1 or 0 for every row of a test sample that lacks labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    predictions: Option<Vec<u8>>,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let sample = Sample::read(&args.sample)?;
    let test = args.test.as_deref().map(Sample::read).transpose()?;
    args.out.check(sample.alphabet())?;
    if let Some((path, test)) = args.test.as_deref().zip(test.as_ref()) {
        let name = path.display().to_string();
        if let Some(doubt) = test.check_as_test_of(&sample).map_err(|cause| InputError::about(&name, cause))? {
            console::tell(format_args!("warning: {name}: {doubt}"));
        }
    }
    if sample.labelled() == 0 {
        console::tell(format_args!("warning: {} has no labelled row, so nothing is accepted", args.sample.display()));
    }
    let (dfa, mut report) = learn(&args, &sample)?;
    report.accuracy = test.as_ref().and_then(|test| test.accuracy(&dfa));
    let unlabelled = test.as_ref().filter(|test| test.labelled() < test.len());
    let predicted = unlabelled.map(|test| (test, test.predictions(&dfa)));
    let written = args.out.write(&dfa, None, &[]);

    match predicted {
        _ if args.json => {
            report.predictions = predicted.map(|(_, labels)| labels.into_iter().map(u8::from).collect());
            console::print_json(&report)?;
        }
        // Standard output is then a sample, and nothing else.
        Some((test, labels)) => {
            console::tell(summary(&report, Some(test)));
            print_sample(test.alphabet(), test.len() as u64, |print| {
                test.rows()
                    .zip(labels)
                    .try_for_each(|(row, said)| print(Row { label: row.label.or(Some(said)), ..row }))
            })?;
        }
        None => console::print(summary(&report, test.as_ref()))?,
    }
    written.map(|()| Answer::Yes)
}

fn learn(args: &Args, sample: &Sample) -> Result<(Dfa, Report), InputError> {
    let bar = console::progress_bar(1, "{bar:30} {percent}% folded, {msg} {elapsed}");
    let started = Instant::now();
    let learned = infer(sample, args.learner, args.order, |&Inference { prefixes, .. }, counts| {
        if !bar.is_hidden() {
            bar.set_length(prefixes.into());
            bar.set_message(format!("{} red and {} blue states,", counts.red, counts.blue));
            bar.set_position((prefixes - counts.states + counts.red).into());
        }
        Ok(())
    });
    bar.finish_and_clear();
    let (dfa, inference) =
        learned.map_err(|error| InputError::about(&args.sample.display().to_string(), error.to_string()))?;
    Ok((dfa, Report { inference, seconds: started.elapsed().as_secs_f64(), accuracy: None, predictions: None }))
}

fn summary(report: &Report, test: Option<&Sample>) -> String {
    let Report { inference: Inference { words, prefixes, merges, states, .. }, seconds, .. } = report;
    let mut lines = vec![
        format!("states    {states}"),
        format!("words     {words}"),
        format!("prefixes  {prefixes}"),
        format!("merges    {merges}"),
        format!("seconds   {seconds:.3}"),
    ];
    if let Some((accuracy, rows)) = report.accuracy.zip(test.map(Sample::labelled)) {
        let right = (accuracy * rows as f64).round();
        lines.push(format!("accuracy  {accuracy:.4} ({right} of {rows} test rows)"));
    }
    lines.join("\n")
}
