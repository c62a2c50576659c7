//! The window's panels, used as a user would but with no display or GPU.
#![cfg(feature = "gui")]

#[path = "../common/mod.rs"]
mod common;
mod consistency;
mod editor;
mod entities;
mod guess;
mod machines;
mod no_reset;
mod pages;
mod rules;
mod screen;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use automaze::automaton::StateId;
use automaze::files::counted;
use automaze::learn::LearnerKind;
use automaze::run::Hooks;
use automaze::run::target::Target;
use automaze::scenery::Sprite;
use automaze::timeline::{Goal, Job, Speed, Stride};
use automaze::viewer::automaton::LayoutChoice;
use automaze::viewer::{Mode, Theme};
use automaze::world::Cell;
use bevy_egui::egui::{self, Event, Key, Modifiers, vec2};
use common::{BINARY, automaze, finish};
use entities::has_sprite;
use screen::Screen;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(screen: &mut Screen, name: &str, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    screen.input.dropped_files.push(Arc::new(Dropped(folder.path().join(name))));
    screen.settle();
}

#[test]
fn the_end_shows_the_verdict_the_counts_of_run_and_an_open_door() {
    let mut screen = Screen::of("key-and-door");
    assert!(screen.has("knows only its actions") && has_sprite(&screen, Sprite::DoorLocked));
    screen.press(&[Key::End]);
    let job = screen.viewer.run.player.job();
    let report = job.target.run(&job.options, Hooks::default()).unwrap().report;
    screen.find("Learned exactly. With 18 states");
    screen.find(&counted(report.actions.steps, "step"));
    screen.find(&counted(report.queries, "query"));
    assert!(has_sprite(&screen, Sprite::DoorOpen) && has_sprite(&screen, Sprite::KeyTaken));
    assert!(screen.is_idle());
}

#[test]
fn keys_and_the_timeline_move_through_the_run() {
    let mut screen = Screen::of("key-and-door");
    let tally = |screen: &Screen| screen.viewer.run.player.moment().tally;
    screen.press(&[Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft]);
    assert_eq!(tally(&screen).actions(), 2);
    screen.press(&[Key::ArrowDown]);
    screen.find("Surprise!");
    screen.press_with(Modifiers::SHIFT, &[Key::ArrowRight]);
    assert_eq!(tally(&screen).queries, 1);
    screen.find("Answer.");
    screen.press(&[Key::PageDown]);
    screen.find("A new automaton.");
    screen.press(&[Key::Home, Key::Plus]);
    assert_eq!((tally(&screen).actions(), screen.viewer.run.player.speed), (0, Speed::Story(2.0)));

    let height = screen.find("Story × 2").y;
    screen.drag(egui::pos2(600.0, height), egui::pos2(820.0, height));
    assert!((0.4..0.6).contains(&(screen.viewer.run.player.seconds() / screen.viewer.run.player.length())));
    screen.press(&[Key::Space]);
    assert!(screen.viewer.run.player.is_playing() && !screen.is_idle());
}

#[test]
fn states_and_cells_are_linked_and_states_can_be_dragged() {
    let mut screen = Screen::of("key-and-door");
    screen.go_to(Goal::End);
    screen.hover(screen.viewer.run.position_of(Cell::new(2, 1)).unwrap());
    screen.find("2 states");

    let place = |screen: &Screen, state| screen.viewer.run.automaton.position_of(StateId(state)).unwrap();
    screen.hover(place(&screen, 1));
    screen.find("State 1. It is reached by ↓,");
    assert!(has_sprite(&screen, Sprite::DoorLocked), "the world shows the state's own route");
    let (dragged, other) = (place(&screen, 1), place(&screen, 2));
    screen.drag(dragged, dragged + vec2(30.0, 20.0));
    assert!(place(&screen, 1).distance(dragged + vec2(30.0, 20.0)) < 1.0 && place(&screen, 2) == other);
    screen.send(Event::Zoom(2.0));
    assert!(place(&screen, 2).distance(other) > 20.0);
    screen.click("Fit");
    assert!(place(&screen, 2).distance(other) < 1.0);
}

