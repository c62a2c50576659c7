//! The handed-in file, and the store.

use std::fs;

use automaze::classroom::Over::Marks;
use automaze::classroom::{Attempt, Notebook, Puzzle, Store, hand_in};
use automaze::files::{InputError, Source};

use crate::common::automaze_in;
use crate::common::mutation::survives;
use crate::{drawn, puzzle, typed, worked};

fn read(text: &str, puzzle: &Puzzle) -> Result<Attempt, String> {
    hand_in::read(&Source::new("work.guess", text), puzzle).map_err(|error| error.to_string())
}

/// As the first release with guess mode wrote it. Every later one must read it.
const VERSION_1: &str = include_str!("version-1.guess");

fn adas_work() -> Attempt {
    let guesses = [typed(Marks, ".*a"), drawn(Marks, "0b1", &[1])];
    let mut attempt = worked(&Puzzle::of_rung(0), &["R", "DLURR"], &guesses);
    attempt.student = "Ada \"L\" Ñ".to_owned();
    attempt
}

#[test]
fn work_is_reopened_whole() {
    let (puzzle, attempt) = (Puzzle::of_rung(0), adas_work());
    let text = hand_in::write(&puzzle, &attempt);
    assert_eq!(read(&text, &puzzle).as_ref(), Ok(&attempt));
    assert_eq!(read(VERSION_1, &puzzle), Ok(attempt), "{text}");
    assert_eq!(hand_in::rung(&Source::new("", text)), Ok(Some(0)));
}

#[test]
fn the_file_does_not_depend_on_the_secret() {
    let [one, other] = ["regex:a*b", "regex:(ab)*"].map(puzzle);
    let [first, second] = [one, other].map(|puzzle| hand_in::write(&puzzle, &worked(&puzzle, &["ab", "b"], &[])));
    assert_eq!(first, second);

    let chimes = puzzle("chimes");
    let text = hand_in::write(&chimes, &worked(&chimes, &["LLURRRRDRR"], &[typed(Marks, ".*")])).to_lowercase();
    assert!(!["chimes", "tune", "rgb"].iter().any(|secret| text.contains(secret)), "{text}");
}

