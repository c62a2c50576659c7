//! A few words from each side of a language.

use crate::automaton::{Dfa, StateId, Symbol, Word};

const FEW: usize = 3;

/// The first accepted word, and the shortest ones that leave its path.
pub fn accepted(dfa: &Dfa) -> Vec<Word> {
    let distances = dfa.distances_to_accepting();
    let distance = |state: StateId| distances[state.index()];
    let finish = |mut word: Word| {
        let mut state = dfa.walk(StateId::START, &word);
        while let Some(left @ 1..) = distance(state) {
            let nearer = dfa.alphabet().symbols().find(|&symbol| distance(dfa.next(state, symbol)) == Some(left - 1));
            word.extend(nearer);
            state = nearer.map_or(state, |symbol| dfa.next(state, symbol));
        }
        word
    };
    if distance(StateId::START).is_none() {
        return Vec::new();
    }
    let first = finish(Word::new());
    let mut detours: Vec<(usize, usize, Symbol)> = Vec::new();
    let mut state = StateId::START;
    for at in 0..=first.len() {
        let others = dfa.alphabet().symbols().filter(|symbol| first.get(at) != Some(symbol));
        detours
            .extend(others.filter_map(|symbol| Some((at + distance(dfa.next(state, symbol))? as usize, at, symbol))));
        detours.sort_unstable();
        detours.truncate(FEW - 1);
        state = first.get(at).map_or(state, |&symbol| dfa.next(state, symbol));
    }
    let others = detours.into_iter().map(|(_, at, symbol)| finish([&first[..at], &[symbol]].concat()));
    [first.clone()].into_iter().chain(others).collect()
}

/// Words one slip away from `solution`, and then the shortest.
pub fn rejected(dfa: &Dfa, solution: Option<&Word>) -> Vec<Word> {
    let mut near = Vec::new();
    if let Some(solution) = solution {
        let slip = |at: usize| {
            let (before, after) = (&solution[..at], solution.get(at + 1..).unwrap_or_default());
            dfa.alphabet().symbols().map(|symbol| [before, &[symbol], after].concat()).find(|word| !dfa.accepts(word))
        };
        near.extend(solution.split_last().map(|(_, start)| start.to_vec()));
        near.extend([0, solution.len()].into_iter().filter_map(slip));
    }
    let tree = dfa.access_tree();
    let shortest = tree.order().iter().filter(|&&state| !dfa.is_accepting(state)).map(|&state| tree.word(state));
    let mut words = Vec::new();
    for word in near.into_iter().chain(shortest.take(FEW)) {
        if words.len() < FEW && !words.contains(&word) {
            words.push(word);
        }
    }
    words
}
