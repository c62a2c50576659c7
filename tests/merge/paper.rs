//! The paper's Examples 1, 2 and 4.

use std::collections::BTreeSet;

use automaze::automaton::{Alphabet, Dfa, StateId, Word};
use automaze::learn::merge::{Characteristic, Colour, Excerpt, MergeEvent, Order, Scheme, Step};
use automaze::sample::Sample;

use crate::{EXAMPLE_4, parse};

pub fn figure_1() -> Dfa {
    let table = [1, 2, 2, 3, 1, 3, 1, 0].map(StateId).into();
    Dfa::new(Alphabet::of_size(2).unwrap(), table, vec![false, true, false, true])
}

fn shown<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<String> {
    words.into_iter().map(|word| figure_1().alphabet().show(word)).collect()
}

#[test]
fn example_1_the_test_states_of_each_order() {
    let tests = |order| shown(Characteristic::of(&figure_1(), &order).unwrap().test_states());
    assert_eq!(tests(Order::Alphabetical), ["λ", "a", "aa", "aab"]);
    assert_eq!(tests(Order::Canonical), ["λ", "a", "b", "ab"]);
}

#[test]
fn example_2_the_characteristic_sample() {
    let table = Characteristic::of(&figure_1(), &Order::Alphabetical).unwrap();
    assert_eq!(shown(table.suffixes()), ["λ", "b"]);
    let sorted = |sample: &Sample, label| {
        let mut words: Vec<Word> = sample.rows().filter(|row| row.label == label).map(|row| row.word.into()).collect();
        words.sort_by_key(|word| (word.len(), word.clone()));
        shown(&words)
    };
    for sample in [Sample::from_examples(figure_1().alphabet().clone(), table.examples()), parse(EXAMPLE_4)] {
        assert_eq!(sorted(&sample, Some(true)), ["a", "ab", "bb", "aaa", "aab", "aaab", "aaba", "aabab"]);
        assert_eq!(sorted(&sample, Some(false)), ["λ", "b", "aa", "abb", "aabb", "aabbb"]);
    }
}

/// The paper numbers the states of the prefix tree alphabetically, from 1.
fn number(excerpt: &Excerpt, mut place: usize) -> usize {
    let mut word = Word::new();
    while place != 0 {
        word.insert(0, excerpt.states[place].symbol);
        place = excerpt.states[place].parent.into();
    }
    let sample = parse(EXAMPLE_4);
    let prefixes: BTreeSet<_> =
        sample.rows().flat_map(|row| (0..=row.word.len()).map(|end| &row.word[..end])).collect();
    prefixes.iter().position(|&prefix| prefix == word).unwrap() + 1
}

fn coloured(MergeEvent { excerpt, .. }: &MergeEvent, colour: Colour) -> BTreeSet<usize> {
    let places = (0..excerpt.states.len()).filter(|&place| excerpt.states[place].colour == colour);
    places.map(|place| number(excerpt, place)).collect()
}

#[test]
fn example_4_promoting_first() {
    let mut events = Vec::new();
    let learned = Scheme::blue_fringe(Order::Alphabetical).watch(&parse(EXAMPLE_4), |event| {
        events.push(event);
        Ok(())
    });
    assert_eq!(learned, Ok(figure_1()));
    let reds: [&[usize]; 4] = [&[1], &[1, 2], &[1, 2, 3], &[1, 2, 3, 6]];
    let blues: [&[usize]; 4] = [&[2, 13], &[3, 11, 13], &[4, 6, 11, 13], &[4, 7, 9, 11, 13]];
    for ((event, red), blue) in events.iter().zip(reds).zip(blues) {
        assert!(coloured(event, Colour::Red).iter().eq(red) && coloured(event, Colour::Blue).iter().eq(blue));
    }
    let MergeEvent { step: Step::Chosen { .. }, excerpt, .. } = &events[4] else { panic!("{:?}", events[4]) };
    let pairs = excerpt.rivals.iter().map(|pair| (number(excerpt, pair.red.into()), number(excerpt, pair.blue.into())));
    assert_eq!(pairs.collect::<Vec<_>>(), [(2, 4), (2, 7), (1, 9), (6, 11), (3, 13)]);
}

#[test]
fn example_4_has_no_other_mergible_pairs() {
    use automaze::learn::merge::{Candidate, MergeChoice};
    use std::sync::{Arc, Mutex};
    let scored = Arc::new(Mutex::new(BTreeSet::new()));
    let record = scored.clone();
    let score = move |pair: &Candidate<'_>| {
        record.lock().unwrap().insert(shown([&pair.red.into(), &pair.blue.into()]).join(" "));
        0
    };
    let scheme = Scheme { choice: MergeChoice::Best(Arc::new(score)), ..Scheme::blue_fringe(Order::Alphabetical) };
    assert_eq!(scheme.infer(&parse(EXAMPLE_4)), Ok(figure_1()));
    assert!(scored.lock().unwrap().iter().eq(["a aaa", "a aaba", "aa b", "aab ab", "λ aabb"]));
}
