//! Guess mode, played with clicks and keys.

use std::path::Path;

use automaze::classroom::{Attempt, Drawing, Puzzle, Store, hand_in, ladder};
use automaze::files::counted;
use automaze::run::target::Target;
use automaze::run::{Hooks, Options};
use automaze::scenery::Sprite;
use automaze::timeline::{Goal, Job};
use automaze::viewer::Mode;
use automaze::viewer::guess::GuessTab;
use bevy_egui::egui::{Key, Modifiers, Pos2, Rect, vec2};

use crate::drop_file;
use crate::entities::has_sprite;
use crate::screen::Screen;

/// As `watch --guess` opens it.
fn guessing(target: Target, store: Store) -> Screen {
    let mut tab = GuessTab::new(store);
    tab.begin(Puzzle::new(target.clone()).unwrap(), None);
    let mut screen = Screen::new(Job::usual(target));
    screen.viewer.set_guess_tab(tab, &mut screen.shell);
    screen.settle();
    screen
}

fn at_rung(rung: usize) -> Screen {
    guessing(ladder::target(rung), Store::default())
}

fn at(spec: &str) -> Screen {
    guessing(Target::load(spec, &Default::default()).unwrap(), Store::default())
}

fn attempt(screen: &Screen) -> &Attempt {
    screen.viewer.guess.attempt().unwrap()
}

fn drawing(screen: &Screen) -> Drawing {
    attempt(screen).guesses[0].drawing.clone()
}

/// Lets time pass, so that the next click is no double click.
fn pause(screen: &mut Screen) {
    (0..40).for_each(|_| screen.frame());
}

fn click_at(screen: &mut Screen, at: Pos2, times: usize) {
    pause(screen);
    (0..times).for_each(|_| screen.drag(at, at));
}

/// The middle of the state with this name, which the field at the sheet's foot may have too.
fn state(screen: &Screen, name: &str) -> Pos2 {
    let places = screen.texts_in(screen.bounds()).into_iter().filter(|(text, _)| *text == name).map(|(_, at)| at);
    places.min_by(|one, other| one.y.total_cmp(&other.y)).unwrap()
}

fn drag_letter(screen: &mut Screen, from: &str, letter: &str, to: Pos2) {
    let centre = state(screen, from);
    screen.hover(centre);
    let below = screen.texts_in(Rect::from_center_size(centre + vec2(0.0, 45.0), vec2(130.0, 50.0)));
    let handle = below.iter().find(|(text, _)| *text == letter).unwrap().1;
    screen.drag(handle, to);
}

fn type_pattern(screen: &mut Screen, pattern: &str) {
    screen.click("Type a pattern");
    let old = attempt(screen).guesses.iter().map(|guess| &guess.pattern).rfind(|old| screen.has(old)).cloned();
    screen.click(&old.filter(|_| !screen.has("A pattern over")).unwrap_or("A pattern over".to_owned()));
    screen.press_with(Modifiers::COMMAND, &[Key::A]);
    screen.write(pattern);
    screen.press(&[Key::Enter]);
}

#[test]
fn the_first_puzzle_is_solved_by_walking_and_drawing() {
    let mut screen = at_rung(0);
    screen.press(&[Key::ArrowRight]);
    assert!(screen.has("Before any mark, the gate stays shut."));
    screen.click("Back to the start");
    screen.click("↓");
    screen.write("lurr");
    assert!(screen.has("After stepping on b, the gate opens.") && screen.has("8 actions"));

    let beside = state(&screen, "q0") + vec2(200.0, 0.0);
    drag_letter(&mut screen, "q0", "a", beside);
    click_at(&mut screen, beside, 2);
    assert!(screen.has("Your guess gets 1 of these wrong"));
    screen.click("Check my guess");
    assert!(screen.has("Not yet.") && screen.has("8 actions"), "a counterexample is free");

    screen.click("Undo");
    screen.click("Undo");
    drag_letter(&mut screen, "q0", "b", beside);
    click_at(&mut screen, beside + vec2(30.0, 40.0), 1); // the ring, right of the letters
    screen.press(&[Key::Enter]);
    assert!(screen.has("That is right!") && screen.has("8 actions and 2 checks") && screen.has("for good"));

    let agent = ladder::target(0).run(&Options::default(), Hooks::default()).unwrap().report.actions.total();
    assert!(screen.has(&counted(agent, "action")));
    screen.press(&[Key::ArrowUp]);
    assert_eq!(attempt(&screen).cost().total(), 8);
    assert!(screen.is_idle());

    screen.click("Watch how the agent did it");
    assert!(screen.shell.mode == Mode::Watch && screen.viewer.run.player.is_playing());
    screen.go_to(Goal::End);
    assert_eq!(screen.viewer.run.player.moment().tally.actions(), agent);
}

