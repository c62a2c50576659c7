//! What a transition's `<read>` means, and where JFLAP 7 would take it otherwise.

use std::ops::Range;

use crate::files::Problem;
use crate::formats::empty_move;

pub(super) enum Meaning<'a> {
    AnyOf(Vec<char>),
    /// One letter after another, or an empty move.
    Sequence(&'a str),
}

/// A way in which we follow a file's author, and not JFLAP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Departure {
    List,
    EmptyMove,
    Padding,
    Bracket,
    SeveralStarts,
}

impl Departure {
    pub fn at(self, span: Range<usize>) -> Problem {
        let (message, help) = match self {
            Self::List => (
                "a list such as `a,b` is read as either symbol, but JFLAP reads it as a sequence with a comma in it",
                "give each symbol a transition of its own",
            ),
            Self::EmptyMove => (
                "a typed `ε` or `λ` is read as an empty move, but JFLAP reads it as a symbol",
                "leave the label of an empty move empty",
            ),
            Self::Padding => {
                ("spaces around a label are ignored, but JFLAP reads them as symbols", "remove the spaces")
            }
            Self::Bracket => ("`[` is read as a symbol, but JFLAP takes it to open a range", "use another symbol"),
            Self::SeveralStarts => (
                "every initial state is read as a start, but JFLAP keeps only one",
                "add one initial state, with an empty move to each of these",
            ),
        };
        Problem::at(span, message).with_help(format!("for both to agree, {help}"))
    }
}

pub(super) fn meaning(read: &str, mut depart: impl FnMut(Departure)) -> Result<Meaning<'_>, Problem> {
    let is_letter = |text: &str| text.parse::<char>().is_ok();
    let text = if is_letter(read) { read } else { read.trim() };
    let meaning = if is_letter(text) {
        Meaning::Sequence(text)
    } else if let ['[', first, '-', last, ']'] = text.chars().take(6).collect::<Vec<_>>()[..]
        && first <= last
    {
        return Ok(Meaning::AnyOf((first..=last).collect()));
    } else if let Some(letters) = text.split(',').map(|item| item.trim().parse().ok()).collect() {
        depart(Departure::List);
        Meaning::AnyOf(letters)
    } else if text.contains('[') {
        let message = format!("`{text:.40}` is not one range such as `[a-z]`, and JFLAP would read only a part of it");
        return Err(Problem::new(message).with_help("give each range or symbol a transition of its own"));
    } else {
        Meaning::Sequence(text)
    };
    if text != read {
        depart(Departure::Padding);
    }
    if text == "[" {
        depart(Departure::Bracket);
    }
    if text.contains(empty_move::LETTERS) {
        depart(Departure::EmptyMove);
    }
    Ok(meaning)
}
