//! Moore and Mealy machines are shown as what they are.

use std::time::Duration;

use automaze::automaton::MachineKind;
use automaze::run::target::Target;
use automaze::timeline::{Goal, Job};
use bevy_egui::egui::Key;

use crate::common::BINARY;
use crate::drop_file;
use crate::screen::Screen;

const TURNSTILE: &str = r#"digraph { __start0 -> locked
    locked -> free [label="c/click"]  locked -> locked [label="p/stuck"]
    free -> free [label="c/refund"]  free -> locked [label="p/turn"] }"#;

#[test]
fn a_mealy_machine_is_drawn_counted_and_taught() {
    let mut screen = Screen::of("figure-one");
    drop_file(&mut screen, "turnstile.dot", TURNSTILE);
    screen.press(&[Key::End, Key::E]);
    for text in ["The learned Mealy machine", "Learned exactly. With 2 states", "p / turn", "No errors."] {
        screen.find(text);
    }
    assert!(!screen.has("accepted") && !screen.has("rejected"));
    assert!(screen.viewer.run.window_title(&screen.shell).contains("exact: 2 states"));

    screen.press(&[Key::Home]);
    screen.click("Teach");
    screen.write("cp");
    screen.find("You have found a mistake. cp gives turn");
    screen.press(&[Key::Enter]);
    screen.viewer.run.player.look_ahead();
    screen.write("cp");
    screen.find("No surprise. cp gives turn");
}

#[test]
fn a_file_that_opens_with_a_warning_shows_it() {
    let mut screen = Screen::of("figure-one");
    drop_file(&mut screen, "partial.dot", &TURNSTILE.replace(r#"free -> free [label="c/refund"]"#, ""));
    assert_eq!(screen.shell.notice().unwrap().text, screen.shell.target().warnings()[0]);
}

#[test]
fn a_programs_outputs_are_shown_as_it_walks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("turnstile.dot").to_str().unwrap().to_owned();
    std::fs::write(&file, TURNSTILE).unwrap();
    let truth = Target::load(&file, &Default::default()).unwrap().true_machine(MachineKind::Mealy).unwrap();
    let mut job = Job::usual(Target::program([BINARY, "serve", &file], Duration::from_secs(30)).unwrap());
    job.options.machine = Some(MachineKind::Mealy);
    let mut screen = Screen::new(job);
    screen.go_to(Goal::End);
    let (player, mut shown) = (&mut screen.viewer.run.player, 0);
    for step in 0..100 {
        player.go_to(Goal::Seconds(player.length() * f64::from(step) / 100.0));
        let (moment, route) = (player.moment(), player.moment().walk());
        assert_eq!(moment.output(&route), truth.output(route.walked()));
        shown += usize::from(moment.output(&route).is_some());
    }
    assert!(shown > 20);
}