#[test]
fn a_counterexample_is_walked_step_by_step() {
    let mut screen = at("chimes");
    screen.viewer.fix_frame_time(0.05);
    type_pattern(&mut screen, "∅");
    let tape =
        |screen: &Screen| screen.texts.iter().filter(|(text, ..)| "←↑↓→".contains(text) && !text.is_empty()).count();
    let mut lengths = vec![tape(&screen)];
    for _ in 0..100 {
        screen.frame();
        lengths.push(tape(&screen));
    }
    lengths.dedup();
    assert_eq!(lengths, Vec::from_iter(4..=4 + 9), "four buttons, and then each step");
    assert!(screen.has("After stepping on rgb, the gate opens") && screen.is_idle());
    screen.press(&[Key::ArrowUp]);
    assert_eq!(attempt(&screen).walk().len(), 1);
}

#[test]
fn every_edit_can_be_undone_and_redone() {
    let mut screen = at_rung(3);
    let (first, mut stages) = (state(&screen, "q0"), vec![drawing(&screen)]);
    let (second, third) = (first + vec2(220.0, 0.0), first + vec2(420.0, 60.0));
    let edits: [&dyn Fn(&mut Screen); 10] = [
        &|screen| drag_letter(screen, "q0", "a", second),
        &|screen| click_at(screen, third, 2),
        &|screen| screen.click("Start"),
        &|screen| screen.drag(third, third + vec2(30.0, -90.0)),
        &|screen| drag_letter(screen, "q1", "b", second),
        &|screen| {
            click_at(screen, first.lerp(second, 0.3), 1);
            let label = screen.find("This arrow is for");
            let letters = screen.texts_in(Rect::from_center_size(label, vec2(400.0, 20.0)));
            let other = letters.iter().find(|(text, _)| *text == "b").unwrap().1;
            click_at(screen, other, 1);
        },
        &|screen| screen.press(&[Key::Delete]),
        &|screen| screen.click("Add a state"),
        &|screen| screen.click("rejects"),
        &|screen| {
            click_at(screen, first, 1);
            screen.click("Delete");
        },
    ];
    for (number, edit) in edits.iter().enumerate() {
        edit(&mut screen);
        assert_ne!(stages.last(), Some(&drawing(&screen)), "edit {number}");
        stages.push(drawing(&screen));
    }
    assert_eq!(
        [stages[6].target(0, "b"), stages[7].target(0, "a"), stages[7].target(1, "b")],
        [Some(1), None, Some(1)]
    );
    assert_eq!((stages[10].states.len(), stages[10].start), (3, 1));
    for stage in stages.iter().rev().skip(1) {
        screen.press_with(Modifiers::COMMAND, &[Key::Z]);
        assert_eq!(drawing(&screen), *stage);
    }
    screen.press_with(Modifiers::COMMAND, &[Key::Y; 12]);
    assert_eq!(stages.last(), Some(&drawing(&screen)));
}

#[test]
fn nothing_gives_the_secret_away_until_the_student_asks() {
    let cases = [
        ("chimes", &["chimes", "tune", ".*rgb", "plates", "38"][..]),
        ("tomita-4", &["tomita", "three", "000"]),
        ("regex:(x.)*y", &["regex", "(x.)"]),
    ];
    for (spec, secrets) in cases {
        let mut screen = at(spec);
        let assert_silent = |screen: &Screen| {
            let titles = [screen.viewer.window_title(&screen.shell), screen.shell.title()];
            for text in screen.texts.iter().map(|(text, ..)| text).chain(&titles) {
                assert!(!secrets.iter().any(|secret| text.to_lowercase().contains(secret)), "{spec}: {text}");
            }
        };
        for label in ["Check my guess", "Help", "Close", "Hand in", "Cancel", "Edit", "Keep guessing", " ▾", "←"] {
            pause(&mut screen);
            screen.click(label);
            assert_silent(&screen);
        }
        screen.press(&[Key::G, Key::E, Key::End]);
        screen.press_with(Modifiers::COMMAND, &[Key::Num1]);
        assert_silent(&screen);
        assert_eq!(screen.shell.mode, Mode::Guess);
        screen.click("Show me");
        assert_eq!(screen.shell.mode, Mode::Watch);
    }
}

#[test]
fn a_gate_that_would_open_looks_shut_until_it_is_tried() {
    for (spec, to_the_gate) in [("chimes", "llurrrrd"), ("timed-door", "lludrrr")] {
        let mut screen = at(spec);
        screen.write(to_the_gate);
        assert!(!has_sprite(&screen, Sprite::GateOpen) && !screen.has("timer"), "{spec}");
        screen.write("r");
        assert!(has_sprite(&screen, Sprite::GateOpen), "{spec}");
    }
}

#[test]
fn typing_a_pattern_does_not_walk_and_a_faulty_one_costs_nothing() {
    let mut screen = at_rung(3);
    type_pattern(&mut screen, "(ab");
    assert!(screen.has("unclosed group"));
    type_pattern(&mut screen, "(a|b)* ab");
    assert!(attempt(&screen).is_solved());
    assert_eq!((attempt(&screen).cost().total(), attempt(&screen).checks()), (0, 1));
}