#[test]
fn layouts_errors_and_overlays_answer_to_their_controls() {
    let mut screen = Screen::of("key-and-door");
    screen.go_to(Goal::Count(Stride::Hypothesis, 1));
    for (label, layout) in [("Graph", LayoutChoice::Graph), ("Focus", LayoutChoice::Focus), ("Map", LayoutChoice::Map)]
    {
        screen.click(label);
        assert_eq!(screen.viewer.run.automaton.layout(), Some(layout));
        assert!(screen.is_idle());
    }
    screen.click("Show errors");
    screen.find("A shortest word that it gets wrong");
    screen.press(&[Key::End, Key::T, Key::F1]);
    assert!(screen.has("No errors.") && screen.has("Play or pause") && screen.shell.theme == Theme::Light);
    screen.press(&[Key::Escape]);
    assert!(!screen.has("Play or pause"));
}

#[test]
fn the_controls_restart_the_run() {
    let mut screen = Screen::of("key-and-door");
    for label in ["IID", "ID", "Sight", "Seed "] {
        screen.click(label);
    }
    screen.write("7");
    screen.press(&[Key::Enter, Key::End]);
    let options = &screen.viewer.run.player.job().options;
    assert_eq!((options.learner, options.blind, options.seed), (LearnerKind::Id, true, 7));
    screen.find("Learned exactly.");

    screen.click("Key and door");
    screen.click("Figure one");
    screen.press(&[Key::End]);
    screen.find("Learned exactly. With 5 states");

    screen.press(&[Key::G]);
    screen.hover(screen.find("Key and door"));
    screen.click("Edit");
    assert_eq!((screen.shell.mode, screen.shell.target().name()), (Mode::Edit, "key-and-door"));
}

#[test]
fn the_class_teaches_by_walking_and_by_typing() {
    let mut screen = Screen::of("key-and-door");
    screen.click("Teach");
    screen.click("Only the class gives examples");
    screen.press(&[Key::ArrowDown, Key::ArrowDown, Key::ArrowLeft, Key::Backspace, Key::ArrowRight, Key::ArrowUp]);
    screen.find("No surprise. ↓↓→↑ is rejected");
    screen.write("rrr");
    screen.find("You have found a mistake.");
    screen.press(&[Key::Enter]);
    screen.click("Type a word");
    screen.write("DDRURRX");
    screen.find("`X` is not a symbol");
    screen.press(&[Key::Backspace]);
    screen.write("R");
    screen.find("No surprise. ↓↓→↑→→→ is accepted");
    assert_eq!(screen.viewer.run.player.moment().tally.examples, 1);
}

#[test]
fn dropped_files_open_and_a_bad_one_leaves_the_run_alone() {
    let mut screen = Screen::of("regex:ab*");
    screen.find("a lever for each action");
    drop_file(&mut screen, "my hall.ron", "\u{feff}Scene(name: \"Hall\",\r\n map: [\"@.G\"])");
    screen.press(&[Key::End]);
    screen.find("Learned exactly. With 3 states");
    drop_file(&mut screen, "bad.ron", "Scene(name: \"Bad\", mop: [])");
    assert!(screen.has("bad.ron:1:") && screen.has("Learned exactly."));
    screen.click("Dismiss");
    assert!(screen.shell.notice().is_none());

    drop_file(&mut screen, "sample.txt", "3 2\n1 1 a\n0 1 b\n1 2 a a\n");
    screen.press(&[Key::ArrowRight]);
    assert!(screen.has("The sample") && screen.has("prefix tree of 4 states"));
    screen.press(&[Key::End]);
    screen.find("agrees with every labelled word");
}

#[test]
fn a_new_version_of_the_scene_may_have_other_actions() {
    let mut screen = Screen::of("key-and-door");
    screen.go_to(Goal::End);
    screen.hover(screen.viewer.run.automaton.position_of(StateId(17)).unwrap());
    screen.shell.replace(Target::load("figure-one", &Default::default()).unwrap());
    screen.settle();
    screen.go_to(Goal::End);
    screen.find("Learned exactly. With 5 states");
}

