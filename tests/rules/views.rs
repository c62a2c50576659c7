//! An environment that is no scene has its events named by their views.

use std::collections::HashMap;

use automaze::automaton::{StateId, random_word, seeded_rng};
use automaze::environment::Environment;
use automaze::run::{Hooks, Options, Subject, drive};
use automaze::world::generate::{RuleKind, rule_world};
use automaze::world::{Simulation, built_in};

use crate::parse;

#[test]
fn rules_over_views_are_what_the_view_lacks() {
    let scenes = ["chimes", "office", "drawbridge"].map(|name| built_in::world(name).unwrap());
    for world in scenes.into_iter().chain([parse(&rule_world(RuleKind::HeadingOrder, 1))]) {
        let (truth, mut environment) = (world.true_automaton(100_000).unwrap(), Simulation::new(&world));
        let subject =
            Subject { name: "", alphabet: world.alphabet(), environment: &mut environment, truth: Some(&truth) };
        let outcome = drive(subject, &Options::default(), Hooks::default()).unwrap();
        let [rule] = outcome.rules() else { panic!("{:?}", outcome.rules()) };
        assert!(rule.states.len() <= 4 && rule.events.iter().all(|event| event.places.cells.is_empty()), "{rule:?}");

        let (mut futures, mut rng) = (HashMap::new(), seeded_rng(1));
        for _ in 0..300 {
            let (mut seen, mut state, mut future) = (environment.reset().unwrap(), 0, StateId::START);
            for action in random_word(world.alphabet(), 300, &mut rng) {
                let before = std::mem::replace(&mut seen, environment.step(action).unwrap());
                (state, future) = (rule.after_views(state, action, before.view, seen.view), truth.next(future, action));
                assert_eq!(*futures.entry((seen, state)).or_insert(future), future, "{}", world.name());
            }
        }
    }
}
