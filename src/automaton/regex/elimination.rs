//! From an automaton to a regular expression, by eliminating its states one at a time.

use std::collections::BTreeMap;

use crate::automaton::Dfa;

/// An expression can be exponentially longer than its automaton.
const MAX_LENGTH: usize = 100_000;
const MAX_STATES: usize = 2_000;

/// The choices on one edge. Each can be joined to another without brackets.
type Choices = Vec<String>;

fn grouped(choices: &Choices) -> String {
    if let [only] = &choices[..] { only.clone() } else { format!("({})", choices.join("|")) }
}

fn starred(choices: &Choices) -> String {
    let inner = choices.join("|");
    if inner.chars().count() == 1 { inner + "*" } else { format!("({inner})*") }
}

/// A pattern for the language of `dfa`, whose symbols are single letters. `None` if it is too long.
pub fn pattern_of(dfa: &Dfa) -> Option<String> {
    if dfa.len() > MAX_STATES {
        return None;
    }
    let (start, end) = (dfa.len(), dfa.len() + 1);
    let dead = dfa.dead_state();
    let mut edges: BTreeMap<(usize, usize), Choices> = BTreeMap::from([((start, 0), vec![String::new()])]);
    for state in dfa.states() {
        for (name, &to) in dfa.alphabet().names().zip(dfa.row(state)).filter(|&(_, &to)| Some(to) != dead) {
            edges.entry((state.index(), to.index())).or_default().push(regex_syntax::escape(name));
        }
        if dfa.is_accepting(state) {
            edges.insert((state.index(), end), vec![String::new()]);
        }
    }
    let mut left: Vec<usize> = (0..dfa.len()).collect();
    while !left.is_empty() {
        let mut degrees = vec![(0, 0); end + 1];
        for &(from, to) in edges.keys().filter(|(from, to)| from != to) {
            degrees[from].0 += 1;
            degrees[to].1 += 1;
        }
        // The state with the fewest paths through it adds the least text.
        let cheapest = (0..left.len()).min_by_key(|&index| degrees[left[index]].0 * degrees[left[index]].1)?;
        eliminate(&mut edges, left.remove(cheapest))?;
    }
    Some(edges.get(&(start, end)).map_or(r"[^\s\S]".to_owned(), |choices| choices.join("|")))
}

fn eliminate(edges: &mut BTreeMap<(usize, usize), Choices>, state: usize) -> Option<()> {
    let around = edges.remove(&(state, state)).map_or(String::new(), |choices| starred(&choices));
    let into: Vec<_> = edges.extract_if(.., |&(_, to), _| to == state).collect();
    let out: Vec<_> = edges.extract_if(.., |&(from, _), _| from == state).collect();
    let mut length: usize = edges.values().flatten().map(String::len).sum();
    for ((from, _), first) in &into {
        for ((_, to), last) in &out {
            let path = [grouped(first), around.clone(), grouped(last)].concat();
            length = Some(length + path.len()).filter(|&length| length <= MAX_LENGTH)?;
            edges.entry((*from, *to)).or_default().push(path);
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::automaton::{Alphabet, random_dfa, regex, seeded_rng};

    #[test]
    fn the_pattern_has_the_automatons_language() {
        let mut rng = seeded_rng(1);
        for round in 0..120 {
            let alphabet = Alphabet::from_letters("a*|".chars().take(1 + round % 3)).unwrap();
            let dfa = random_dfa(&alphabet, 1 + round % 7, &mut rng);
            assert_eq!(regex::compile(&pattern_of(&dfa).unwrap(), &alphabet, 100_000).unwrap(), dfa);
        }
        assert_eq!(pattern_of(&random_dfa(&Alphabet::of_size(4).unwrap(), 200, &mut rng)), None);
    }
}
