//! What a learner may spend. Each bound is about twice the median now measured, so that only a real loss fails.

use automaze::automaton::{Alphabet, Dfa, Machine, MachineKind, StateId, seeded_rng};
use automaze::files::Source;
use automaze::learn::rule::{RuleEvent, Suspect};
use automaze::learn::{LearnEvent, LearnerKind};
use automaze::run::target::Target;
use automaze::run::{Event, Hooks, Options, Verdict};
use automaze::world::{Tile, World};
use rand::RngExt;
use rayon::prelude::*;

use super::{load, run};

fn median_actions(target: &Target, options: &Options) -> u64 {
    let actions = |seed| {
        let report = run(target, &Options { seed, ..options.clone() }).report;
        assert_eq!(report.verdict, Verdict::Exact, "{report:?}");
        report.actions.total()
    };
    let mut actions: Vec<u64> = (1..=5).into_par_iter().map(actions).collect();
    actions.sort_unstable();
    actions[2]
}

/// An open room with a mark in each of three corners, and the goal in the fourth.
fn room(side: usize, rule: &str) -> Target {
    let row = |left: char, right: char| format!("\"{left}{}{right}\"", ".".repeat(side - 2));
    let mut rows = vec![row('.', '.'); side];
    (rows[0], rows[side / 2], rows[side - 1]) = (row('a', 'b'), row('@', '.'), row('c', 'G'));
    let text = format!(
        "Scene(name: \"room\", map: [{}], legend: {{'a': Mark, 'b': Mark, 'c': Mark}}, rules: {{\"r\": {rule}}}, \
         accept: All([OnGoal, Rule(\"r\")]))",
        rows.join(",")
    );
    Target::from_world("room", World::parse(&Source::new("room", text)).unwrap())
}

fn rule_events(target: &Target) -> Vec<RuleEvent> {
    let mut told = Vec::new();
    let mut keep = |event| {
        if let Event::Learner(LearnEvent::Rule(event)) = event {
            told.push(event);
        }
    };
    let outcome = target.run(&Options::default(), Hooks { events: Some(&mut keep), ..Hooks::default() }).unwrap();
    assert_eq!(outcome.report.verdict, Verdict::Exact);
    told
}

#[test]
fn scenes_and_rare_words_stay_within_their_budgets() {
    let budgets = [
        ("chimes", false, 3_500),
        ("rover", false, 3_500),
        ("office", false, 14_000),
        ("key-and-door", true, 5_000),
        ("random:100,4,1", true, 15_000),
        ("random:50,26,3", true, 28_000),
        ("regex:abcdef", true, 30_000),
        ("regex:true|false", true, 100_000),
        ("regex:a{600}", true, 3_000),
        ("regex:ba{15}", true, 15_000),
        ("regex:(ab){8}", true, 15_000),
        ("regex:((ab){5})*", true, 3_500),
    ];
    for (spec, blind, budget) in budgets {
        let actions = median_actions(&load(spec), &Options { blind, ..Options::default() });
        assert!(actions <= budget, "{spec}: {actions}");
    }
}

/// With two symbols, half of the errors hide behind the fingerprint's first.
#[test]
fn no_seed_is_far_dearer_than_the_others_on_a_binary_automaton() {
    let target = load("random:600,2,8");
    let actions = |seed| run(&target, &Options { seed, ..Options::default() }).report.actions.total();
    let most = (1..=8).into_par_iter().map(actions).max();
    assert!(most < Some(90_000), "{most:?}");
}

/// An error shows only after several steps in a row that neither reset nor idle.
#[test]
fn a_reset_and_an_idle_action_do_not_hide_errors_for_long() {
    let actions = |seed| {
        let mut rng = seeded_rng(seed);
        let row = |state| [state, 0, rng.random_range(0..40), rng.random_range(0..40)].map(StateId);
        let table = (0..40).flat_map(row).collect();
        let dfa = Dfa::new(Alphabet::of_size(4).unwrap(), table, (0..40).map(|_| rng.random()).collect());
        run(&Target::from_dfa("idle", &dfa.minimise()), &Options { seed, ..Options::default() }).report.actions.total()
    };
    let all: u64 = (1..=20).into_par_iter().map(actions).sum();
    assert!(all < 160_000, "{all}");
}

#[test]
fn a_blind_maze_is_learned_from_one_lucky_walk() {
    let map = r###"["@#G....", ".#####.", "...#...", ".#.#.##", "......."]"###;
    let world = World::parse(&Source::new("maze", format!("Scene(name: \"maze\", map: {map})"))).unwrap();
    let actions = median_actions(&Target::from_world("maze", world), &Options { blind: true, ..Options::default() });
    assert!(actions < 40_000, "{actions}");
}

#[test]
fn a_world_is_factored_as_a_mealy_machine_too() {
    let options = Options { machine: Some(MachineKind::Mealy), ..Options::default() };
    assert!(median_actions(&load("ice-cave"), &options) < 1_000);
}

#[test]
fn a_map_that_is_learned_whole_is_not_taken_for_a_random_machine() {
    let whole = Options { without: vec!["factoring".to_owned()], ..Options::default() };
    let actions = median_actions(&load("chimes"), &whole);
    assert!(actions < 7_000, "{actions}");
}

#[test]
fn a_long_clock_costs_about_one_action_for_each_transition_of_the_product() {
    for period in [13, 24] {
        let target = room(14, &format!("Actions(\"(.{{{period}}})*\")"));
        let (actions, transitions) = (median_actions(&target, &Options::default()), 4 * target.truth().unwrap().len());
        assert!(actions < 2 * transitions as u64, "{actions} for {transitions}");
    }
}

