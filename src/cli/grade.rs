//! `automaze grade`.

use std::path::PathBuf;

use super::target_args::{TARGET_HELP, TargetArgs};
use super::writing::check_paths;
use super::{Answer, Failure, console, spreadsheet};
use crate::classroom::grading::{self, Grade, Grader, Verdict};
use crate::classroom::ladder;
use crate::files::{columns, printable_line, write_atomically};

const HEADER: [&str; 8] = ["file", "verdict", "states", "counterexample", "student", "actions", "checks", "note"];
const COUNTEREXAMPLE: usize = 3;
/// In the terminal one long word would widen every row.
const LONGEST_SHOWN: usize = 60;

#[derive(clap::Args)]
#[command(
    after_help = "The target can also be a puzzle of the ladder, from ladder-1 to ladder-10. A file that cannot \
    be read is a row with the verdict `error`. The exit status is 1 unless all are equal.\n\n\
    Example:\n  automaze grade 'regex:(a|b)*abb' homework/ --csv marks.csv"
)]
pub struct Args {
    #[arg(help = TARGET_HELP)]
    target: String,
    /// Automata (.dot, .jff, .json), patterns (.txt, .re), handed-in work (.guess), or folders of them
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Also write the rows to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    options: TargetArgs,
}

pub fn execute(args: Args) -> Result<Answer, Failure> {
    check_paths("--csv", args.csv.as_slice())?;
    if let Some(path) = args.csv.as_ref().filter(|path| grading::is_answer(path) && path.exists()) {
        return Err(format!("--csv {}: it would overwrite what may be somebody's answer", path.display()).into());
    }
    let rung = ladder::find(&args.target).map(ladder::target);
    let grader = Grader::new(rung.map_or_else(|| args.options.load(&args.target), Ok)?)?;
    let grades = grader.grade_all(&args.files, args.csv.as_deref());
    let rows: Vec<_> = grades.iter().map(cells).collect();
    if let Some(path) = &args.csv {
        // A teacher may print it, so it is as safe for a terminal as for a spreadsheet.
        let safe = rows.iter().map(|row| row.each_ref().map(|cell| spreadsheet::text(&printable_line(cell))));
        write_atomically(path, &spreadsheet::csv(&HEADER, safe)?)?;
    }
    console::print(table(rows))?;
    let count = |verdict| grades.iter().filter(|grade| grade.verdict == verdict).count();
    let counts = [Verdict::Equal, Verdict::Differs, Verdict::Error].map(|it| format!("{} {}", count(it), it.name()));
    console::tell(counts.join(", "));
    Ok((count(Verdict::Equal) == grades.len()).into())
}

fn cells(grade: &Grade) -> [String; 8] {
    let effort = grade.effort.as_ref();
    [
        Some(grade.file.display().to_string()),
        Some(grade.verdict.name().to_owned()),
        grade.states.map(|states| states.to_string()),
        grade.counterexample.clone(),
        effort.map(|effort| effort.student.clone()),
        effort.map(|effort| effort.actions.to_string()),
        effort.map(|effort| effort.checks.to_string()),
        Some(grade.note.clone()),
    ]
    .map(Option::unwrap_or_default)
}

/// Without the further columns that are empty throughout.
fn table(mut rows: Vec<[String; 8]>) -> String {
    for word in rows.iter_mut().map(|row| &mut row[COUNTEREXAMPLE]) {
        if let Some((cut, _)) = word.char_indices().nth(LONGEST_SHOWN) {
            word.replace_range(cut.., "…");
        }
    }
    let is_shown = |&column: &usize| column <= COUNTEREXAMPLE || rows.iter().any(|row| !row[column].is_empty());
    let shown: Vec<usize> = (0..HEADER.len()).filter(is_shown).collect();
    let line = |row: &[String; 8]| shown.iter().map(|&column| row[column].clone()).collect();
    columns(&[HEADER.map(String::from)].iter().chain(&rows).map(line).collect::<Vec<_>>(), usize::MAX)
}
