//! What a `regex:` target means, alone and beside another target.

use automaze::automaton::{Alphabet, SeededRng, regex, seeded_rng, shortest_difference};
use automaze::run::target::{Target, TargetOptions};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::common::{automaze, automaze_in};

fn load(pattern: &str) -> Result<Target, String> {
    Target::load(&format!("regex:{pattern}"), &TargetOptions::default()).map_err(|error| error.to_string())
}

/// A shortest word on which two patterns differ.
fn difference(first: &str, second: &str) -> Option<String> {
    let specs = [first, second].map(|pattern| format!("regex:{pattern}"));
    let targets = Target::load_pair([&specs[0], &specs[1]], &TargetOptions::default()).unwrap();
    let alphabet = targets[0].alphabet().union(targets[1].alphabet()).unwrap();
    let [first, second] = targets.map(|target| target.truth().unwrap().widen(&alphabet));
    shortest_difference(&first, &second).map(|word| alphabet.spell(&word))
}

#[test]
fn a_small_class_brings_its_letters() {
    for (pattern, symbols, states) in [
        (r"\d{3}-\d{4}", 11, 10),
        (r"\w+", 63, 2),
        (r"a\sb", 8, 5),
        (r"[\d.]", 11, 3),
        (r"[^\W\d]", 53, 3),
        ("[[:xdigit:]]", 22, 3),
        ("(?i)ks", 4, 4),
        ("(?i:é)b", 3, 4),
        ("a(?i)b|c", 5, 4),
        (r"\p{Ogham}", 29, 3),
    ] {
        let target = load(pattern).unwrap();
        assert_eq!((target.alphabet().len(), target.truth().unwrap().len()), (symbols, states), "{pattern}");
        assert!(target.warnings().is_empty(), "{pattern}");
    }
}

#[test]
fn a_class_whose_letters_are_not_known_asks_for_them() {
    for pattern in [
        ".*",
        ".*1",
        "a[^a]",
        r#""[^"]*""#,
        r"\S+@\S+\.com",
        r"ab\D",
        r"ab\W",
        r"ab\pL",
        r"ab[^\s]",
        r"[\x00-\x{10FFFF}]",
    ] {
        assert!(load(pattern).unwrap_err().contains("--alphabet"), "{pattern}");
    }
    assert!(load(".*abb").unwrap().warnings()[0].contains("own letters, {a, b}"));
    assert!(load("a|ε").unwrap().warnings()[0].contains("the empty word is `()`"));
    let report = automaze(&["check", r"regex:\D\d", "--alphabet", "a-c0-9", "--json"]).exits(0).json();
    assert_eq!(report["shortest"], "a0");
    automaze(&["compare", "regex:(?i)AB", "regex:ab", "--alphabet", "ab"]).exits(0);
}

#[test]
fn two_patterns_are_compared_over_every_letter() {
    for (first, second, word) in [
        (r"\d{3}-\d{4}", r"\d{5}-\d", "00000-0"),
        ("a.*", "a+", "ab"),
        ("(?i)ab", "ab", "AB"),
        ("[^a]", "[^b]", "b"),
        (".", r"\w", "!"),
        (r"\S", ".", " "),
        (r"\w", "[[:alnum:]]", "_"),
        (".", "[[:ascii:]]", "←"),
        (r"\pL", "[a-zA-Z]", "ª"),
        ("(?i)[^é]", "[^é]", "É"),
    ] {
        assert_eq!(difference(first, second).map(|found| found.chars().count()), Some(word.chars().count()), "{first}");
    }
    assert_eq!(difference("a.*", "a+").as_deref(), Some("ab"));
    for (first, second) in [
        (r"\d+", "[0-9]+"),
        (r"\w", "[A-Za-z0-9_]"),
        (r"\D", "[^0-9]"),
        (r"\s", r"[ \t\n\v\f\r]"),
        ("(?i)k", "k|K"),
        (".*", "(a|[^a])*"),
        (".", r"[\s\S]"),
        (r"\p{Greek}|\P{Greek}", "."),
    ] {
        assert_eq!(difference(first, second), None, "{first}");
    }
    automaze(&["compare", r"regex:a\S", "regex:a."]).exits(1).prints(r#"the word "a ""#);
}

fn random_pattern(depth: u32, rng: &mut SeededRng) -> String {
    const ATOMS: [&str; 14] =
        ["a", "0", ".", "[^a]", r"\d", r"\D", r"\w", r"\W", r"\s", r"\S", "(?i:a)", "[a-c]", r"[^\d_]", "[[:upper:]]"];
    if depth == 0 {
        return (*ATOMS.choose(rng).unwrap()).to_owned();
    }
    let (left, right) = (random_pattern(depth - 1, rng), random_pattern(depth - 1, rng));
    match rng.random_range(0..4) {
        0 => format!("({left})({right})"),
        1 => format!("({left})*"),
        _ => format!("{left}|{right}"),
    }
}

#[test]
fn the_letters_that_stand_in_decide_as_all_of_ascii_does() {
    let (rng, ascii) = (&mut seeded_rng(1), Alphabet::from_letters(('\0'..='\x7f').chain(['←'])).unwrap());
    for _ in 0..300 {
        let [first, second] = [(); 2].map(|()| random_pattern(2, rng));
        let [left, right] = [&first, &second].map(|pattern| regex::compile(pattern, &ascii, 10_000).unwrap());
        let expected = shortest_difference(&left, &right).map(|word| word.len());
        assert_eq!(difference(&first, &second).map(|word| word.chars().count()), expected, "{first} and {second}");
    }
}

#[test]
fn a_pattern_ranges_over_the_other_targets_symbols() {
    let folder = tempfile::tempdir().unwrap();
    for (edges, pattern, status) in [
        (r#"p -> p [label="0,1"] p -> q [label=1]"#, ".*1", 0),
        (r#"p -> p [label="0,2"] p -> q [label=1]"#, "[^1]*1", 0),
        (r#"p -> p [label="0,1"] p -> q [label=1]"#, r"\d*1", 1),
        (r#"p -> q [label="é,a"]"#, r"\pL", 0),
        ("p -> q [label=up] p -> q [label=down]", ".", 0),
        ("p -> q [label=a]", r"a\p{Han}?", 2),
    ] {
        std::fs::write(folder.path().join("a.dot"), crate::dot::graph(edges)).unwrap();
        let spec = format!("regex:{pattern}");
        automaze_in(folder.path(), &["compare", "a.dot", &spec]).exits(status);
        automaze_in(folder.path(), &["compare", &spec, "a.dot"]).exits(status);
    }
    automaze(&["compare", "tomita-4", "regex:.*"]).exits(1).prints("regex:.* accepts it");
}
