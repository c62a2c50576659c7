//! Scenes with `slip` and `noise`.

use automaze::Options;
use automaze::automaton::MachineKind;
use automaze::files::Source;
use automaze::learn::{AgentEvent, Fault};
use automaze::run::target::Target;
use automaze::run::{Event, Hooks, Report, Stopped, Verdict};
use automaze::timeline::{Goal, Job, Player, Spelling, Standing, Stride};
use automaze::world::{Scene, World};

use crate::{load, noisy, scene_with, text_with};

fn reports(name: &str, fields: &str, seeds: u64) -> Vec<Report> {
    let target = scene_with(name, fields);
    let run = |seed| target.run(&Options { noisy: false, ..noisy(seed) }, Hooks::default()).unwrap().report;
    (1..=seeds).map(run).collect()
}

fn median_actions(reports: &[Report]) -> u64 {
    let mut actions: Vec<u64> = reports.iter().map(|report| report.actions.total()).collect();
    actions.sort_unstable();
    actions[actions.len() / 2]
}

#[test]
fn a_tenth_of_either_costs_less_than_five_times_the_actions() {
    for name in ["key-and-door", "ice-cave", "chimes", "three-keys", "office"] {
        let allowed = (5 * median_actions(&reports(name, "slip: 0", 7))).max(5_000);
        for fields in ["slip: 0.1", "noise: 0.1"] {
            let reports = reports(name, fields, 7);
            assert!(reports.iter().all(|report| report.verdict == Verdict::Exact), "{name} with {fields}");
            assert!(median_actions(&reports) <= allowed, "{name} with {fields}");
        }
    }
}

#[test]
fn the_rates_are_measured() {
    for (slip, noise) in [(0.1, 0.0), (0.0, 0.1), (0.2, 0.05), (0.03, 0.2)] {
        let report = &reports("three-keys", &format!("slip: {slip}, noise: {noise}"), 1)[0];
        let rates = report.rates.unwrap();
        assert_eq!(report.verdict, Verdict::Exact);
        assert!((rates.slip - slip).abs() < 0.03 && (rates.wrong_view - noise).abs() < 0.03, "{rates:?}");
        assert!(rates.wrong_verdict < 0.01, "{rates:?}");
    }
}

#[test]
fn the_seed_draws_the_faults() {
    let [once, again] = [0, 1].map(|_| reports("chimes", "slip: 0.1", 2));
    assert_eq!((once[0].actions, once[0].rates), (again[0].actions, again[0].rates));
    assert_ne!(once[0].actions, once[1].actions);
}

#[test]
fn a_rule_over_actions_is_learned_through_wrong_views() {
    assert!(reports("rover", "noise: 0.1", 3).iter().all(|report| report.verdict == Verdict::Exact));
}

#[test]
fn a_clock_and_a_timer_are_learned_through_slips() {
    for name in ["drawbridge", "timed-door"] {
        assert!(reports(name, "slip: 0.1", 5).iter().all(|report| report.verdict == Verdict::Exact), "{name}");
    }
}

/// Each slip on or beside the mark may change the count, so few long walks are true to their word.
#[test]
fn a_count_of_a_mark_is_learned_from_walks_that_slip() {
    let text = r#"Scene(name: "count", slip: 0.1, map: ["@.....p.", "..#.....", ".p...#..", "...~...G"],
        legend: { 'p': Mark }, rules: { "r": Marks("(ppp)*") }, accept: All([OnGoal, Rule("r")]))"#;
    let target = Target::from_world("count", World::parse(&Source::new("count", text)).unwrap());
    for seed in 1..=10 {
        let report = target.run(&Options { max_actions: 20_000, ..noisy(seed) }, Hooks::default()).unwrap().report;
        assert_eq!(report.verdict, Verdict::Exact, "seed {seed}");
    }
}

