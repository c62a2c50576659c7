//! A run with no reset: what the agent believes of its place, and the rest of its picture.

use std::sync::Arc;

use automaze::automaton::{MachineKind, StateId};
use automaze::diagram::{Marks, Palette};
use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::run::{Hooks, Options, Verdict};
use automaze::slide::automaton::{Drawn, Follower, Subject, Wish};
use automaze::slide::{Part, Slide};
use automaze::timeline::{Belief, Goal, Job, Moment, Player, Spelling, Stride};
use automaze::world::Cell;

const GARDEN: &str = "night-garden";

fn job(spec: &str, seed: u64) -> Job {
    Job::new(Target::load(spec, &Default::default()).unwrap(), Options { no_reset: true, seed, ..Options::default() })
}

fn jobs() -> Vec<Job> {
    let (mut mealy, mut cut_short, mut blind) = (job(GARDEN, 2), job(GARDEN, 3), job("tomita-5", 1));
    (mealy.options.machine, cut_short.options.max_actions, blind.options.blind) = (Some(MachineKind::Mealy), 700, true);
    let plain = [GARDEN, "key-and-door", "lava-bridge", "fog-maze", "random:12,3,4"].map(|spec| job(spec, 1));
    plain.into_iter().chain([mealy, cut_short, blind]).collect()
}

fn recorded(job: &Job) -> Player {
    let mut player = Player::new(job.clone(), Default::default());
    player.go_to(Goal::End);
    player.wait();
    player
}

/// Looks at the moment after each step.
fn each_step(player: &mut Player, mut look: impl FnMut(&Moment<'_>)) {
    for actions in 2..=player.log().total().actions() {
        player.go_to(Goal::Count(Stride::Action, actions));
        look(&player.moment());
    }
}

fn true_cell(moment: &Moment<'_>) -> Cell {
    let (world, walk) = (moment.job.target.world().unwrap(), moment.walk());
    moment.log.state_along(world, &walk, walk.begun).cell()
}

fn drawn(moment: &Moment<'_>) -> Drawn {
    let subject = Subject::at(moment, None, true);
    Drawn::new(Wish { subject, choices: Default::default(), aspect: 1.5, focus: StateId::START }, None)
}

fn caption(moment: &Moment<'_>) -> String {
    moment.sentence(&Spelling::of(&moment.job.target)).to_string()
}

#[test]
fn watching_changes_no_count_and_the_last_picture_is_the_result() {
    for job in jobs() {
        let (player, report) = (recorded(&job), job.target.run(&job.options, Hooks::default()).unwrap().report);
        let (total, moment) = (player.log().total(), player.moment());
        assert_eq!((total.costs, total.queries), (report.costs, report.queries), "{}", report.target);
        assert_eq!(moment.is_exact(), report.verdict == Verdict::Exact);
        if moment.is_exact() {
            assert_eq!(
                moment.hypothesis().machine.as_ref().map_or(moment.hypothesis().dfa.len(), |it| it.len()),
                report.states
            );
            assert_eq!(drawn(&moment).facts.errors.as_ref().unwrap().word, None, "{}", report.target);
        }
    }
}

#[test]
fn the_possible_places_narrow_to_the_one_that_the_agent_is_in() {
    let (mut before, mut most, mut narrowings, mut sure, mut right) = (None, 0, 0, 0, 0);
    each_step(&mut recorded(&job(GARDEN, 1)), |moment| {
        let (belief, walk) = (moment.belief().unwrap(), moment.walk());
        let count = if let Belief::Among(steps) = belief { Some(steps.len()) } else { None };
        if let Belief::Among(steps) = belief {
            assert!(steps.iter().all(|&step| (step as usize) < walk.begun), "it knows only the past");
            assert!(steps.len() == 1 || caption(moment).contains(&format!("It could be in {} places.", steps.len())));
            most = most.max(moment.possible_cells().len());
        }
        // A question of one step may come before the signature.
        if let Some((before, count)) = before.zip(count).filter(|_| walk.begun > walk.suffix_from.unwrap() + 1) {
            narrowings += usize::from(count < before);
        }
        if matches!(belief, Belief::Sure(_)) {
            assert!(caption(moment).contains("It knows where it is."));
            (sure, right) = (sure + 1, right + usize::from(moment.possible_cells() == [true_cell(moment)]));
        }
        before = count;
    });
    assert!(most >= 4 && narrowings > 100, "{most} places at most, {narrowings} narrowings");
    assert!(sure > 100 && right * 10 > sure * 9, "right {right} times of {sure}");
}

#[test]
fn the_belief_is_the_agents_own_and_can_be_wrong() {
    let mut mistakes = 0;
    each_step(&mut recorded(&job(GARDEN, 1)), |moment| {
        let is_sure = matches!(moment.belief(), Some(Belief::Sure(_)));
        mistakes += usize::from(is_sure && moment.possible_cells() != [true_cell(moment)]);
    });
    assert!(mistakes > 0, "it begins by taking places that feel alike for one");
}

#[test]
fn on_a_tour_it_knows_each_place_but_a_new_one() {
    let mut player = recorded(&job("key-and-door", 1));
    let mut new = 0;
    each_step(&mut player, |moment| match moment.belief().unwrap() {
        Belief::New => new += 1,
        _ => assert_eq!(moment.possible_cells(), [true_cell(moment)]),
    });
    assert_eq!(new, player.log().total().views);
}

#[test]
fn at_the_end_the_lit_state_is_at_the_agents_cell() {
    for job in (1..=6).map(|seed| job(GARDEN, seed)).chain([job("key-and-door", 1)]) {
        let player = recorded(&job);
        let (moment, mut marks) = (player.moment(), Marks::default());
        let facts = drawn(&moment).facts;
        let lit = Follower::default().light(&facts, &moment.routes(), true, &Palette::DARK, &mut marks);
        assert!(marks.fills.contains_key(&lit) && Arc::ptr_eq(&facts.dfa, moment.automaton()));
        assert!(facts.cells_of(lit).any(|cell| cell == true_cell(&moment)), "seed {}", job.options.seed);
    }
}

#[test]
fn the_ending_says_whether_there_was_a_point_of_no_return() {
    let ending = |spec| caption(&recorded(&job(spec, 1)).moment());
    assert!(ending(GARDEN).starts_with("Learned exactly, in one walk. With 17 states"));
    assert!(
        ending("key-and-door").starts_with("Learned exactly, from here on. The agent passed a point of no return.")
    );
    assert!(ending("lava-bridge").starts_with("Nothing is accepted. The agent passed a point of no return"));
}

#[test]
fn a_mistaken_view_is_no_point_of_no_return() {
    let text = r########"Scene(name: "Maze", map: ["#######", "#@c.cP#", "#c#f#f#", "#Pf.cG#", "#######"],
        legend: { 'c': Mark, 'f': Mark, 'P': Portal("p") }, sight: Around(0))"########;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("maze.ron"), text).unwrap();
    for seed in 1..=8 {
        let job = job(folder.path().join("maze.ron").to_str().unwrap(), seed);
        let report = job.target.run(&job.options, Hooks::default()).unwrap().report;
        assert_eq!((report.verdict, report.passed_no_return), (Verdict::Exact, Some(false)), "seed {seed}");
    }
}

