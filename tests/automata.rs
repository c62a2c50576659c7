//! Properties of the automata, checked against brute force.

use std::collections::{BTreeSet, HashSet, VecDeque};

use automaze::automaton::regex::{self, RegexCause};
use automaze::automaton::{Alphabet, Dfa, SeededRng, StateId, Word, random_dfa, seeded_rng, shortest_difference};
use rand::RngExt;

fn raw_dfa(alphabet: &Alphabet, rng: &mut SeededRng) -> Dfa {
    let states = rng.random_range(1..12u32);
    let table = (0..states as usize * alphabet.len()).map(|_| StateId(rng.random_range(0..states))).collect();
    Dfa::new(alphabet.clone(), table, (0..states).map(|_| rng.random_ratio(1, 4)).collect())
}

/// The length of a shortest suffix that tells the two states apart, by searching all pairs.
fn distance_to_difference(left: &Dfa, right: &Dfa, start: (StateId, StateId)) -> Option<usize> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(start, 0)]));
    while let Some(((p, q), length)) = queue.pop_front() {
        if left.is_accepting(p) != right.is_accepting(q) {
            return Some(length);
        }
        if seen.insert((p, q)) {
            queue.extend(left.row(p).iter().zip(right.row(q)).map(|(&p, &q)| ((p, q), length + 1)));
        }
    }
    None
}

fn words_up_to(alphabet: &Alphabet, length: usize) -> Vec<Word> {
    let mut words = vec![Word::new()];
    let mut done = 0;
    while words[done].len() < length {
        let longer: Vec<Word> = alphabet.symbols().map(|symbol| [&words[done][..], &[symbol]].concat()).collect();
        words.extend(longer);
        done += 1;
    }
    words
}

#[test]
fn minimising_keeps_the_language_and_leaves_no_equal_states() {
    let mut rng = seeded_rng(1);
    for round in 0..2_000 {
        let dfa = raw_dfa(&Alphabet::of_size(round % 4).unwrap(), &mut rng);
        let minimal = dfa.minimise();
        assert_eq!(distance_to_difference(&dfa, &minimal, Default::default()), None);
        for (p, q) in minimal.states().flat_map(|p| minimal.states().filter(move |&q| q < p).map(move |q| (p, q))) {
            assert!(distance_to_difference(&minimal, &minimal, (p, q)).is_some());
        }
        assert!(minimal.access_tree().order().iter().copied().eq(minimal.states()), "not numbered breadth first");
    }
}

#[test]
fn a_difference_is_real_and_shortest() {
    let (mut rng, alphabet) = (seeded_rng(2), Alphabet::of_size(2).unwrap());
    for _ in 0..5_000 {
        let (left, right) = (raw_dfa(&alphabet, &mut rng), raw_dfa(&alphabet, &mut rng));
        let word = shortest_difference(&left, &right);
        assert_eq!(word.as_ref().map(Vec::len), distance_to_difference(&left, &right, Default::default()));
        assert_eq!(word.is_none(), left.minimise() == right.minimise());
        assert!(word.is_none_or(|word| left.accepts(&word) != right.accepts(&word)));
    }
}

/// A random pattern, and its words of up to `LENGTH` letters.
fn random_pattern(depth: u32, rng: &mut SeededRng) -> (String, BTreeSet<String>) {
    let set = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<BTreeSet<_>>();
    let join = |left: &BTreeSet<String>, right: &BTreeSet<String>| -> BTreeSet<String> {
        let pairs = left.iter().flat_map(|left| right.iter().map(move |right| format!("{left}{right}")));
        pairs.filter(|word| word.len() <= LENGTH).collect()
    };
    if depth == 0 {
        let atoms: [(&str, &[&str]); 6] =
            [("a", &["a"]), ("b", &["b"]), (".", &["a", "b"]), ("[^a]", &["b"]), ("[a-z]", &["a", "b"]), ("()", &[""])];
        let (pattern, words) = atoms[rng.random_range(0..atoms.len())];
        return (pattern.to_owned(), set(words));
    }
    let ((left, words), (right, others)) = (random_pattern(depth - 1, rng), random_pattern(depth - 1, rng));
    let powers: Vec<_> =
        std::iter::successors(Some(set(&[""])), |last| Some(join(last, &words))).take(LENGTH + 3).collect();
    let repeat = |sign: &str, powers: &[BTreeSet<String>]| {
        (format!("({left}){sign}"), powers.iter().flatten().cloned().collect())
    };
    match rng.random_range(0..8) {
        0 | 1 => (format!("({left})({right})"), join(&words, &others)),
        2 => (format!("{left}|{right}"), &words | &others),
        3 => repeat("*", &powers),
        4 => repeat("+", &powers[1..]),
        5 => repeat("?", &powers[..2]),
        6 => repeat("{2,}", &powers[2..]),
        _ => repeat("{1,3}", &powers[1..4]),
    }
}

const LENGTH: usize = 5;

#[test]
fn a_pattern_matches_the_words_that_it_generates() {
    let (mut rng, alphabet) = (seeded_rng(3), Alphabet::of_size(2).unwrap());
    let words = words_up_to(&alphabet, LENGTH);
    for _ in 0..200 {
        let (pattern, expected) = random_pattern(3, &mut rng);
        let dfa = regex::compile(&pattern, &alphabet, 100_000).unwrap();
        let accepted = words.iter().filter(|word| dfa.accepts(word)).map(|word| alphabet.spell(word));
        assert_eq!(accepted.collect::<BTreeSet<_>>(), expected, "{pattern}");
    }
}

#[test]
fn an_anchor_holds_only_at_its_end_of_the_word() {
    let alphabet = Alphabet::of_size(2).unwrap();
    let compile = |pattern| regex::compile(pattern, &alphabet, 1_000).unwrap();
    for (anchored, plain) in [
        ("^a$|^b*$", "a|b*"),
        (r"\Aab\z", "ab"),
        ("(?m)^a$", "a"),
        ("a^b|a$b|b", "b"),
        ("(^a|b)*", "a?b*"),
        ("(a$|b)*", "b*a?"),
        ("a*^b$a*", "b"),
        ("$^", ""),
        ("(^|b)a($|b)a?", "b?a(ba?)?"),
    ] {
        assert_eq!(compile(anchored), compile(plain), "{anchored}");
    }
    let lines = Alphabet::new(["a", "\n"]).unwrap();
    assert_eq!(regex::compile("(?m)a$.", &lines, 1_000).unwrap_err().cause, RegexCause::LineAnchor);
}

#[test]
fn a_bad_pattern_is_refused_at_its_place() {
    let alphabet = Alphabet::of_size(2).unwrap();
    let error = |pattern| regex::compile(pattern, &alphabet, 1_000).unwrap_err();
    assert!(
        matches!(error("ab*c"), regex::RegexError { span, cause: RegexCause::UnknownLetter { letter: 'c', .. } } if span == (3..4))
    );
    assert_eq!(error(r"a\b").cause, RegexCause::Assertion);
    assert_eq!(error("a(b").span, 1..2);
    assert!(matches!(error(".*a.{12}").cause, RegexCause::TooLarge(_)));
}

#[test]
fn random_targets_are_within_two_percent_of_their_size() {
    let mut rng = seeded_rng(4);
    for (states, symbols) in [(1, 1), (2, 2), (7, 1), (30, 2), (500, 1), (500, 2), (3_000, 4), (60, 50)] {
        let dfa = random_dfa(&Alphabet::of_size(symbols).unwrap(), states, &mut rng);
        assert!(dfa.len().abs_diff(states) * 50 <= states, "{} for {states}", dfa.len());
    }
}