#[test]
fn every_kind_of_run_can_be_shown_at_any_moment() {
    for (spec, learner) in [
        ("ice-cave", LearnerKind::LazyIid),
        ("rover", LearnerKind::Iid),
        ("office", LearnerKind::LazyIid),
        ("tomita-5", LearnerKind::LazyIid),
        ("chimes", LearnerKind::KearnsVazirani),
        ("two-crates", LearnerKind::LazyIid),
        ("figure-one", LearnerKind::Rpni),
        ("random:100,70,1", LearnerKind::LazyIid),
        ("regex:", LearnerKind::Iid),
    ] {
        let mut job = Job::usual(Target::load(spec, &Default::default()).unwrap());
        (job.options.learner, job.options.max_actions) = (learner, 20_000);
        let mut screen = Screen::new(job);
        screen.press(&[Key::H, Key::End]);
        screen.viewer.fix_frame_time(screen.viewer.run.player.length() / 60.0);
        screen.viewer.run.player.play();
        screen.viewer.run.player.speed = Speed::Story(1.01);
        (0..65).for_each(|_| screen.frame());
        assert!(screen.viewer.run.player.is_finished() && screen.shell.notice().is_none(), "{spec}");
    }
}

#[test]
fn no_text_overlaps_another_or_leaves_the_window_from_720p_to_4k() {
    let mut screen = Screen::of("chimes");
    for pixels in [vec2(1280.0, 720.0), vec2(1024.0, 768.0), vec2(1920.0, 1080.0), vec2(3840.0, 2160.0)] {
        screen.pixels = pixels;
        screen.go_to(Goal::End);
        assert!((1390.0..1500.0).contains(&screen.bounds().width()), "it scales with the window");
        // State numbers and marks' letters are the pictures' own.
        let seen =
            screen.texts.iter().filter(|(text, rect, clip)| text.chars().count() > 3 && clip.contains(rect.center()));
        let seen: Vec<_> = seen.collect();
        for (index, (text, rect, _)) in seen.iter().enumerate() {
            assert!(screen.bounds().contains_rect(*rect), "`{text}` at {pixels}");
            let other = seen[..index].iter().find(|other| other.1.intersects(rect.shrink(0.5)));
            assert!(other.is_none(), "`{text}` and {other:?} at {pixels}");
        }
    }
}

#[test]
fn bad_options_are_refused_before_anything_is_drawn() {
    for (args, cause) in [
        (&["render", "chimes", "--out", "a.svg"][..], ".png or .gif"),
        (&["render", "chimes", "--out", "missing/a.png"], "folder does not exist"),
        (&["render", "chimes", "--out", "a.png", "--at", "soon"], "expected start, end"),
        (&["render", "chimes", "--out", "a.png", "--at", "split:999"], "the run has"),
        (&["render", "chimes", "--out", "a.png", "--at", "cause:999"], "the run has"),
        (&["render", "chimes", "--out", "a.png", "--size", "9x9"], "640x360"),
        (&["render", "chimes", "--out", "a.png", "--fps", "5"], "only to a .gif"),
        (&["render", "chimes", "--out", "a.gif", "--at", "start"], "nothing to animate"),
        (&["render", "chimes", "--out", "a.png", "--learner", "id"], "live-complete"),
        (&["watch", "chimes", "--sample", "a.txt"], "cannot be used with"),
        (&["watch", "--sample", "a.txt", "--learner", "iid"], "rpni or blue-fringe"),
    ] {
        automaze(args).exits(2).tells(cause);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_one_message_points_to_run() {
    let mut watch = std::process::Command::new(BINARY);
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        watch.env_remove(variable);
    }
    assert_eq!(finish(&mut watch).exits(2).tells("no display").tells("`automaze run`").stderr.lines().count(), 2);
}
