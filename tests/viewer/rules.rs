//! A hidden rule is found on screen, and can be read off the last frame.

use automaze::files::Source;
use automaze::run::target::Target;
use automaze::scenery::Sprite;
use automaze::timeline::{Clue, Goal, Job, RuleFollower, Spelling, Standing};
use automaze::world::{Tile, World};
use bevy_egui::egui::Key;

use crate::has_sprite;
use crate::screen::Screen;

const CLOCK: &str = r#"Scene(name: "Clock", map: ["...#G", ".@.=.", "...#."],
    legend: { '=': Gate(Rule("tick")) }, rules: { "tick": Actions("(.....)*") })"#;

fn finished(mut screen: Screen) -> Screen {
    screen.go_to(Goal::End);
    screen
}

fn count(screen: &Screen, text: &str) -> usize {
    screen.texts.iter().filter(|(shown, ..)| shown == text).count()
}

#[test]
fn the_last_frame_has_the_learned_rule_beside_the_authors() {
    for (scene, effect) in
        [("chimes", "gate open"), ("office", "goal counts"), ("rover", "never accepted"), ("drawbridge", "gate open")]
    {
        let screen = finished(Screen::of(scene));
        let moment = screen.viewer.run.player.moment();
        let (learned, authors) = (&moment.hypothesis().rules[0], &moment.log.authors_rules().rules[0]);
        assert!(screen.find("Learned ·").x < screen.find("The author's").x, "{scene}");
        assert!(screen.has(&learned.sentence) && screen.has(&authors.sentence), "{scene}");
        assert_eq!(count(&screen, effect), 2, "{scene}");
    }
}

