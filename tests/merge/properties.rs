//! Theorem 3, and agreement with the plain algorithm.

use std::hash::BuildHasher;
use std::sync::Arc;

use automaze::automaton::{Alphabet, Dfa, Example, Symbol, random_dfa, random_word, seeded_rng};
use automaze::learn::merge::{
    Candidate, Characteristic, MergeChoice, MergeError, Order, Priority, Scheme, Step, WordOrder,
};
use automaze::sample::{RandomWords, Sample};
use rand::RngExt;
use rand::seq::SliceRandom;
use rustc_hash::FxBuildHasher;

use crate::plain::{self, Variant};
use crate::{any_examples, any_target};

const ORDERS: [Order; 2] = [Order::Canonical, Order::Alphabetical];
const VARIANTS: [Variant; 3] = [Variant::Rpni, Variant::BlueFringe, Variant::Scored];

fn scheme(variant: Variant, order: Order) -> Scheme {
    match variant {
        Variant::Rpni => Scheme::rpni(order),
        Variant::BlueFringe => Scheme::blue_fringe(order),
        Variant::Scored => Scheme::scored(order),
    }
}

fn decisions(scheme: &Scheme, sample: &Sample) -> (Dfa, Vec<Step>) {
    let mut steps = Vec::new();
    let learned = scheme.follow(sample, |moment| {
        steps.extend(matches!(moment.step, Step::Promoted { .. } | Step::Chosen { .. }).then(|| moment.step.clone()));
        Ok(())
    });
    (learned.unwrap(), steps)
}

