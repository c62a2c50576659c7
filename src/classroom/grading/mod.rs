//! Marks many files against one target. Whatever is wrong with a file is that file's row.

mod grade;
mod kinds;

use std::path::{Path, PathBuf};

pub use grade::{Effort, Grade, Verdict};
pub use kinds::is_answer;

use super::guess::Over;
use super::judge::{Judgement, Mistake};
use super::puzzle::{Puzzle, PuzzleError};
use super::questions::Question;
use super::submissions::{self, Submission};
use super::{hand_in, pattern};
use crate::automaton::regex::{self, RegexError};
use crate::automaton::{Alphabet, Automaton, Dfa, MachineKind};
use crate::files::{InputError, Place, SizeLimit, Source};
use crate::formats::{Reading, dot, jflap, json};
use crate::run::target::{Comparison, NoTruth, Target};
use kinds::{EXTENSIONS, Kind, kind_of};

/// An answer may have this many states before it is minimised, and this many times the target's besides.
const SPARE_STATES: (usize, usize) = (50_000, 4);
/// The same for its bytes, by the target's transitions. JFLAP spends about a hundred on each.
const SPARE_BYTES: (usize, usize) = (8 << 20, 256);

pub struct Grader {
    target: Target,
    /// What handed-in work and answers over the marks are judged by.
    puzzle: Result<Puzzle, PuzzleError>,
    most_states: usize,
    size_limit: SizeLimit,
}

impl Grader {
    pub fn new(target: Target) -> Result<Self, NoTruth> {
        let states = match target.kind() {
            MachineKind::Dfa => target.truth()?.len(),
            kind => target.true_machine(kind)?.len(),
        };
        let bytes = (SPARE_BYTES.0 + SPARE_BYTES.1 * states * target.alphabet().len()) as u64;
        let description = "an answer is limited to 8 MiB, and 256 bytes more for each transition of the target";
        let size_limit = SizeLimit { bytes: bytes.min(SizeLimit::INPUT.bytes), description };
        let puzzle = Puzzle::new(target.clone());
        Ok(Self { target, puzzle, most_states: SPARE_STATES.0 + SPARE_STATES.1 * states, size_limit })
    }

    /// A row for each file in `paths` and in its folders, in order. The target's own file and `left_out` are
    /// not taken from a folder.
    pub fn grade_all(&self, paths: &[PathBuf], left_out: Option<&Path>) -> Vec<Grade> {
        let left_out: Vec<&Path> = self.target.path().into_iter().chain(left_out).collect();
        let grade = |Submission { path, fault }| {
            let graded = fault.map_or_else(|| self.grade_file(&path), Err);
            Grade { file: path, ..graded.unwrap_or_else(|note| Grade { note, ..Grade::default() }) }
        };
        // One at a time: a file at the limits takes hundreds of megabytes, and a usual one well under a millisecond.
        submissions::find(paths, &left_out).into_iter().map(grade).collect()
    }

    fn grade_file(&self, path: &Path) -> Result<Grade, String> {
        let Some(kind) = kind_of(path) else {
            path.metadata().map_err(|error| format!("cannot read it: {error}"))?;
            return Err(format!("an answer's file ends in .{}", EXTENSIONS.map(|(name, _)| name).join(", .")));
        };
        let source = submissions::read_ordinary(path, self.size_limit).map_err(|error| one_line(&error, None))?;
        let reading = match kind {
            _ if source.text.trim().is_empty() => return Err("the file is empty".to_owned()),
            Kind::Dot => dot::reading(&source, self.most_states),
            Kind::Jflap => jflap::reading(&source, self.most_states).map(Into::into),
            Kind::Json => json::reading(&source, self.most_states),
            Kind::Pattern => return self.grade_pattern(&source.text),
            Kind::HandIn => return self.grade_work(&source),
        };
        let Reading { automaton, warnings } = reading.map_err(|error| one_line(&error, Some(&source)))?;
        let grade = match automaton {
            Automaton::Dfa(dfa) => self.grade_dfa(&dfa),
            Automaton::Machine(machine) => self.compare(Target::from_machine("", &machine)),
        };
        Ok(grade?.noting(warnings.first().and_then(|warning| warning.lines().next())))
    }

    /// The puzzle and what an answer in `letters` reads of it, if they are not just actions.
    fn with_marks(&self, letters: &Alphabet) -> Option<(&Puzzle, Over)> {
        let puzzle = self.puzzle.as_ref().ok()?;
        let has_all = |&over: &Over| letters.names().all(|name| puzzle.alphabet(over).symbol(name).is_some());
        let over = [Over::Actions, Over::Marks, Over::Both].into_iter().find(has_all)?;
        (over != Over::Actions).then_some((puzzle, over))
    }

    fn grade_dfa(&self, dfa: &Dfa) -> Result<Grade, String> {
        let Some((puzzle, over)) = self.with_marks(dfa.alphabet()) else {
            return self.compare(Target::from_dfa("", dfa));
        };
        let widened = dfa.widen(puzzle.alphabet(over));
        let mistakes = (0..puzzle.questions().len()).map(|question| puzzle.mistake(&widened, over, question));
        let mistakes = mistakes.collect::<Result<Vec<_>, _>>().map_err(|error| error.to_string())?;
        let remark = if over == Over::Marks { "over the marks" } else { "over the actions and the marks" };
        Ok(Grade::of(dfa.len(), shortest(puzzle, mistakes.into_iter().flatten())).noting(Some(remark)))
    }