#[test]
fn sheets_are_named_by_what_has_happened_and_show_their_marks() {
    let screen = finished(Screen::of("office"));
    let sheets = screen.viewer.run.automaton.drawn().unwrap().diagram.sheets();
    let mut titles: Vec<_> = sheets.iter().map(|sheet| sheet.title.as_str()).collect();
    titles.sort_unstable();
    assert_eq!(titles, ["after coffee", "after coffee and mail", "after mail", "at the start"]);
    assert!(sheets.iter().all(|sheet| sheet.landmarks.len() == 9), "three marks and six plants");

    let screen = finished(Screen::of("key-and-door"));
    let sheets = screen.viewer.run.automaton.drawn().unwrap().diagram.sheets();
    assert_eq!(sheets.iter().map(|sheet| sheet.landmarks.len()).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn a_world_with_a_clock_is_one_map_and_a_ring() {
    let world = World::parse(&Source::new("clock", CLOCK)).unwrap();
    let open = world.cells().filter(|&cell| *world.tile(cell) != Tile::Wall).count();
    let mut screen = finished(Screen::new(Job::usual(Target::from_world("clock", world))));
    let shape = |screen: &Screen| {
        let diagram = &screen.viewer.run.automaton.drawn().unwrap().diagram;
        (diagram.sheets().len(), diagram.nodes().count())
    };
    assert_eq!(shape(&screen), (1, open));
    assert_eq!(count(&screen, "step"), 2 * 5);
    screen.press(&[Key::R]);
    assert_eq!(shape(&screen).1, screen.viewer.run.player.moment().automaton().len());
    assert!(!screen.has("The hidden rule"));
}

#[test]
fn nothing_is_given_away_before_the_end() {
    let mut screen = finished(Screen::of("chimes"));
    let about = screen.shell.target().world().unwrap().about().to_owned();
    assert!(screen.has(&about) && screen.has("“tune”"));
    let length = screen.viewer.run.player.length();
    for step in 0..40 {
        screen.go_to(Goal::Seconds(length * f64::from(step) / 44.0));
        let moment = screen.viewer.run.player.moment();
        assert!(moment.ending().is_some() || !(screen.has(&about) || screen.has("“tune”") || screen.has("Split")));
        if moment.tally.clues == 0 {
            assert!(moment.standings().is_empty() && screen.has("No rule yet") && !screen.has("after r"), "{step}");
        }
    }
    // After this word the gate would open, which the agent cannot see.
    screen.press(&[Key::Home]);
    screen.click("Teach");
    screen.write("LLURRRR");
    assert!(has_sprite(&screen, Sprite::GateClosed) && !has_sprite(&screen, Sprite::GateOpen));
}

#[test]
fn each_clue_has_its_sentence_and_its_cells() {
    let mut screen = finished(Screen::of("chimes"));
    let spelling = Spelling::of(screen.shell.target());
    let mut detours = 0;
    for (clue, cursor) in screen.viewer.run.player.log().clues().to_vec() {
        screen.go_to(Goal::At(cursor));
        let moment = screen.viewer.run.player.moment();
        let (standings, caption) = (moment.standings(), moment.sentence(&spelling).to_string());
        let stands = |one: &automaze::timeline::Located, standing| {
            one.cell.is_none_or(|cell| standings.contains(&(cell, standing)))
        };
        screen.find(&caption);
        match &clue {
            Clue::Suspected { suspects, cleared, .. } => {
                assert!(suspects.iter().all(|one| stands(one, Standing::Suspected)));
                assert!(cleared.iter().all(|one| stands(one, Standing::Cleared)));
            }
            Clue::Confirmed { cause, .. } => {
                assert!(stands(cause, Standing::Confirmed));
                detours += usize::from(caption.contains("Going round") && caption.ends_with("kept the gate shut."));
            }
            _ => {}
        }
    }
    assert!(detours > 0);
}

#[test]
fn the_lit_state_is_the_rules_own_at_any_moment() {
    let mut screen = finished(Screen::of("office"));
    let (world, mut follower) = (screen.shell.target().world().unwrap().clone(), RuleFollower::default());
    let player = &mut screen.viewer.run.player;
    let rules = player.moment().hypothesis().rules.clone();
    for step in (0..400).chain((0..400).rev()) {
        player.go_to(Goal::Seconds(player.length() * f64::from(step) / 400.0));
        let moment = player.moment();
        let route = moment.walk();
        let expected = rules[0].along(&world, &route.word[..route.steps_shown()]);
        assert_eq!(Some(&follower.follow(&moment, &rules, &route)[0].state), expected.last());
    }
}

#[test]
fn a_timer_is_one_map_under_a_chart_and_keeps_its_secret_from_the_start() {
    let screen = Screen::of("timed-door");
    assert!(screen.has("No rule yet") && !screen.has("timer"));
    let screen = finished(screen);
    assert_eq!(screen.viewer.run.automaton.drawn().unwrap().diagram.sheets().len(), 1);
    assert_eq!(["button", "gate open"].map(|text| count(&screen, text)), [2, 6], "one is in the key");
}

#[test]
fn rules_are_said_to_mean_the_same_only_if_the_authors_are_all_that_is_hidden() {
    let text = r#"Scene(name: "Two secrets", map: ["b....#..", "..@..=..", "c....#.G"],
        counters: { "timer": (max: 12, per_tick: -1, hidden: true) }, rules: { "cups": Marks("(cc)*c") },
        legend: { 'b': Thing(name: "button", on_enter: Set("timer", 12)), 'c': Mark, '=': Gate(AtLeast("timer", 1)) },
        accept: All([OnGoal, Rule("cups")]))"#;
    let world = World::parse(&Source::new("two", text)).unwrap();
    let screen = finished(Screen::new(Job::usual(Target::from_world("two", world))));
    assert!(screen.has("hides more than") && !screen.has("mean the same"));
    assert!(screen.has("10 more states"), "the timer's chart keeps its words");
    assert!(finished(Screen::of("craft")).has("mean the same"));
}

#[test]
fn mere_fog_has_no_suspects() {
    let screen = finished(Screen::of("fog-maze"));
    assert!(screen.viewer.run.player.log().clues().is_empty() && !screen.has("suspected"));
}

#[test]
fn of_many_sheets_the_one_in_view_is_the_agents() {
    let mut screen = finished(Screen::of("ferry"));
    let (length, mut close_ups) = (screen.viewer.run.player.length(), 0);
    for step in 1..=20 {
        screen.go_to(Goal::Seconds(length * f64::from(step) / 20.0));
        let automaton = &screen.viewer.run.automaton;
        let diagram = &automaton.drawn().unwrap().diagram;
        if let Some(excerpt) = diagram.excerpt().filter(|_| diagram.dead_state() != Some(automaton.current())) {
            assert_eq!(diagram.node(automaton.current()).unwrap().sheet, Some(0));
            assert!(screen.has(&format!("One of {} sheets", excerpt.sheets)));
            close_ups += 1;
        }
    }
    assert!(close_ups > 5 && screen.is_idle());
    screen.press(&[Key::Num1]);
    assert_eq!(screen.viewer.run.automaton.drawn().unwrap().diagram.sheets().len(), 42);
}
