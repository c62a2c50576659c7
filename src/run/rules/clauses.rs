//! The clauses of a rule's sentence: when a gate is open, and when a word is accepted.

use super::english::{STEP, list, repeated};
use super::phrases::{Phrase, Timing};

fn with_resets(text: String, phrase: &Phrase) -> String {
    if phrase.resets.is_empty() { text } else { format!("{text}; {} starts it again", list(&phrase.resets, "or")) }
}

pub(super) fn gate_clause(gate: &str, phrase: &Phrase) -> String {
    let timing = match &phrase.timing {
        Timing::Always => String::new(),
        Timing::After(text) => format!(" after {text}"),
        Timing::Until(text) => format!(" until {text}"),
        Timing::During(text) => format!(" {text}"),
        // A gate is passed by one more step.
        Timing::Within(steps, event) => format!(" for {} after {event}", repeated(STEP, steps + 1)),
    };
    let taboos = if phrase.taboos.is_empty() {
        String::new()
    } else {
        format!(", but never after {}", list(&phrase.taboos, "or"))
    };
    with_resets(format!("{gate} is open{timing}{taboos}"), phrase)
}

/// With no `goal` to name, a word may still have to end in the right place, unless it `counts_anywhere`.
pub(super) fn acceptance_clause(goal: Option<String>, counts_anywhere: bool, phrase: &Phrase) -> String {
    let counts = match &goal {
        Some(goal) => format!("{goal} counts"),
        None if counts_anywhere => "accepted".to_owned(),
        None => "can be accepted".to_owned(),
    };
    let timing = match (&phrase.timing, goal) {
        (Timing::Always, _) => None,
        (Timing::After(text), Some(goal)) => Some(format!("{text}, then {goal}")),
        (Timing::After(text), None) => Some(text.clone()),
        (Timing::Until(text), _) => Some(format!("never {}", text.replace(", then", " then"))),
        (Timing::During(text), _) => Some(format!("{counts} {text}")),
        (Timing::Within(steps, event), _) => Some(format!("{counts} within {} of {event}", repeated(STEP, steps))),
    };
    let taboos = (!phrase.taboos.is_empty()).then(|| format!("never {}", list(&phrase.taboos, "or")));
    with_resets(timing.into_iter().chain(taboos).collect::<Vec<_>>().join(", and "), phrase)
}