#[test]
fn the_story_is_short_and_so_are_its_captions() {
    for job in jobs() {
        let mut player = recorded(&job);
        assert!(player.length() < 90.0, "{}: {} s", job.target.name(), player.length());
        for finding in 0..=player.log().total().findings() {
            player.go_to(Goal::Count(Stride::Finding, finding as u64));
            let text = caption(&player.moment());
            assert!((1..200).contains(&text.chars().count()), "{text}");
        }
    }
}

#[test]
fn the_worlds_svg_marks_each_possible_cell() {
    let mut player = recorded(&job(GARDEN, 1));
    let mut cursors = std::collections::BTreeMap::new();
    each_step(&mut player, |moment| _ = cursors.insert(moment.possible_cells().len(), moment.cursor));
    let slide = Slide::new(Part::World);
    let svg = |cells: usize| slide.svg(&player.moment_at(cursors[&cells])).unwrap();
    assert!(svg(4).matches("opacity").count() >= svg(0).matches("opacity").count() + 4);
}

#[test]
fn a_scenes_no_reset_is_usual_unless_an_option_needs_resets() {
    let target = Target::load(GARDEN, &Default::default()).unwrap();
    assert!(Job::usual(target.clone()).options.no_reset);
    assert!(!target.with_usual_resets(Options { learner: LearnerKind::LStar, ..Options::default() }).no_reset);
    let resets = |more: &[&str]| {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_automaze"))
            .args(["run", GARDEN, "--json"])
            .args(more)
            .output();
        serde_json::from_slice::<serde_json::Value>(&output.unwrap().stdout).unwrap()["resets"].as_u64().unwrap()
    };
    assert_eq!(resets(&[]), 1);
    assert!(resets(&["--resets"]) > 1 && resets(&["--hint", "DD"]) > 1);
}