    fn compare(&self, answer: Target) -> Result<Grade, String> {
        let compared = Comparison::of(&[self.target.clone(), answer]).map_err(|error| error.to_string())?;
        let note = match &compared.outputs {
            Some([Some(output), _]) => format!("the target gives `{output}`"),
            Some([None, _]) => "the target has no such input".to_owned(),
            None => acceptance(compared.accepted_by.as_ref() == Some(&compared.targets[0])),
        };
        Ok(Grade::of(compared.states[1], compared.word.map(|word| (compared.alphabet.show(&word), note))))
    }

    fn grade_pattern(&self, text: &str) -> Result<Grade, String> {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let (Some(line), None) = (lines.next(), lines.next()) else {
            return Err("a pattern's file has one line, and this has more".to_owned());
        };
        let prefixed = line.split_once(':').filter(|(head, _)| head.eq_ignore_ascii_case("regex"));
        let typed = prefixed.map_or(line, |(_, rest)| rest.trim());
        if typed.chars().count() > pattern::LONGEST {
            return Err(super::GuessError::TooLong.to_string());
        }
        let marks = self.puzzle.as_ref().ok().and_then(Puzzle::marks);
        let known = marks.and_then(|marks| marks.union(self.target.alphabet()).ok());
        let tidied = pattern::tidy(typed, known.as_ref().unwrap_or(self.target.alphabet()));
        let grade = self.grade_dfa(&self.compile(&tidied)?)?;
        let textbook = pattern::with_plus_as_or(&tidied).filter(|_| grade.verdict == Verdict::Differs);
        let textbook = textbook.and_then(|other| self.grade_dfa(&self.compile(&other).ok()?).ok());
        let would_be_equal = textbook.is_some_and(|other| other.verdict == Verdict::Equal);
        Ok(grade.noting(would_be_equal.then_some("it is equal if `+` means \"or\", as in JFLAP")))
    }

    /// `.` and classes range over the marks or else the actions, and over the pattern's own letters.
    fn compile(&self, pattern: &str) -> Result<Dfa, String> {
        let refusal = |error: RegexError| format!("in the pattern: {error}");
        let own =
            Alphabet::from_letters(regex::letters(pattern).map_err(refusal)?).map_err(|error| error.to_string())?;
        let base = self.with_marks(&own).map_or(self.target.alphabet(), |(puzzle, over)| puzzle.alphabet(over));
        regex::compile(pattern, &base.union(&own).map_err(|error| error.to_string())?, self.most_states)
            .map_err(refusal)
    }

    fn grade_work(&self, source: &Source) -> Result<Grade, String> {
        let puzzle = self.puzzle.as_ref().map_err(ToString::to_string)?;
        let attempt = hand_in::read_unjudged(source, puzzle).map_err(|error| one_line(&error, Some(source)))?;
        let (mut states, mut mistakes, mut fault) = (0, Vec::new(), None);
        for (question, guess) in attempt.guesses.iter().enumerate() {
            let size = |guess: &super::Guess| guess.automaton(puzzle).map_or(0, |dfa| dfa.len());
            match puzzle.judge(guess, question) {
                Ok(Judgement::Right { meant, is_whole: true }) => {
                    (states, mistakes, fault) = (size(&meant), Vec::new(), None);
                    break;
                }
                Ok(Judgement::Right { meant, .. }) => states += size(&meant),
                Ok(Judgement::Wrong(mistake)) => {
                    states += size(guess);
                    mistakes.push(mistake);
                }
                Err(error) => fault = Some(error.to_string()),
            }
        }
        let grade = match fault {
            Some(note) => Grade { note, ..Grade::default() },
            None => Grade::of(states, shortest(puzzle, mistakes.into_iter())),
        };
        let effort = Effort { actions: attempt.cost().total(), checks: attempt.checks(), student: attempt.student };
        Ok(Grade { effort: Some(effort), ..grade })
    }
}

fn acceptance(is_accepted: bool) -> String {
    format!("the target {} it", if is_accepted { "accepts" } else { "rejects" })
}

/// The word of the shortest mistake, and what the world does there.
fn shortest(puzzle: &Puzzle, mistakes: impl Iterator<Item = Mistake>) -> Option<(String, String)> {
    let Mistake { question, word, passed } = mistakes.min_by_key(|mistake| mistake.word.len())?;
    let note = match puzzle.questions()[question] {
        Question::Gate(_) => format!("on its last step the gate {}", if passed { "opens" } else { "stays shut" }),
        Question::Ending => format!("on its last step the episode {}", if passed { "ends" } else { "goes on" }),
        _ => acceptance(passed),
    };
    Some((puzzle.actions().show(&word), note))
}

/// The first problem, and its place in `source`.
fn one_line(error: &InputError, source: Option<&Source>) -> String {
    let Some(problem) = error.problems.first() else { return String::new() };
    let place = problem.span.as_ref().zip(source).map(|(span, source)| Place::of(&source.text, span.start));
    let place = place.map(|Place { line, column }| format!("line {line}, column {column}: ")).unwrap_or_default();
    format!("{place}{:.300}", problem.message)
}
