//! The clauses of a rule's sentence: when a gate is open, and when a word is accepted.

use super::english::{STEP, counted, list};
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
        Timing::Within(steps, event) => format!(" for {} after {event}", counted(STEP, steps + 1)),
    };
    let taboos = if phrase.taboos.is_empty() {
        String::new()
    } else {
        format!(", but never after {}", list(&phrase.taboos, "or"))
    };
    with_resets(format!("{gate} is open{timing}{taboos}"), phrase)
}

pub(super) fn acceptance_clause(goal: Option<String>, phrase: &Phrase) -> String {
    let timing = match (&phrase.timing, goal) {
        (Timing::Always, _) => None,
        (Timing::After(text), Some(goal)) => Some(format!("{text}, then {goal}")),
        (Timing::After(text), None) => Some(text.clone()),
        (Timing::Until(text), _) => Some(format!("never {}", text.replace(", then", " then"))),
        (Timing::During(text), Some(goal)) => Some(format!("{goal} counts {text}")),
        (Timing::During(text), None) => Some(format!("accepted {text}")),
        (Timing::Within(steps, event), goal) => {
            let what = goal.map_or("accepted".to_owned(), |goal| format!("{goal} counts"));
            Some(format!("{what} within {} of {event}", counted(STEP, steps)))
        }
    };
    let taboos = (!phrase.taboos.is_empty()).then(|| format!("never {}", list(&phrase.taboos, "or")));
    with_resets(timing.into_iter().chain(taboos).collect::<Vec<_>>().join(", and "), phrase)
}
