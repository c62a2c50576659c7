//! What a watcher is told.

use automaze::automaton::seeded_rng;
use automaze::learn::Stop;
use automaze::learn::merge::{Colour, Folding, MergeError, MergeEvent, Order, Scheme, Step};
use automaze::sample::Sample;
use rand::RngExt;

use crate::{EXAMPLE_4, any_examples, any_target, parse};

#[test]
fn each_event_of_example_4_has_its_sentence() {
    let (sample, mut folding, mut told) = (parse(EXAMPLE_4), Folding::default(), Vec::new());
    let watch = |event| {
        folding.apply(&event);
        told.push(folding.sentence(sample.alphabet()));
        Ok(())
    };
    Scheme::blue_fringe(Order::Alphabetical).watch(&sample, watch).unwrap();
    assert!(told[0].starts_with("A prefix tree of 14 states holds 14 labelled words"));
    assert_eq!(told[3], "Merging “aab” into any red state would contradict the sample, so it turns red.");
    assert_eq!(told[4], "Of all possible merges, “aaa” into “a” has the best score: 2.");
    assert_eq!(told[5], "Merging “aaa” into “a”, with score 2, folds away 2 states and leaves 12.");
    assert_eq!(told[14..], ["No blue state is left: the tree has folded into an automaton of 4 states."]);
    let scores: Vec<_> = folding.history().iter().map(|step| step.score).collect();
    assert_eq!(scores, [[None; 3].as_slice(), &[Some(2); 5]].concat());
}

fn check(MergeEvent { step, counts, excerpt }: &MergeEvent) {
    let states = &excerpt.states;
    let colour = |place: Option<u8>| place.map(|place| states[usize::from(place)].colour);
    assert!(states.len() <= 64 && states.len() <= counts.states as usize);
    assert!((1..states.len()).all(|place| usize::from(states[place].parent) < place));
    assert!(excerpt.links.iter().all(|link| [link.from, link.to].map(Some).map(colour) == [Some(Colour::Red); 2]));
    if counts.states <= 20 {
        let count = |colour| states.iter().filter(|state| state.colour == colour).count() as u32;
        assert_eq!(
            [count(Colour::Red), count(Colour::Blue), states.len() as u32],
            [counts.red, counts.blue, counts.states]
        );
    }
    match step {
        Step::Started { .. } => assert_eq!(counts.red, 1),
        Step::Promoted { .. } => assert_eq!(colour(excerpt.red), Some(Colour::Red)),
        Step::Chosen { .. } => {
            assert_eq!([excerpt.red, excerpt.blue].map(colour), [Colour::Red, Colour::Blue].map(Some))
        }
        Step::Merged { .. } => assert!(excerpt.links.contains(&excerpt.new_link.unwrap())),
        Step::Abandoned => panic!("a given sample is always folded to the end"),
        Step::Finished { .. } => assert_eq!((counts.blue, counts.states), (0, counts.red)),
    }
}

#[test]
fn excerpts_are_small_and_show_the_step_and_watching_changes_nothing() {
    for seed in 0..40 {
        let rng = &mut seeded_rng(seed);
        let target = any_target(60, rng);
        let examples = any_examples(&target, rng.random_range(0..700), 14, rng);
        let sample = Sample::from_examples(target.alphabet().clone(), examples);
        let scheme =
            if seed % 2 == 0 { Scheme::rpni(Order::Alphabetical) } else { Scheme::blue_fringe(Order::Canonical) };
        let mut folding = Folding::default();
        let watched = scheme.watch(&sample, |event| {
            check(&event);
            folding.apply(&event);
            Ok(())
        });
        assert_eq!(watched, scheme.infer(&sample));
        assert!(folding.history().len() <= 512);
    }
}

#[test]
fn a_watcher_can_stop_the_run() {
    let stopped = Scheme::rpni(Order::Canonical).watch(&parse(EXAMPLE_4), |_| Err(Stop));
    assert_eq!(stopped, Err(MergeError::Stopped(Stop)));
}
