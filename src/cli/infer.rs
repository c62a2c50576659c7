//! `automaze infer`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;

use super::out_args::OutArgs;
use super::sample::print_sample;
use super::{Answer, Failure, console};
use crate::files::{InputError, SizeLimit, Source, printable_line};
use crate::learn::merge::{Inference, Inferred, Method};
use crate::sample::{Contradictions, Row, Sample};

/// Of the rows that are pointed out. The JSON has them all.
const MOST_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Example:
  automaze sample key-and-door --characteristic > train.txt
  automaze infer train.txt --out learned.dot")]
pub struct Args {
    /// A file in Abbadingo form: COUNT ALPHABET_SIZE, then LABEL LENGTH SYMBOL.. a line
    sample: PathBuf,
    #[command(flatten)]
    method: Method,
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
    /// With `--noisy`: the lines whose labels the result disagrees with.
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_lines: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costly: Option<Costly>,
    /// 1 or 0 for every row of a test sample that lacks labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    predictions: Option<Vec<u8>>,
}

/// Without these few lines, an automaton of this many states would do.
#[derive(Serialize)]
struct Costly {
    lines: Vec<usize>,
    states: usize,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    let contradictions = match args.method.noisy {
        true => Contradictions::Allowed,
        false => Contradictions::Refused(Some("if some labels may be wrong, add --noisy")),
    };
    let read = |path: &Path| {
        let source = Source::read(path, SizeLimit::INPUT)?;
        Sample::parse_with(&source, contradictions).map(|sample| (sample, source))
    };
    let (sample, source) = read(&args.sample)?;
    let test = args.test.as_deref().map(read).transpose()?.map(|(test, _)| test);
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
    let started = Instant::now();
    let Inferred { dfa, report: inference, wrong_rows, costly } = learn(&args, &sample)?;
    let seconds = started.elapsed().as_secs_f64();
    let wrong_lines = wrong_rows.map(|rows| Sample::lines_of(&source, &rows).iter().map(|&(line, _)| line).collect());
    let mut report = Report { inference, seconds, accuracy: None, wrong_lines, costly: None, predictions: None };
    if let Some(found) = costly {
        let (lines, states) = (Sample::lines_of(&source, &found.rows), found.dfa.len());
        let rows = if lines.len() == 1 { "this row".to_owned() } else { format!("these {} rows", lines.len()) };
        console::tell(format_args!(
            "note: without {rows} of {}, {states} states would do in place of {}. If labels may be wrong, add --noisy.{}",
            args.sample.display(),
            dfa.len(),
            listing(&lines),
        ));
        report.costly = Some(Costly { lines: lines.iter().map(|&(line, _)| line).collect(), states });
    }
    report.accuracy = test.as_ref().and_then(|test| test.accuracy(&dfa));
    let unlabelled = test.as_ref().filter(|test| test.labelled() < test.len());
    let predicted = unlabelled.map(|test| (test, test.predictions(&dfa)));
    let written = args.out.write(&dfa, None, &[], true);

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

fn learn(args: &Args, sample: &Sample) -> Result<Inferred, InputError> {
    let bar = console::progress_bar(1, "{bar:30} {percent}% folded, {msg} {elapsed}");
    let inferred = args.method.infer(sample, |&Inference { prefixes, .. }, counts| {
        if !bar.is_hidden() {
            bar.set_length(prefixes.into());
            bar.set_message(format!("{} red and {} blue states,", counts.red, counts.blue));
            bar.set_position((prefixes - counts.states + counts.red).into());
        }
        Ok(())
    });
    bar.finish_and_clear();
    inferred.map_err(|error| InputError::about(&args.sample.display().to_string(), error.to_string()))
}

fn listing(lines: &[(usize, &str)]) -> String {
    let shown =
        lines.iter().take(MOST_SHOWN).map(|(line, row)| format!("\n  line {line}: {:.80}", printable_line(row)));
    shown.chain((lines.len() > MOST_SHOWN).then(|| "\n  ..".to_owned())).collect()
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
    if let Some(wrong) = &report.wrong_lines {
        let shown: Vec<String> = wrong.iter().take(MOST_SHOWN).map(usize::to_string).collect();
        lines.push(match wrong.len() {
            0 => "wrong     no label".to_owned(),
            1 => format!("wrong     the label on line {}", shown[0]),
            all => format!(
                "wrong     {all} labels, on lines {}{}",
                shown.join(", "),
                if all > MOST_SHOWN { ", .." } else { "" }
            ),
        });
    }
    if let Some((accuracy, rows)) = report.accuracy.zip(test.map(Sample::labelled)) {
        let right = (accuracy * rows as f64).round();
        lines.push(format!("accuracy  {accuracy:.4} ({right} of {rows} test rows)"));
    }
    lines.join("\n")
}