#[test]
fn theorem_3_for_any_order_and_any_choice_of_merges() {
    for seed in 0..300u64 {
        let rng = &mut seeded_rng(seed);
        let target = any_target(14, rng);
        let noise = move |word: &[Symbol]| FxBuildHasher.hash_one((seed, word));
        let arbitrary = move |left: &[Symbol], right: &[Symbol]| noise(left).cmp(&noise(right));
        let orders: [Arc<dyn WordOrder>; 3] = [Arc::new(ORDERS[0]), Arc::new(ORDERS[1]), Arc::new(arbitrary)];
        let whim = move |pair: &Candidate<'_>| (noise(pair.red) ^ noise(pair.blue).rotate_left(9)) as u32;
        let whimsical =
            |priority| Scheme { priority, choice: MergeChoice::Best(Arc::new(whim)), ..Scheme::rpni(ORDERS[0]) };
        let schemes = [
            Scheme::rpni(ORDERS[0]),
            Scheme::blue_fringe(ORDERS[0]),
            Scheme { priority: Priority::Promote, ..Scheme::rpni(ORDERS[0]) },
            whimsical(Priority::Promote),
            whimsical(Priority::MergeIf(Arc::new(|_| true))),
            whimsical(Priority::MergeIf(Arc::new(move |pair| whim(pair) % 2 == 0))),
        ];
        for order in orders {
            let table = Characteristic::of(&target, &*order).unwrap();
            let mut examples: Vec<Example> = table.examples().collect();
            assert_eq!(table.words(), examples.len() as u64);
            assert_eq!(table.symbols(), examples.iter().map(|example| example.word.len() as u64).sum::<u64>());
            for extra in [0, rng.random_range(1..60)] {
                examples.extend(any_examples(&target, extra, 12, rng));
                let sample = Sample::from_examples(target.alphabet().clone(), examples.iter().cloned());
                for scheme in &schemes {
                    let scheme = Scheme { order: order.clone(), ..scheme.clone() };
                    assert_eq!(scheme.infer(&sample).as_ref(), Ok(&target), "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn every_step_is_that_of_the_plain_algorithm() {
    for seed in 0..150 {
        let rng = &mut seeded_rng(seed);
        let target = any_target(12, rng);
        let mut examples = any_examples(&target, rng.random_range(0..70), 9, rng);
        if seed % 3 == 0 {
            examples.extend(Characteristic::of(&target, &ORDERS[1]).unwrap().examples().step_by(2));
        }
        let sample = Sample::from_examples(target.alphabet().clone(), examples);
        for variant in VARIANTS {
            let order = ORDERS[rng.random_range(0..2)];
            let ours = decisions(&scheme(variant, order), &sample);
            assert_eq!(ours, plain::infer(&sample, variant, order), "seed {seed}, {variant:?}");
            assert!(sample.is_empty() || sample.accuracy(&ours.0) == Some(1.0));
        }
    }
}

fn abbadingo(states: usize, words: usize, max_length: usize, seed: u64) -> Sample {
    let (alphabet, mut rng) = (Alphabet::of_size(2).unwrap(), seeded_rng(seed));
    let target = random_dfa(&alphabet, states, &mut rng);
    let words = RandomWords::new(&alphabet, words, max_length, rng).unwrap();
    Sample::from_examples(alphabet, words.map(|word| Example { accepted: target.accepts(&word), word }))
}

#[test]
fn blue_fringe_is_the_plain_one_on_abbadingo_problems() {
    for (seed, words) in [(1, 900), (2, 700), (3, 300)] {
        let sample = abbadingo(24, words, 12, seed);
        let plain = plain::infer(&sample, Variant::BlueFringe, ORDERS[0]);
        assert_eq!(decisions(&Scheme::blue_fringe(ORDERS[0]), &sample), plain);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    // Large enough that trials are shared out.
    let sample = abbadingo(128, 14_000, 17, 1);
    for variant in [Variant::BlueFringe, Variant::Scored] {
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| decisions(&scheme(variant, ORDERS[0]), &sample))
        });
        assert!(one == two && one == five, "{variant:?}");
    }
}

#[test]
fn the_order_of_rows_changes_nothing() {
    for seed in 0..100 {
        let rng = &mut seeded_rng(seed);
        let target = any_target(20, rng);
        let mut examples = any_examples(&target, 80, 10, rng);
        let sample = Sample::from_examples(target.alphabet().clone(), examples.clone());
        examples.extend_from_within(..40);
        examples.shuffle(rng);
        let shuffled = Sample::from_examples(target.alphabet().clone(), examples);
        for scheme in VARIANTS.map(|variant| scheme(variant, ORDERS[seed as usize % 2])) {
            assert_eq!(decisions(&scheme, &sample), decisions(&scheme, &shuffled));
        }
    }
}

#[test]
fn words_of_100_000_symbols_need_no_deep_stack() {
    let alphabet = Alphabet::of_size(2).unwrap();
    let long = random_word(&alphabet, 100_000, &mut seeded_rng(1));
    let mut sample = Sample::new(alphabet);
    sample.push(&long, Some(true));
    sample.push(&long[..99_999], Some(false));
    sample.push(&[Symbol(0); 100_000], Some(false));
    sample.push(&[Symbol(0); 99_997], Some(true));
    let learn = move || {
        for variant in VARIANTS {
            let learned = scheme(variant, ORDERS[0]).watch(&sample, |_| Ok(())).unwrap();
            assert_eq!(sample.accuracy(&learned), Some(1.0));
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(learn).unwrap().join().unwrap();
}

#[test]
fn the_largest_alphabet_and_the_empty_one_work() {
    let mut wide = Sample::new(Alphabet::of_size(Alphabet::MAX_SYMBOLS).unwrap());
    wide.push(&[Symbol(65_534), Symbol(0)], Some(true));
    wide.push(&[Symbol(65_534)], Some(false));
    wide.push(&[Symbol(40_000), Symbol(0)], Some(false));
    let mut empty = Sample::new(Alphabet::of_size(0).unwrap());
    empty.push(&[], Some(true));
    for sample in [wide, empty] {
        assert_eq!(sample.accuracy(&Scheme::blue_fringe(ORDERS[0]).infer(&sample).unwrap()), Some(1.0));
    }
}

#[test]
fn a_contradiction_names_its_word() {
    let mut sample = Sample::new(Alphabet::of_size(2).unwrap());
    [true, false].into_iter().for_each(|label| sample.push(&[Symbol(1), Symbol(0)], Some(label)));
    assert_eq!(Scheme::rpni(ORDERS[0]).infer(&sample), Err(MergeError::Contradiction("ba".into())));
}