#[test]
fn an_unaided_agent_stops_with_the_automaton_and_its_rule() {
    for name in ["wet-floor", "faulty-camera"] {
        let options = Options { unaided: true, effort: 0.1, ..noisy(1) };
        let report = load(name).run(&options, Hooks::default()).unwrap().report;
        assert_eq!((report.verdict, report.stopped, report.rules.len()), (Verdict::Exact, Stopped::Satisfied, 1));
    }
}

#[test]
fn machines_are_learned_too() {
    for kind in [MachineKind::Moore, MachineKind::Mealy] {
        let options = Options { machine: Some(kind), ..noisy(1) };
        assert_eq!(load("wet-floor").run(&options, Hooks::default()).unwrap().report.verdict, Verdict::Exact);
    }
}

#[test]
fn the_log_has_what_really_happened() {
    let (target, mut walks) = (load("wet-floor"), Vec::new());
    let mut keep =
        |event| walks.extend(if let Event::Agent(AgentEvent::Walk(walk)) = event { Some(walk) } else { None });
    let report = target.run(&noisy(1), Hooks { events: Some(&mut keep), ..Hooks::default() }).unwrap().report;
    assert_eq!(report.actions, target.run(&noisy(1), Hooks::default()).unwrap().report.actions);
    assert_eq!(walks.iter().map(|walk| walk.seen_after.len() as u64).sum::<u64>(), report.actions.total());
    assert!(walks.iter().any(|walk| matches!(walk.fault, Some(Fault::Slip { meant }) if walk.steps != [meant])));
    let mut clean = target.environment().unwrap();
    for walk in walks {
        let mut seen: Vec<_> = walk.reset.then(|| clean.reset().unwrap()).into_iter().collect();
        seen.extend(walk.steps.iter().map(|&action| clean.step(action).unwrap()));
        assert_eq!(seen, walk.seen_after);
    }
}

fn watched(target: Target) -> Player {
    let mut player = Player::new(Job::usual(target), Default::default());
    player.go_to(Goal::End);
    player.wait();
    player
}

fn caption(player: &Player) -> String {
    player.moment().sentence(&Spelling::of(&player.job().target)).to_string()
}

#[test]
fn the_windows_last_caption_has_what_was_measured() {
    assert!(caption(&watched(load("wet-floor"))).ends_with("% slips."));
    assert!(caption(&watched(load("faulty-camera"))).ends_with("% wrong views."));
    assert!(caption(&watched(scene_with("lava-bridge", "slip: 0.7"))).starts_with("No outcome dominates."));
}

#[test]
fn the_window_shows_the_hunt_for_a_rule_and_changes_no_count() {
    for target in [load("wet-floor"), load("faulty-camera"), scene_with("chimes", "slip: 0.1")] {
        let report = target.run(&noisy(1), Hooks::default()).unwrap().report;
        let (mut player, mut has_suspected) = (watched(target), false);
        assert_eq!((player.log().total().costs, player.log().total().queries), (report.costs, report.queries));
        for finding in 0..=player.log().total().findings() {
            player.go_to(Goal::Count(Stride::Finding, finding as u64));
            has_suspected |= player.moment().standings().iter().any(|&(_, standing)| standing == Standing::Suspected);
            assert!(!caption(&player).is_empty());
        }
        assert!(has_suspected, "{}", report.target);
    }
}

#[test]
fn a_probability_is_checked_and_written_back() {
    let parse = |fields| Scene::parse(&Source::new("s.ron", text_with("corridor", fields))).map(|(scene, _)| scene);
    for fields in ["slip: 10", "noise: -0.1", "slip: NaN", "noise: \"0.1\""] {
        assert!(parse(fields).unwrap_err().to_string().contains("a probability from 0 to 1"), "{fields}");
    }
    let scene = parse("slip: 0.25, noise: 1").unwrap();
    assert_eq!(World::parse(&Source::new("s.ron", scene.to_string())).unwrap().scene(), &scene);
}
