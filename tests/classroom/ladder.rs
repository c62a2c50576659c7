//! Each rung is fair: its hint is true, and short walks are enough to find the rule.

use std::path::Path;

use automaze::author::testing::{Settings, Status, find_scenes, test_all};
use automaze::automaton::Word;
use automaze::classroom::Over::{Actions, Marks};
use automaze::classroom::{Guess, Puzzle, ladder};

use crate::{drawn, mistake, typed};

/// For each question, a drawing of the size that the hint promises.
fn answers() -> [Vec<Guess>; 10] {
    [
        vec![drawn(Marks, "0b1", &[1])],
        vec![drawn(Marks, "0a1 1b0", &[1])],
        vec![drawn(Marks, "0b1 1b0", &[1])],
        vec![drawn(Actions, "0a1 1b2 2a1 2b0", &[2])],
        vec![drawn(Marks, "0a1 0c2 1c3 2a3 0b4 1b4 2b4 3b4", &[3])],
        vec![drawn(Actions, "0L1 0R1 0w1 1L2 1R2 1w2 2L0 2R0 2w0", &[2])],
        vec![drawn(Marks, "0b1 1a2 1c0 2a3 2b1 2c0", &[3])],
        vec![drawn(Marks, "0a1 0b2 1a3 1b2 2a1 2b4 3b2 4a1", &[3, 4]), drawn(Marks, "0a1 1a2 2a0", &[1])],
        vec![drawn(Actions, "011 110 102 201", &[0])],
        vec![drawn(Marks, "0a1 1a2 2a3 3a4 4a0 1b2 2b4 3b1 4b3", &[3])],
    ]
}

#[test]
fn each_has_a_small_answer_and_any_slip_in_it_shows_on_a_short_walk() {
    for (rung, answers) in answers().into_iter().enumerate() {
        let puzzle = Puzzle::of_rung(rung);
        assert_eq!(puzzle.questions().len(), answers.len());
        for (question, answer) in answers.iter().enumerate() {
            assert_eq!(mistake(&puzzle, answer, question), None, "rung {rung}");
            let (states, letters) = (answer.drawing.states.len(), puzzle.alphabet(answer.over));
            for (from, to) in (0..states).flat_map(|from| (0..states).map(move |to| (from, to))) {
                for letter in letters.names() {
                    let mut slip = answer.clone();
                    slip.drawing.set_arrow(from, letter, Some(to));
                    let shown: Option<Word> = mistake(&puzzle, &slip, question).map(|mistake| mistake.word);
                    assert!(shown.is_none_or(|word| word.len() <= 24), "rung {rung}: {from}{letter}{to}");
                }
            }
            for lazy in [".*", "∅", ".+"] {
                assert!(mistake(&puzzle, &typed(answer.over, lazy), question).is_some(), "rung {rung}: {lazy}");
            }
        }
    }
}

#[test]
fn the_rungs_are_the_folders_scenes_and_the_agent_learns_them() {
    let files = find_scenes(&[Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes/ladder")]).unwrap();
    assert_eq!(files.len(), ladder::RUNGS.len());
    for result in test_all(&files, &Settings { seeds: 1, ..Settings::default() }, |_| {}) {
        assert_eq!(result.status, Status::Passed, "{result:#?}");
    }
    assert!(ladder::RUNGS.is_sorted_by_key(|rung| rung.minutes));
    assert_eq!((ladder::find("Ladder-10"), ladder::find("ladder-11")), (Some(9), None));
}
