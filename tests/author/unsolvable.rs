//! An empty language is a success only where the scene says that it is meant.

use crate::common::{automaze, automaze_in};
use crate::{folder_with, scene};

#[test]
fn no_command_succeeds_on_it_unless_the_scene_expects_it() {
    for (expect, status) in [("", 1), ("states: 1", 1), ("solvable: true", 1), ("solvable: false", 0)] {
        let folder = folder_with(&[("a.ron", &scene("@#G", &format!("expect: ({expect})")))]);
        for command in ["run", "bench", "test"] {
            automaze_in(folder.path(), &[command, "a.ron"]).exits(status).prints("nothing is accepted");
            automaze_in(folder.path(), &[command, "a.ron", "--json"]).exits(status);
        }
        automaze_in(folder.path(), &["run", "a.ron", "--json"]).tells("nothing is accepted");
        let check = automaze_in(folder.path(), &["check", "a.ron"]).exits(0).prints("(solvable: false, states: 1)");
        assert_eq!(check.stderr.contains("unsolvable"), status == 1);
    }
    automaze(&["run", "regex:a{9}", "--words", "a", "--learner", "rpni"]).exits(1).prints("nothing is accepted");
}

#[test]
fn a_solution_fails_a_scene_that_expects_none() {
    let folder = folder_with(&[("a.ron", &scene("@.G", "expect: (solvable: false)"))]);
    automaze_in(folder.path(), &["test", "a.ron"])
        .exits(1)
        .prints("line 2: expected no solution, and there is one: RR");
}
