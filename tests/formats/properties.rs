use automaze::automaton::{Alphabet, Dfa, SeededRng, random_dfa, seeded_rng};
use automaze::files::Source;
use automaze::formats::{dot, jflap, json};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{LIMIT, Reader, language, parsed};

const AWKWARD: [&str; 32] = [
    "a", "b", "n", "0", "10", ",", ",", " ", "\"", "\\", "<", ">", "&", "&amp;", "&#97;", ";", "/", "|", "{", "]", "[",
    "-", "\n", "\r", "\t", "\0", "ε", "λ", "é", "🗝", "\u{a0}", "“",
];

fn awkward_dfa(rng: &mut SeededRng, most_pieces: usize) -> Dfa {
    let symbol = |rng: &mut SeededRng| -> String {
        (0..rng.random_range(1..=most_pieces)).map(|_| *AWKWARD.choose(rng).unwrap()).collect()
    };
    let names: Vec<String> = (0..rng.random_range(0..5)).map(|_| symbol(rng)).collect();
    random_dfa(&Alphabet::new(names).unwrap(), rng.random_range(1..7), rng)
}

#[test]
fn dot_and_json_round_trip_any_symbols() {
    let rng = &mut seeded_rng(1);
    for _ in 0..4_000 {
        let dfa = awkward_dfa(rng, 4);
        let text = dot::write(&dfa);
        assert_eq!(parsed(dot::read, &text), dfa, "{text}");
        assert_eq!(text.lines().count(), dfa.len() * (1 + dfa.alphabet().len()) + 4, "{text}");
        assert_eq!(parsed(json::read, &json::write(&dfa)), dfa);
    }
}

#[test]
fn jflap_round_trips_the_symbols_that_it_can_hold() {
    let rng = &mut seeded_rng(2);
    for _ in 0..2_000 {
        let dfa = awkward_dfa(rng, 1);
        let can_hold = dfa.alphabet().is_single_letters() && dfa.alphabet().symbol("\0").is_none();
        let written = jflap::write(&dfa, |_| [0.0; 2]);
        assert_eq!(written.is_ok(), can_hold);
        if let Ok(text) = written {
            assert_eq!(parsed(jflap::read, &text), dfa, "{text}");
        }
    }
}

fn mutated(text: &str, rng: &mut SeededRng) -> String {
    const INSERTS: [&str; 12] =
        ["->", "}", "=", ":", "+", "/*", "subgraph", "</", "<![CDATA[", "&#x110000;", "4294967295", "null"];
    let mut letters: Vec<char> = text.chars().collect();
    for _ in 0..rng.random_range(1..4) {
        let start = rng.random_range(0..=letters.len());
        let end = (start + rng.random_range(0..12)).min(letters.len());
        match rng.random_range(0..9) {
            0 => letters.truncate(start),
            1 | 2 => drop(letters.drain(start..end)),
            3 | 4 => drop(letters.splice(start..start, letters[start..end].to_vec())),
            5 | 6 => drop(letters.splice(start..start, AWKWARD.choose(rng).unwrap().chars())),
            _ => drop(letters.splice(start..end, INSERTS.choose(rng).unwrap().chars())),
        }
    }
    letters.into_iter().collect()
}

#[test]
fn a_mutated_file_gives_a_canonical_automaton_or_an_error_that_names_the_file() {
    let dfa = language("(é|<b)*&");
    let by_hand = r#"strict digraph "g" + "h" { node [shape=doublecircle] q; node [shape=circle] // é
        i [shape=point] i -> p:n; p -> {q r} -> s [label="a,\"" ] subgraph c { r -> p [label=<<b>&lt;</b>>] } }"#;
    let files: [(Reader, String); 4] = [
        (dot::read, dot::write(&dfa)),
        (dot::read, by_hand.to_owned()),
        (jflap::read, jflap::write(&dfa, |_| [0.0; 2]).unwrap()),
        (json::read, json::write(&dfa)),
    ];
    let rng = &mut seeded_rng(3);
    for (read, text) in files {
        let mut refused = 0;
        for _ in 0..3_000 {
            match read(&Source::new("mutant", mutated(&text, rng)), LIMIT) {
                Ok(dfa) => assert_eq!(dfa, dfa.minimise()),
                Err(error) => {
                    assert!(error.to_string().contains("mutant"), "{error}");
                    refused += 1;
                }
            }
        }
        assert!((500..2_990).contains(&refused), "{refused} refusals of\n{text}");
    }
}
