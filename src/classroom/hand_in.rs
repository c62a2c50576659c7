//! The file that work is saved and handed in as. It holds what the student did, and nothing of the secret.

use serde::{Deserialize, Serialize};

use super::attempt::{Attempt, steps_of};
use super::guess::Guess;
use super::ladder;
use super::puzzle::Puzzle;
use crate::automaton::{Symbol, Word};
use crate::files::{InputError, Problem, SizeLimit, Source, has_extension};
use crate::formats::json;

pub const EXTENSION: &str = "guess";
pub const SIZE_LIMIT: SizeLimit = SizeLimit { bytes: 8 << 20, description: "a handed-in file is limited to 8 MiB" };
const FORMAT: &str = "automaze-guess";
const VERSION: u32 = 1;

/// Read first and alone, because a later version may change everything else.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    format: Option<String>,
    version: Option<u32>,
    puzzle: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    /// The name of a puzzle of the ladder.
    puzzle: Option<String>,
    /// A hash of the actions and of the map's letters.
    world: String,
    student: String,
    guesses: Vec<Guess>,
    confirmed: Vec<bool>,
    checks: u32,
    actions: Vec<String>,
    /// Each step is a place in `actions`.
    walks: Vec<Vec<u16>>,
    counterexamples: Vec<Vec<u16>>,
}

pub fn is_named(path: &std::path::Path) -> bool {
    has_extension(path, EXTENSION)
}

pub fn write(puzzle: &Puzzle, attempt: &Attempt) -> String {
    let numbers = |words: &[Word]| words.iter().map(|word| word.iter().map(|action| action.0).collect()).collect();
    let file = File {
        format: FORMAT.to_owned(),
        version: VERSION,
        puzzle: puzzle.rung().map(ladder::name),
        world: puzzle.outward_id(),
        student: attempt.student.clone(),
        guesses: attempt.guesses.clone(),
        confirmed: attempt.confirmed.clone(),
        checks: attempt.checks,
        actions: puzzle.actions().names().map(str::to_owned).collect(),
        walks: numbers(&attempt.walks),
        counterexamples: numbers(&attempt.counterexamples),
    };
    serde_json::to_string(&file).expect("the keys of its maps are strings") + "\n"
}

/// The rung of the ladder that the file was made on, if it was.
pub fn rung(source: &Source) -> Result<Option<usize>, InputError> {
    let header = header(&source.text).map_err(|problem| source.errors(vec![problem]))?;
    Ok(header.puzzle.as_deref().and_then(ladder::find))
}

/// The work in `source`. What the file says was right counts as right only if it is.
pub fn read(source: &Source, puzzle: &Puzzle) -> Result<Attempt, InputError> {
    let mut attempt = read_unjudged(source, puzzle)?;
    attempt.reconfirm(puzzle);
    Ok(attempt)
}

pub(super) fn read_unjudged(source: &Source, puzzle: &Puzzle) -> Result<Attempt, InputError> {
    let file = header(&source.text).and_then(|_| json::parse(&source.text));
    file.and_then(|file| attempt(file, puzzle).map_err(Problem::new)).map_err(|problem| source.errors(vec![problem]))
}

fn header(text: &str) -> Result<Header, Problem> {
    let foreign = || Problem::new(format!("this is not handed-in work: it has no `\"format\": \"{FORMAT}\"`"));
    // Serde would take an array's items for the fields.
    let header: Header = if text.trim_start().starts_with('{') { json::parse(text)? } else { return Err(foreign()) };
    match header.version {
        _ if header.format.as_deref() != Some(FORMAT) => Err(foreign()),
        Some(VERSION) => Ok(header),
        Some(other) => {
            Err(Problem::new(format!("this is version {other} of the format, and this release reads {VERSION}")))
        }
        None => Err(Problem::new("missing field `version`")),
    }
}

fn attempt(file: File, puzzle: &Puzzle) -> Result<Attempt, String> {
    let made_on = file.puzzle.as_deref().and_then(ladder::find);
    let is_other_rung = made_on.zip(puzzle.rung()).is_some_and(|(then, now)| then != now);
    if is_other_rung || file.world != puzzle.outward_id() || !puzzle.actions().names().eq(&file.actions) {
        return Err(match made_on {
            Some(rung) => format!("this is work on another puzzle, {}", ladder::name(rung)),
            None => "this is work on another puzzle: the map or the actions differ".to_owned(),
        });
    }
    let questions = puzzle.questions().len();
    if file.guesses.len() != questions || file.confirmed.len() != questions {
        return Err(format!(
            "`guesses` and `confirmed` need an item for each question, and this puzzle has {questions}"
        ));
    } else if let Some(fault) = file.guesses.iter().find_map(|guess| guess.drawing.fault()) {
        return Err(fault);
    } else if !file.guesses.iter().all(|guess| puzzle.offers(guess.over)) {
        return Err("a guess is over letters that this puzzle does not offer".to_owned());
    } else if file.student.chars().count() > Attempt::LONGEST_NAME {
        return Err(format!("`student` is limited to {} characters", Attempt::LONGEST_NAME));
    } else if file.walks.is_empty() || file.walks.iter().any(|walk| walk.len() > Attempt::LONGEST_WALK) {
        return Err(format!("`walks` needs a walk, and each is limited to {} steps", Attempt::LONGEST_WALK));
    }
    let words = |field: &str, numbers: Vec<Vec<u16>>| {
        let words: Vec<Word> = numbers.into_iter().map(|word| word.into_iter().map(Symbol).collect()).collect();
        match words.iter().flatten().find(|action| action.index() >= file.actions.len()) {
            Some(action) => Err(format!("`{field}` has action {}, and there is none such", action.0)),
            None if steps_of(&words).max(words.len().saturating_sub(1)) > Attempt::MOST_STEPS => {
                Err(format!("`{field}` is limited to {} steps", Attempt::MOST_STEPS))
            }
            None => Ok(words),
        }
    };
    Ok(Attempt {
        walks: words("walks", file.walks)?,
        counterexamples: words("counterexamples", file.counterexamples)?,
        student: file.student,
        guesses: file.guesses,
        confirmed: file.confirmed,
        checks: file.checks,
    })
}