#[test]
fn factoring_saves_most_of_the_cost_of_a_world_with_a_rule() {
    let target = room(10, "Marks(\".*a.*b.*c.*\")");
    let whole = Options { without: vec!["factoring".to_owned()], ..Options::default() };
    assert!(5 * median_actions(&target, &Options::default()) < median_actions(&target, &whole));
}

fn vault(row: &str, parts: &str) -> Target {
    let map = format!(r#"["@.....=.", "......#.", "{row}#.", "......#.", "......#G"]"#);
    let text = format!("Scene(name: \"vault\", map: {map}, {parts})");
    Target::from_world("vault", World::parse(&Source::new("vault", text)).unwrap())
}

const ERRANDS: &str = r#"rules: {"r": Marks(".*a.*b.*")}, legend: {'a': Mark, 'b': Mark, '=': Gate(Rule("r")),"#;

#[test]
fn a_gate_is_not_tried_again_for_each_place_of_a_crate() {
    let actions = median_actions(&vault("a.$..b", &format!("{ERRANDS} }}")), &Options::default());
    assert!(actions < 12_000, "{actions}");
}

#[test]
fn a_mark_is_not_found_again_for_each_place_of_a_thing_that_is_carried() {
    let apple = r#"'t': Thing(name: "apple", portable: true) },
        actions: {'U': Up, 'R': Right, 'D': Down, 'L': Left, 'p': PickUp, 'd': Drop}"#;
    let actions = median_actions(&vault("a.t..b", &format!("{ERRANDS} {apple}")), &Options::default());
    assert!(actions < 30_000, "{actions}");
}

/// Every step changes the view, as in a random machine, but an error shows only at the spikes.
#[test]
fn hidden_hearts_beside_a_chaser_are_tested_as_a_map() {
    let text = r###"Scene(name: "chase", map: ["z#.#.r..", ".G....x@", "...#.#.#", "......h.", "#x#.##.."],
        legend: {
            'r': Thing(name: "robot", facing: Down, on_enter: End,
                on_tick: [If(Blocked(Forward), Turn(It, Back)), Move(It, Forward)]),
            'x': Thing(name: "spikes", on_enter: Sub("hearts", 1)),
            'h': Thing(name: "heart", on_enter: Add("hearts", 1)),
            'z': Thing(name: "ghost", on_enter: End, on_tick: If(Is("pace", 0), Move(It, Towards(Agent)))),
        },
        counters: {"hearts": (max: 2, start: 2, hidden: true), "pace": (max: 1, per_tick: 1, wraps: true)},
        ends_when: Is("hearts", 0), ends_on_accept: true)"###;
    let target = Target::from_world("chase", World::parse(&Source::new("chase", text)).unwrap());
    let report = run(&target, &Options { max_actions: 700_000, ..Options::default() }).report;
    assert_eq!(report.verdict, Verdict::Exact);
}

#[test]
fn an_unaided_run_does_not_take_its_last_review_for_a_late_error() {
    let target = vault("a.$..b", &format!("{ERRANDS} }}"));
    let most = |seed| run(&target, &Options { seed, unaided: true, ..Options::default() }).report.actions.total();
    let most = (1..=4).into_par_iter().map(most).max();
    assert!(most < Some(600_000), "{most:?}");
}

#[test]
fn the_cells_that_the_learner_itself_keeps_are_the_marks_that_matter() {
    let target = room(9, "Marks(\".*a.*c.*\")");
    let (world, mut kept) = (target.world().unwrap(), Vec::new());
    for event in rule_events(&target) {
        match event {
            RuleEvent::Confirmed { suspect: Suspect::Place { word, .. }, .. } => kept.push(world.walk(&word).cell()),
            RuleEvent::Withdrawn(Suspect::Place { word, .. }) => kept.retain(|&cell| cell != world.walk(&word).cell()),
            event => assert_ne!(event, RuleEvent::Abandoned),
        }
    }
    assert!(kept.len() == 2 && kept.iter().all(|&cell| *world.tile(cell) == Tile::Mark && cell.x == 0), "{kept:?}");
}

#[test]
fn views_that_are_no_places_are_soon_learned_whole() {
    let (alphabet, mut rng) = (Alphabet::of_size(3).unwrap(), seeded_rng(5));
    let table: Vec<(u8, [u32; 3])> =
        (0..60).map(|_| (rng.random_range(0..5), [0; 3].map(|_| rng.random_range(0..60)))).collect();
    let next = |&state: &u32, symbol: automaze::Symbol| table[state as usize].1[symbol.index()];
    let machine = Machine::moore(&alphabet, 0, 100, next, |&state| table[state as usize].0).unwrap();
    let target = Target::from_machine("random", &machine);
    assert_eq!(rule_events(&target).last(), Some(&RuleEvent::Abandoned));
    let whole = Options { without: vec!["factoring".to_owned()], ..Options::default() };
    assert!(5 * median_actions(&target, &Options::default()) < 6 * median_actions(&target, &whole));
}

#[test]
fn iid_finds_the_long_way_round_that_a_rule_about_actions_allows() {
    let actions = median_actions(&load("rover"), &Options { learner: LearnerKind::Iid, ..Options::default() });
    assert!(actions < 45_000, "{actions}");
}

#[test]
fn a_lucky_guess_among_few_states_is_not_taken_for_a_habit() {
    let total = |options: &Options| -> u64 {
        (1..=8).map(|seed| median_actions(&load(&format!("random:4,50,{seed}")), options)).sum()
    };
    let without = total(&Options { without: vec!["habits".to_owned()], ..Options::default() });
    assert!(20 * total(&Options::default()) < 23 * without);
}
