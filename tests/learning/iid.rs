//! What the paper promises of IID and ID, on random targets.

use automaze::automaton::{Example, random_word, seeded_rng};
use automaze::learn::{Id, Iid, Learner, Oracle};
use rand::RngExt;

use super::small_random;

#[test]
fn the_hypothesis_agrees_with_every_example_after_every_example() {
    for seed in 0..300 {
        let (target, mut rng) = (small_random(seed, 10), seeded_rng(seed));
        let (mut iid, mut oracle, mut seen) = (Iid::new(target.alphabet().clone()), Oracle::new(&target), Vec::new());
        for _ in 0..25 {
            let word = random_word(target.alphabet(), rng.random_range(0..7), &mut rng);
            seen.push(Example { accepted: target.accepts(&word), word });
            iid.learn(&seen[seen.len() - 1..], &mut oracle).unwrap();
            assert!(
                seen.iter().all(|example| iid.hypothesis().accepts(&example.word) == example.accepted),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_live_complete_set_gives_the_canonical_automaton() {
    for seed in 0..300 {
        let target = small_random(seed, 20);
        let access = target.access_tree();
        let live = target.states().filter(|&state| Some(state) != target.dead_state());
        let examples: Vec<_> =
            live.map(|state| Example { word: access.word(state), accepted: target.is_accepting(state) }).collect();
        let mut id = Id::new(target.alphabet().clone());
        id.learn(&examples, &mut Oracle::new(&target)).unwrap();
        assert_eq!(id.hypothesis().to_dfa(), target, "seed {seed}");
    }
}
