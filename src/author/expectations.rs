//! Compares a scene's `expect` with its true automaton, for `test` and for edit mode.

use crate::automaton::{Dfa, Word};
use crate::world::World;
use crate::world::scene::Span;

/// An expectation that does not hold.
pub(super) struct Unmet {
    pub field: &'static str,
    pub span: Span,
    pub message: String,
    /// The word that shows it.
    pub word: Option<Word>,
}

pub(super) fn unmet<'a>(world: &'a World, truth: &'a Dfa) -> impl Iterator<Item = Unmet> + 'a {
    let (expect, spans, alphabet) = (world.expect(), world.spans(), world.alphabet());
    let of_count = |field, message, word| Unmet { field, span: spans.expect[field].1.clone(), message, word };
    let states = expect.states.filter(|&states| states != truth.len());
    let states = states
        .map(|states| of_count("states", format!("expected {states} states, and the world has {}", truth.len()), None));

    let solution = truth.shortest_accepted();
    let solvable = match (&solution, expect.is_unsolvable()) {
        (None, false) => Some(
            "nothing is accepted: the world has no solution. If that is meant, `expect` must say `solvable: false`"
                .to_owned(),
        ),
        (Some(word), true) => Some(format!("expected no solution, and there is one: {}", alphabet.show(word))),
        _ => None,
    };
    let solvable = solvable.map(|message| {
        let span = spans.expect.get("solvable").map_or_else(|| spans.key("map"), |(_, value)| value.clone());
        Unmet { field: "solvable", span, message, word: solution.clone() }
    });
    let shortest = expect.shortest.filter(|&length| Some(length) != solution.as_ref().map(Vec::len)).map(|length| {
        let found = solution.as_ref().map(|word| format!("it has {}: {}", word.len(), alphabet.show(word)));
        let found = found.as_deref().unwrap_or("there is no solution");
        of_count("shortest", format!("expected a shortest solution of {length} actions, and {found}"), solution)
    });

    let accepts = expect.accepts.iter().zip(&spans.accepts).map(|listed| (listed, true));
    let rejects = expect.rejects.iter().zip(&spans.rejects).map(|listed| (listed, false));
    let words = accepts.chain(rejects).filter_map(move |((text, span), wanted)| {
        let word = alphabet.parse(text).ok().filter(|word| truth.accepts(word) != wanted)?;
        let message = format!("expected {} to be {}, and it is {}", alphabet.show(&word), verb(wanted), verb(!wanted));
        Some(Unmet { field: if wanted { "accepts" } else { "rejects" }, span: span.clone(), message, word: Some(word) })
    });
    solvable.into_iter().chain(states).chain(shortest).chain(words)
}

pub(super) fn verb(accepted: bool) -> &'static str {
    if accepted { "accepted" } else { "rejected" }
}
