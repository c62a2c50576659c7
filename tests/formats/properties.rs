use automaze::automaton::{Alphabet, Dfa, SeededRng, random_dfa, seeded_rng};

use automaze::formats::{dot, jflap, json};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::parsed;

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
