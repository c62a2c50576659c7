//! The Abbadingo form, and random words.

use std::collections::BTreeSet;

use automaze::automaton::{Alphabet, random_word, seeded_rng};
use automaze::files::Source;
use automaze::learn::merge::{Order, Scheme};
use automaze::sample::{DrawError, RandomWords, Sample, Writer};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{EXAMPLE_4, parse};

fn refusal(text: &str) -> String {
    Sample::parse(&Source::new("s.txt", text)).unwrap_err().to_string()
}

#[test]
fn spacing_line_ends_and_flexfringe_headers_change_nothing() {
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \n\n  "),
        (" ", "\t"),
        (" ", "\x0b"),
        (" ", " \u{a0} "),
        ("14 2", "\n14:0 2:0"),
    ] {
        assert_eq!(parse(&EXAMPLE_4.replace(from, to)), parse(EXAMPLE_4), "{to:?}");
    }
    assert_eq!(parse(EXAMPLE_4.trim_end()), parse(EXAMPLE_4));
}

#[test]
fn flexfringes_attributes_are_no_part_of_a_symbol() {
    let plain = parse("2 2\n1 2 a b\n0 1 a\n");
    for text in [
        "2 4:d/time\n1 2 a:1 b:2\n0 1 a:3\n",
        "2:ds/size 2:d/x,f/y\n1 2:7/note a:1,0.5 b:2,1/out\n0 1:8 a/out\n",
        "2:1 2:1\n1:5 2 a:1 b:2\n0:6 1 a:3\n",
    ] {
        assert_eq!(parse(text), plain, "{text}");
    }
    assert_eq!(parse("1 2:0\n1 2 a:1 a/b").alphabet().to_string(), "{a/b, a:1}");
    assert!(refusal("2 1:d/time\n1 1 a:1\n0 1 a:2").contains("attributes are no part of a word"));
    assert!(refusal("1 1\n1 2 a/x a/y").contains("FlexFringe"));
}

#[test]
fn symbols_are_any_tokens_in_the_order_of_numbers_or_of_text() {
    assert_eq!(parse("1 5\n1 3 10 9 -1").alphabet().to_string(), "{-1, 9, 10}");
    let sample = parse("3 3\n1 3 é SYN(V,0) 10\n-1 0\n1 0");
    assert_eq!(sample.alphabet().to_string(), "{10, SYN(V,0), é}");
    assert_eq!(sample.alphabet().show(sample.row(0).word), "é SYN(V,0) 10");
}

#[test]
fn a_fault_names_its_place_and_cause() {
    for (text, place, cause) in [
        (" \n", "s.txt", "the sample is empty"),
        ("1 2 a b\n", "s.txt:1:1", "not a sample's header"),
        ("2,2\n", "s.txt:1:1", "not a sample's header"),
        ("9000000000 2\n1 0\n", "s.txt:1:1", "says 9000000000 rows, but the file has 1"),
        ("1 2\n1 0\n0 1 a\n", "s.txt:1:1", "says 1 rows, but the file has 2"),
        ("1 2\n2 0\n", "s.txt:2:1", "a label is 1"),
        ("1 2\n1\n", "s.txt:2:1", "no length"),
        ("1 2\n1 a b\n", "s.txt:2:3", "expected the word's length"),
        ("1 2\n1 2 ab\n", "s.txt:2:3", "given as 2, but the word's length is 1"),
        ("1 2\n1 1 a b\n", "s.txt:2:3", "given as 1, but the word's length is 2"),
        ("1 2\n1 9000000000 a\n", "s.txt:2:3", "limited to"),
        ("1 2\n1 3 a b A\n", "s.txt:2:9", "letter case matters"),
        ("4 2\n1 1 a\n\n-1 1 a\n1 1 a\n0  1 a\n", "s.txt:6:1", "line 6 rejects the word that line 2 accepts"),
        ("2 2\r0 0\r1 0\r", "s.txt:3:1", "line 3 accepts the word that line 2 rejects"),
    ] {
        let message = refusal(text);
        assert!(message.contains(place) && message.contains(cause), "{text:?} gave\n{message}");
    }
}

#[test]
fn too_many_different_symbols_are_refused() {
    let symbols: String = (0..70_000).map(|number| format!(" {number}")).collect();
    assert!(refusal(&format!("1 4000000000\n1 70000{symbols}")).contains("limited to 65535 symbols"));
}

#[test]
fn what_is_written_reads_back() {
    let alphabet = Alphabet::new(["-1", "a,b", "\"", "λ", "1:0"]).unwrap();
    let (mut sample, rng) = (Sample::new(alphabet.clone()), &mut seeded_rng(1));
    for length in 0..40 {
        sample.push(&random_word(&alphabet, length, rng), *[None, Some(true), Some(false)].choose(rng).unwrap());
    }
    let (writer, mut text) = (Writer::new(&alphabet).unwrap(), Vec::new());
    writer.header(&mut text, 40).unwrap();
    sample.rows().for_each(|row| writer.row(&mut text, row).unwrap());
    assert_eq!(parse(str::from_utf8(&text).unwrap()), sample);
    assert!(Writer::new(&Alphabet::new(["go left"]).unwrap()).is_err());
}

#[test]
fn no_mutation_panics() {
    const PIECES: [&str; 14] =
        ["", " ", "\n", "\r", "0", "1", "-1", "a", "b", "é", ":", "\0", "18446744073709551615", "\u{2028}"];
    let (rng, mut read) = (&mut seeded_rng(7), 0);
    for _ in 0..5_000 {
        let mut text = EXAMPLE_4.to_owned();
        for _ in 0..rng.random_range(1..4) {
            let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
            let end = text.floor_char_boundary(start + rng.random_range(0..3));
            text.replace_range(start..end, PIECES.choose(rng).unwrap());
        }
        match Sample::parse(&Source::new("s.txt", text)) {
            Ok(sample) => {
                assert_eq!(sample.accuracy(&Scheme::rpni(Order::Canonical).infer(&sample).unwrap()), Some(1.0));
                read += 1;
            }
            Err(error) => assert!(error.to_string().contains("s.txt")),
        }
    }
    assert!(read > 100, "{read}");
}

#[test]
fn random_words_are_different_and_uniform() {
    let draw = |symbols, count, max_length, seed| {
        RandomWords::new(&Alphabet::of_size(symbols).unwrap(), count, max_length, seeded_rng(seed))
    };
    for (symbols, max_length, pool) in [(0, 3, 1), (1, 9, 10), (2, 5, 63), (3, 3, 40)] {
        assert_eq!(draw(symbols, pool, max_length, 1).unwrap().collect::<BTreeSet<_>>().len(), pool);
        let too_many = draw(symbols, pool + 1, max_length, 1).unwrap_err();
        assert_eq!(too_many, DrawError::TooFewWords { pool: pool as u64, max_length });
    }
    let mut of_length = [0; 3];
    (0..7_000).flat_map(|seed| draw(2, 1, 2, seed).unwrap()).for_each(|word| of_length[word.len()] += 1);
    assert!(of_length.iter().zip([1_000, 2_000, 4_000]).all(|(&seen, due)| u32::abs_diff(seen, due) < 150));
}