#[test]
fn marks_that_cannot_be_the_rule_are_seen_to_be_so() {
    let mut screen = at("safe");
    assert!(screen.has("p is the plate"));
    screen.write("llrrrllkkrrr");
    screen.press(&[Key::Escape]);
    assert!(!screen.has("gone both ways"));
    screen.write("llkkrrr");
    assert!(screen.has("gone both ways"));
    screen.click("both");
    screen.click("Type a pattern");
    screen.write(".*pkk.*");
    screen.press(&[Key::Enter]);
    assert!(attempt(&screen).is_solved());
}

#[test]
fn a_lever_is_pulled_by_a_click() {
    let mut screen = at("regex:ab");
    let levers = screen.texts_in(Rect::from_min_size(Pos2::ZERO, vec2(540.0, 480.0)));
    let [a, b] = ["a", "b"].map(|name| levers.iter().find(|(text, _)| *text == name).unwrap().1 - vec2(0.0, 50.0));
    click_at(&mut screen, a, 1);
    click_at(&mut screen, b, 1);
    assert!(screen.has("After ab, the lamp is lit."));
}

#[test]
fn two_secrets_are_asked_for_in_turn() {
    let mut screen = at_rung(7);
    type_pattern(&mut screen, ".*(aa|bb)");
    assert!(screen.has("another secret") && screen.has("✔ Gate 1") && !attempt(&screen).is_solved());
    type_pattern(&mut screen, "b*ab*(ab*ab*ab*)*");
    assert!(attempt(&screen).is_solved());
}

#[test]
fn a_right_pattern_can_turn_to_a_question_in_other_letters() {
    let mut screen = at_rung(7);
    screen.click("Gate 2");
    type_pattern(&mut screen, "a");
    screen.click("Gate 1");
    screen.click("both");
    screen.write("ud");
    screen.click("Type a pattern");
    screen.press(&[Key::Escape]);
    assert_eq!(attempt(&screen).walk().len(), 2, "Esc only leaves the field");
    type_pattern(&mut screen, ".*(a[^ab]*a|b[^ab]*b)[^ab]*");
    assert!(attempt(&screen).is_confirmed(0));
}

#[test]
fn work_and_progress_outlast_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let store = || Store::in_folder(folder.path().to_owned());
    let mut screen = guessing(ladder::target(0), store());
    screen.write("dl");
    type_pattern(&mut screen, ".*b.*");
    screen.click("Next puzzle");
    screen.write("ul");
    screen.click("Add a state");
    let left = attempt(&screen).clone();
    drop(screen);
    assert_eq!(GuessTab::new(store()).next_rung(), 1);

    let mut screen = Screen::of("chimes");
    screen.viewer.set_guess_tab(GuessTab::new(store()), &mut screen.shell);
    screen.click("Guess");
    assert!(screen.has("✔ 3 actions, 1 check"));
    screen.click("Puzzle 2");
    assert_eq!(*attempt(&screen), left);
}

#[test]
fn a_file_reopens_its_own_puzzle_and_a_faulty_one_loses_nothing() {
    let (folder, mut screen) = (tempfile::tempdir().unwrap(), at_rung(4));
    screen.write("ull");
    let (work, path) = (attempt(&screen).clone(), folder.path().join("ann.guess"));
    std::fs::write(&path, hand_in::write(&Puzzle::of_rung(4), &work)).unwrap();

    let open = |screen: &mut Screen, path: &Path| {
        screen.click(" ▾");
        screen.click("A .guess file");
        screen.write(path.to_str().unwrap());
        screen.press(&[Key::Enter]);
    };
    let mut screen = at("chimes");
    open(&mut screen, &path);
    assert!(screen.has("Puzzle 5") && *attempt(&screen) == work);
    open(&mut screen, folder.path());
    assert!(screen.has("not an ordinary file") && *attempt(&screen) == work);
}

#[test]
fn a_dropped_file_opens_its_puzzle_from_any_tab() {
    let puzzle = Puzzle::of_rung(4);
    let mut work = Attempt::new(&puzzle);
    work.step(Default::default());
    let (text, mut screen) = (hand_in::write(&puzzle, &work), Screen::of("chimes"));
    drop_file(&mut screen, "Ann's work.GUESS", &format!("\u{feff}{text}"));
    assert!(screen.shell.mode == Mode::Guess && screen.has("Puzzle 5") && *attempt(&screen) == work);
    drop_file(&mut screen, "cut.guess", &text[..text.len() / 2]);
    assert!(screen.has("cut.guess:1:") && *attempt(&screen) == work);
}

#[test]
fn a_store_that_cannot_be_written_is_told_of() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut screen = guessing(ladder::target(0), Store::in_folder(file.path().to_owned()));
    screen.write("l");
    assert!(screen.has("Your work is not being kept") && screen.is_idle());
}