#[test]
fn a_claim_to_be_right_is_not_believed() {
    let puzzle = Puzzle::of_rung(0);
    assert!(read(VERSION_1, &puzzle).unwrap().is_solved());
    assert!(!read(&VERSION_1.replace(r#"{"b":1}"#, r#"{"a":1}"#), &puzzle).unwrap().is_solved());
}

#[test]
fn a_faulty_file_is_refused_by_its_cause() {
    for (old, new, cause) in [
        (r#""version":1"#, r#""version":2"#, "version 2"),
        ("automaze-guess", "automaze-dfa", "not handed-in work"),
        (r#"{"b":1}"#, r#"{"b":2}"#, "no state 2"),
        (r#""start":0"#, r#""start":7"#, "no state 7"),
        (r#""walks":[["#, r#""walks":[[9,"#, "action 9"),
        ("[true]", "[]", "each question"),
        (r#""checks":2"#, r#""checks":-2"#, "work.guess:1:"),
    ] {
        let error = read(&VERSION_1.replace(old, new), &Puzzle::of_rung(0)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(read(VERSION_1, &Puzzle::of_rung(2)).unwrap_err().contains("another puzzle, ladder-1"));
}

#[test]
fn watch_refuses_what_cannot_be_guessed_or_opened_before_any_window() {
    let folder = tempfile::tempdir().unwrap();
    let chimes = puzzle("chimes");
    for (name, text) in [
        ("ada.guess", VERSION_1),
        ("bo.guess", &hand_in::write(&chimes, &Attempt::new(&chimes))),
        ("mealy.dot", r#"digraph { __start0 -> p; p -> p [label="a/x"] }"#),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (args, cause) in [
        (&["mealy.dot"][..], "cannot be guessed at"),
        (&["chimes", "--show-errors"], "cannot be used with"),
        (&["ada.guess"], "give it to --open"),
        (&["chimes", "--open", "ada.guess"], "another puzzle, ladder-1"),
        (&["--open", "bo.guess"], "give its TARGET too"),
    ] {
        automaze_in(folder.path(), &[&["watch", "--guess"], args].concat()).exits(2).tells(cause);
    }
}

const PIECES: [&str; 6] = ["1", "7", "99999", "{}", "null", "true"];

#[test]
fn a_damaged_file_is_refused_or_can_be_worked_on() {
    let puzzle = Puzzle::of_rung(0);
    survives(&[VERSION_1], &PIECES, 20_000, "mutant", |source| {
        let mut attempt = hand_in::read(source, &puzzle)?;
        assert_eq!(read(&hand_in::write(&puzzle, &attempt), &puzzle).as_ref(), Ok(&attempt));
        Notebook::new(&puzzle, &attempt, 0, Marks);
        attempt.check(&puzzle, 0).ok();
        Ok::<_, InputError>(())
    });
}

#[test]
fn a_damaged_file_in_the_store_is_passed_over_and_left_as_it_is() {
    let puzzle = Puzzle::of_rung(0);
    survives(&[VERSION_1], &PIECES, 600, "passed over", |source| {
        let folder = tempfile::tempdir().unwrap();
        let (mut store, file) = (Store::in_folder(folder.path().to_owned()), folder.path().join("ladder-1/old.guess"));
        fs::create_dir(folder.path().join("ladder-1")).unwrap();
        fs::write(&file, &source.text).unwrap();
        let resumed = store.resume(&puzzle);
        assert_eq!(store.solution(&puzzle), resumed.clone().filter(Attempt::is_solved));
        store.save(&puzzle, &adas_work()).unwrap();
        assert!(store.solution(&puzzle).is_some());
        assert!(resumed.is_some() || fs::read_to_string(&file).unwrap() == source.text);
        resumed.map(drop).ok_or("passed over")
    });
}

#[test]
fn two_windows_lose_nothing_of_each_others() {
    let folder = tempfile::tempdir().unwrap();
    let window = || Store::in_folder(folder.path().join("guesses"));
    let (first, second) = (Puzzle::of_rung(0), Puzzle::of_rung(1));
    window().save(&first, &worked(&first, &["R"], &[])).unwrap();

    let (mut one, mut other) = (window(), window());
    assert_eq!(one.resume(&first), other.resume(&first));
    one.save(&first, &adas_work()).unwrap();
    other.save(&first, &worked(&first, &["R", "UU"], &[])).unwrap();
    other.resume(&second);
    other.save(&second, &worked(&second, &["UL"], &[typed(Marks, ".*a")])).unwrap();
    one.resume(&second);
    one.save(&second, &Attempt::new(&second)).unwrap();

    assert_eq!(
        [&first, &second, &Puzzle::of_rung(2)].map(|it| window().solution(it).map(|it| it.cost().total())),
        [Some(8), Some(3), None]
    );
    assert_eq!(folder.path().join("guesses/ladder-1").read_dir().unwrap().count(), 2);
}

#[test]
fn sittings_do_not_pile_up_and_look_alikes_are_kept_apart() {
    let folder = tempfile::tempdir().unwrap();
    let (own, alike) = (puzzle("regex:a*b"), puzzle("regex:b*a"));
    for sitting in 0..3 {
        let mut store = Store::in_folder(folder.path().to_owned());
        let mut attempt = store.resume(&own).unwrap_or_else(|| Attempt::new(&own));
        assert_eq!(attempt.cost().steps, sitting);
        attempt.step(Default::default());
        store.save(&own, &attempt).unwrap();
        assert_eq!(store.resume(&alike), None);
    }
    let kept = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(kept.read_dir().unwrap().count(), 1);
}
