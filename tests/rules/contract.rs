//! The rules are what the view lacks, and no more.

use std::collections::{HashMap, HashSet};

use automaze::automaton::{Dfa, StateId, Symbol};
use automaze::files::Source;
use automaze::learn::LearnerKind;
use automaze::run::{Options, Outcome, Rule};
use automaze::world::generate::{RuleKind, random_world, rule_world, thing_world};
use automaze::world::{State, Tile, World, built_in};
use serde_json::{Value, json};

use crate::{learn, parse};

/// A world's state, and those of the report's rules.
type Moment = (State, Vec<u64>);

/// One step, as a script would take it that has only the report's JSON.
fn step(world: &World, rules: &Value, (state, rule_states): &Moment, action: Symbol) -> Moment {
    let (next, motion) = world.trace(state, action);
    let cells = motion.path.iter().map(|cell| ("cells", json!([cell.x, cell.y])));
    let (name, from) = (json!(world.alphabet().name(action)), json!([motion.from.x, motion.from.y]));
    let happenings: Vec<_> = cells.chain([("acts", name.clone()), ("actions", name)]).collect();
    let advance = |(rule, &state): (&Value, &u64)| {
        happenings.iter().fold(state, |state, (kind, what)| {
            let is_listed = |item: &Value| {
                item == what || (item["action"] == *what && item["cells"].as_array().unwrap().contains(&from))
            };
            let is_it = |event: &Value| event[kind].as_array().is_some_and(|list| list.iter().any(is_listed));
            let event = rule["events"].as_array().unwrap().iter().position(is_it);
            event.map_or(state, |event| rule["transitions"][state as usize][event].as_u64().unwrap())
        })
    };
    (next, rules.as_array().unwrap().iter().zip(rule_states).map(advance).collect())
}

fn seen(world: &World, (state, rule_states): &Moment) -> Option<String> {
    (!state.is_over()).then(|| format!("{:?} {} {rule_states:?}", world.observe(state).view(), world.accepts(state)))
}

pub fn assert_rules_are_enough(world: &World, outcome: &Outcome) {
    let (rules, truth) = (&json!(outcome.report)["rules"], world.true_automaton(1_000_000).unwrap());
    let start = (world.start(), vec![0; outcome.rules().len()]);
    let (mut futures, mut visited) = (HashMap::new(), HashSet::new());
    let mut pending = vec![(start.clone(), StateId::START)];
    while let Some((moment, future)) = pending.pop() {
        if let Some(seen) = seen(world, &moment).filter(|_| visited.insert(moment.clone())) {
            let first = futures.entry(seen).or_insert_with(|| (future, moment.clone()));
            assert_eq!(first.0, future, "{rules}\n{}", world.source().text);
            pending.extend(
                world
                    .alphabet()
                    .symbols()
                    .map(|action| (step(world, rules, &moment, action), truth.next(future, action))),
            );
        }
    }

    // Map times rules: an automaton that knows only the view and the rules' states.
    let next = |at: &Option<String>, action| seen(world, &step(world, rules, &futures[at.as_ref()?].1, action));
    let accepts = |at: &Option<String>| at.as_ref().is_some_and(|at| world.accepts(&futures[at].1.0));
    let (product, _) = Dfa::explore(world.alphabet(), seen(world, &start), 1_000_000, next, accepts).unwrap();
    assert_eq!(product.minimise(), outcome.hypothesis, "{}", world.name());
}

fn assert_as_small_as_the_authors(world: &World, outcome: &Outcome) {
    let authors = Rule::of_scene(world);
    let learned: usize = outcome.rules().iter().map(|rule| rule.states.len()).sum();
    let written: usize = authors.iter().map(|(name, _)| world.rule_automaton(name).unwrap().len()).sum();
    assert!(learned <= written, "{:#?}\n{}", outcome.rules(), world.source().text);
    assert!(outcome.rules().iter().flat_map(|rule| &rule.events).all(|event| event.acts.is_empty()));
    for &cell in outcome.rules().iter().flat_map(|rule| &rule.events).flat_map(|event| &event.places.cells) {
        assert_eq!(*world.tile(cell), Tile::Mark, "{cell} is innocent in {}", world.source().text);
    }
}

