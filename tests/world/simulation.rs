//! The three ways of running a world agree, and views are exact.

use std::collections::HashMap;

use automaze::automaton::{StateId, random_word, seeded_rng};
use automaze::environment::Environment;
use automaze::files::Source;
use automaze::world::generate::{random_world, thing_world};
use automaze::world::{Mover, Simulation, World, built_in};

use crate::world;

pub fn check_walks(world: &World, has_truth: bool) {
    let truth = has_truth.then(|| world.true_automaton(100_000).unwrap());
    let mut simulations = [Simulation::new(world), Simulation::new(world)];
    let (mut seen_as, mut view_of, mut named) = (HashMap::new(), HashMap::new(), HashMap::new());
    let mut rng = seeded_rng(5);
    for _ in 0..15 {
        let (mut state, mut at) = (world.start(), StateId::START);
        let mut observations = simulations.each_mut().map(|simulation| simulation.reset().unwrap());
        for action in random_word(world.alphabet(), 150, &mut rng) {
            let [observation, again] = observations;
            assert_eq!(observation, again);
            assert_eq!((observation.accepted, observation.over), (world.accepts(&state), state.is_over()));
            assert!(truth.as_ref().is_none_or(|truth| truth.is_accepting(at) == observation.accepted));
            let sight = world.observe(&state);
            let visible = (sight.view(), world.describe(&sight), sight);
            assert_eq!(*named.entry(visible.1.clone()).or_insert(observation.view), observation.view);
            assert_eq!(*seen_as.entry(observation.view).or_insert(visible.clone()), visible);
            assert_eq!(*view_of.entry(visible).or_insert(observation.view), observation.view);

            let (next, motion) = world.trace(&state, action);
            assert_eq!(next, world.step(&state, action));
            let mut legs = motion.legs.iter().filter(|leg| leg.mover == Mover::Agent);
            assert_eq!(legs.try_fold(state.cell(), |at, leg| (at == leg.from).then_some(leg.to)), Some(next.cell()));
            if !motion.legs.iter().any(|leg| leg.direction.is_none()) {
                assert_eq!(motion.path.last().copied().unwrap_or(state.cell()), next.cell());
            }
            state = next;
            at = truth.as_ref().map_or(at, |truth| truth.next(at, action));
            observations = simulations.each_mut().map(|simulation| simulation.step(action).unwrap());
        }
    }
}

#[test]
fn states_simulations_and_true_automata_agree() {
    (100..160).for_each(|seed| check_walks(&World::parse(&random_world(seed)).unwrap(), true));
}

#[test]
fn they_agree_with_things_and_with_limited_sight() {
    let sources = (0..25).map(thing_world).chain((100..110).map(random_world));
    for source in sources.chain(["dungeon", "door-key"].into_iter().filter_map(built_in::source)) {
        for sight in ["All", "Around(2)", "Ahead(2)"] {
            let text = source.text.replacen("    map:", &format!("    sight: {sight},\n    map:"), 1);
            check_walks(&World::parse(&Source::new("test.ron", text)).unwrap(), sight == "All");
        }
    }
}

#[test]
fn views_stay_exact_with_hundreds_of_crates() {
    let mut rows = vec![".$..".repeat(10); 30];
    rows[15].replace_range(20..21, "@");
    check_walks(&world(&rows.join("/"), "accept: CratesPlaced"), false);
}

#[test]
fn many_rules_are_tracked_exactly() {
    let rules: String = (1..=40).map(|length| format!("\"{length}\": Actions(\".{{{length}}}\"),")).collect();
    let wanted: String = (1..=40).step_by(3).map(|length| format!("Rule(\"{length}\"),")).collect();
    let world = world("@.", &format!("rules: {{ {rules} }}, accept: Any([{wanted}])"));
    assert_eq!(world.true_automaton(1_000).unwrap().len(), 42);
    check_walks(&world, true);
}

#[test]
fn the_state_limit_counts_before_minimising_and_ignores_unused_rules() {
    let world = world("@....", r#"rules: { "idle": Actions(".*U.{8}") }, accept: Alive"#);
    assert_eq!(world.true_automaton(5).unwrap().len(), 1);
    assert_eq!(world.true_automaton(4).unwrap_err().limit, 4);
}
