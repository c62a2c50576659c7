//! Seeded damage to sound texts, for the tests that no input makes a reader panic.

use std::fmt::Display;

use automaze::automaton::{SeededRng, seeded_rng};
use automaze::files::Source;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// What troubles a reader of any format.
#[rustfmt::skip]
const PIECES: [&str; 26] = [
    "", "\"", "'", "\\", "(", ")", "[", "]", "{", "}", ",", ":", "|", "-", "\n", "\r", "\t", "\0", " ", "é", "🗝", "“",
    "\u{feff}", "0", "4294967295", "99999999999999999999",
];

/// `text` with a few stretches replaced: by one of the format's `own` pieces, a general one, or another stretch.
fn mutate(text: &str, own: &[&str], rng: &mut SeededRng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let mut span = || {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            start..text.floor_char_boundary(start + [0, 0, 1, 1, 4, 30][rng.random_range(0..6)])
        };
        let (place, copied) = (span(), text[span()].to_owned());
        match rng.random_range(0..20) {
            0 => text.truncate(place.start),
            1..8 => text.replace_range(place, &copied),
            8..14 => text.replace_range(place, own.choose(rng).unwrap()),
            _ => text.replace_range(place, PIECES.choose(rng).unwrap()),
        }
    }
    text
}

/// Gives `read` so many mutants of `texts`, each named `mutant`. A refusal must have `named` in it. Some must be
/// read and some refused, or the test tries too little.
#[track_caller]
pub fn survives<E: Display>(
    texts: &[impl AsRef<str>],
    pieces: &[&str],
    rounds: usize,
    named: &str,
    mut read: impl FnMut(&Source) -> Result<(), E>,
) {
    let (rng, mut refused) = (&mut seeded_rng(1), 0);
    for text in texts.iter().cycle().take(rounds) {
        let mutant = Source::new("mutant", mutate(text.as_ref(), pieces, rng));
        if let Err(error) = read(&mutant) {
            assert!(error.to_string().contains(named), "{error}\nfrom\n{}", mutant.text);
            refused += 1;
        }
    }
    assert!((rounds / 100..rounds - rounds / 100).contains(&refused), "{refused} of {rounds} were refused");
}
