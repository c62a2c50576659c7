//! What one part of the window says, the others say too.

use automaze::automaton::StateId;
use automaze::files::{Source, counted};
use automaze::learn::LearnerKind;
use automaze::run::target::Target;
use automaze::timeline::{Birth, Goal, Job};
use automaze::world::World;
use bevy_egui::egui::{Key, Pos2, Rect, pos2, vec2};

use crate::screen::Screen;

/// Paused at the end.
fn recorded(spec: &str, learner: LearnerKind) -> Screen {
    let mut job = Job::usual(Target::load(spec, &Default::default()).unwrap());
    job.options.learner = learner;
    let mut screen = Screen::new(job);
    screen.go_to(Goal::End);
    screen
}

/// The texts of the first of the lower panels, below its title, in lines from the top.
fn lines_of<'a>(screen: &'a Screen, title: &str) -> Vec<Vec<(&'a str, Pos2)>> {
    let top = screen.find(title).y + 12.0;
    let line = |index| Rect::from_min_size(pos2(0.0, top + 18.5 * index as f32), vec2(690.0, 18.5));
    (0..6).map(|index| screen.texts_in(line(index))).filter(|line| !line.is_empty()).collect()
}

fn verdicts(screen: &Screen) -> Vec<&str> {
    let texts = screen.texts_in(screen.bounds()).into_iter().map(|(text, _)| text);
    texts.filter(|text| ["✔ accepted", "✘ rejected"].contains(text)).collect()
}

#[test]
fn a_word_that_was_handed_over_has_one_verdict_and_the_next_is_asked_for() {
    for learner in [LearnerKind::Iid, LearnerKind::LazyIid] {
        for is_class_only in [false, true] {
            let mut screen = recorded("figure-one", learner);
            screen.press(&[Key::Home]);
            screen.click("Teach");
            if is_class_only {
                screen.click("Only the class gives examples");
            }
            screen.write("b");
            screen.press(&[Key::Enter]);
            screen.viewer.run.player.look_ahead();
            screen.viewer.fix_frame_time(0.3);
            while screen.viewer.run.player.is_playing() {
                screen.frame();
                assert!(!screen.has("The world:"), "no verdict on a word that is not shown");
            }
            screen.settle();
            assert_eq!(verdicts(&screen), ["✔ accepted"], "{learner}");
            screen.find("b is accepted, and the automaton agrees. What is the next word?");
            screen.click("Hand it over");
            assert_eq!(
                screen.viewer.run.player.job().options.handed.len(),
                1,
                "an unseen empty word is not handed over"
            );
            screen.write("a");
            assert!(screen.has("The world:") && verdicts(&screen)[0] == "✘ rejected");
        }
    }
}

#[test]
fn new_states_have_the_numbers_that_the_picture_gives_them() {
    let mut numbered = 0;
    for spec in ["figure-one", "ledges", "lava-bridge"] {
        let mut screen = recorded(spec, LearnerKind::LazyIid);
        let length = screen.viewer.run.player.length();
        for tenth in 1..=10 {
            screen.go_to(Goal::Seconds(length * f64::from(tenth) / 10.0));
            let moment = screen.viewer.run.player.moment();
            if moment.is_factoring() {
                continue;
            }
            let births = &moment.log.births()[..moment.tally.views + moment.tally.splits];
            for (line, &(birth, _)) in lines_of(&screen, "New states").iter().rev().zip(births.iter().rev()) {
                let word = match birth {
                    Birth::View(view) => moment.log.view(view),
                    Birth::Split(split) => moment.log.split(split).new,
                };
                let (label, state) = (line[0].0, moment.automaton().walk(StateId::START, word));
                match screen.viewer.run.automaton.position_of(state) {
                    _ if label == "new" => assert!(moment.ending().is_none()),
                    None => assert_eq!(label, "∅"),
                    Some(at) => {
                        let drawn = screen.texts_in(Rect::from_center_size(at, vec2(8.0, 8.0)));
                        // States that are drawn too small have no text.
                        if let Some(&(name, _)) = drawn.last() {
                            assert_eq!(label, name, "{spec}");
                            numbered += 1;
                        }
                    }
                }
            }
        }
    }
    assert!(numbered > 20);
}

#[test]
fn the_heading_the_chart_and_the_title_count_the_states_that_are_drawn() {
    let mut screen = recorded("key-and-door", LearnerKind::Iid);
    for mark in screen.viewer.run.player.log().split_marks().to_vec() {
        screen.go_to(Goal::At(mark.cursor));
        let size = counted(screen.viewer.run.automaton.drawn().unwrap().diagram.nodes().count() as u64, "state");
        screen.find(&format!("a draft of {size}"));
        screen.find(&format!("{size} in the draft"));
        assert!(screen.viewer.run.window_title(&screen.shell).contains(&format!("paused: {size},")));
    }

    let mut screen = recorded("rover", LearnerKind::LazyIid);
    screen.press(&[Key::R]);
    assert_eq!(screen.viewer.run.automaton.drawn().unwrap().diagram.nodes().count(), 31);
    screen.find("32 states, ∅ hidden");

    let mut screen = recorded("figure-one", LearnerKind::Rpni);
    let log = screen.viewer.run.player.log();
    let (cursor, states) = (log.merge_marks()[0].cursor, log.merge_events()[0].counts.states);
    screen.go_to(Goal::At(cursor));
    screen.find(&format!("{} in the tree", counted(states.into(), "state")));
}

#[test]
fn a_world_with_no_solution_is_never_shown_as_a_success() {
    let scene = r#"Scene(name: "Walled", map: ["@.#G"])"#;
    let mut screen =
        Screen::new(Job::usual(Target::from_world("walled", World::parse(&Source::new("walled", scene)).unwrap())));
    screen.press(&[Key::End, Key::E]);
    screen.find("Nothing is accepted. This world has no solution");
    assert!(!screen.has("exact") && !screen.has("No errors"));
    let title = screen.viewer.run.window_title(&screen.shell);
    assert!(title.contains("nothing is accepted") && !title.contains("exact"), "{title}");
}