fn small_built_ins() -> impl Iterator<Item = World> {
    built_in::all().iter().map(|scene| scene.world()).filter(|world| world.expect().states < Some(500))
}

#[test]
fn the_built_in_scenes_have_their_authors_rules_or_none() {
    for world in small_built_ins() {
        let outcome = learn(&world, &Options::default());
        assert_rules_are_enough(&world, &outcome);
        // Only where the author wrote as plain rules all that is hidden is there a size to match.
        let is_plain = Rule::of_scene(&world).iter().all(|(_, rule)| !rule.reads_action_first);
        if is_plain && !world.hides_more_than_rules() {
            assert_as_small_as_the_authors(&world, &outcome);
        }
    }
}

#[test]
fn rules_are_enough_where_things_hide_a_count_or_carry_the_agent() {
    let ridden = r#"Scene(name: "Ridden", map: ["@.e..", "...=G"], counters: { "rung": (max: 1, hidden: true) }, legend: {
        'e': Thing(name: "belt", on_enter: Set("rung", 1), on_stand: Move(Agent, Left)), '=': Gate(Is("rung", 1)) })"#;
    let worlds = (0..30).map(thing_world).chain([Source::new("ridden", ridden)]).map(|source| parse(&source));
    for world in worlds.filter(|world| world.hides_anything() && world.true_automaton(300).is_ok()) {
        assert_rules_are_enough(&world, &learn(&world, &Options::default()));
    }
}

#[test]
fn each_kind_of_rule_comes_out_as_small_as_its_authors() {
    for (kind, seed) in RuleKind::TUNING.into_iter().flat_map(|kind| [(kind, 1), (kind, 2)]) {
        let world = parse(&rule_world(kind, seed));
        let outcome = learn(&world, &Options::default());
        assert!(!outcome.rules().is_empty(), "{}", world.name());
        assert_rules_are_enough(&world, &outcome);
        assert_as_small_as_the_authors(&world, &outcome);
    }
}

#[test]
fn the_rules_of_any_world_are_enough() {
    for seed in 0..60 {
        let world = parse(&random_world(seed));
        assert_rules_are_enough(&world, &learn(&world, &Options { seed, ..Options::default() }));
    }
}

#[test]
fn so_are_those_of_other_learners_and_of_blind_runs() {
    for world in ["chimes", "drawbridge", "key-and-door"].map(|name| built_in::world(name).unwrap()) {
        let outcome = learn(&world, &Options { learner: LearnerKind::Iid, ..Options::default() });
        assert_rules_are_enough(&world, &outcome);
        assert_as_small_as_the_authors(&world, &outcome);
        assert_rules_are_enough(&world, &learn(&world, &Options { blind: true, ..Options::default() }));
    }
}

#[test]
fn a_taboo_is_a_rule_even_if_the_agent_never_walks_on_from_it() {
    let text = r#"Scene(name: "Taboo", map: ["x@G"], legend: { 'x': Mark }, rules: { "r": Marks("") }, accept: All([OnGoal, Rule("r")]))"#;
    let world = parse(&Source::new("taboo", text));
    for seed in 0..20 {
        let outcome = learn(&world, &Options { seed, ..Options::default() });
        assert_rules_are_enough(&world, &outcome);
        assert_eq!(outcome.rules()[0].sentence, "never x");
    }
}

#[test]
fn a_generated_world_is_solvable_and_the_same_for_its_seed() {
    for kind in RuleKind::all() {
        let source = rule_world(kind, 4);
        let world = parse(&source);
        assert!(world.true_automaton(100_000).unwrap().shortest_accepted().is_some());
        assert!((6..=25).contains(&world.width()) && !Rule::of_scene(&world).is_empty());
        assert!(source == rule_world(kind, 4) && source.text != rule_world(kind, 5).text);
    }
}
