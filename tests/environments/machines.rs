//! Programs learned as machines, their references, and hints.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::common::{BINARY, Finished, automaze_in};

const COUNTER: &str = r#"digraph { __start0 -> p
    p -> q [label="tick/one"] q -> r [label="tick/one"] r -> p [label="tick/ring & wrap"]
    p -> p [label="undo/no"] q -> p [label="undo/ok"] r -> q [label="undo/ok"] }"#;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("counter.dot"), COUNTER).unwrap();
    fs::write(folder.path().join("broken.dot"), COUNTER.replace("ring & wrap", "clunk")).unwrap();
    folder
}

/// `SERVE` stands for a program that serves the target after it.
fn command(folder: &TempDir, line: &str) -> Finished {
    let words = line.split(' ').flat_map(|word| if word == "SERVE" { vec!["--", BINARY, "serve"] } else { vec![word] });
    automaze_in(folder.path(), &words.collect::<Vec<_>>())
}

/// Runs a program that gives these answers to a reset, to `a` and to `b`.
fn answering(folder: &TempDir, options: &str, [reset, a, b]: [&str; 3]) -> Finished {
    let script = format!(
        r#"echo '{{"actions": ["a", "b"]}}'
        while read -r line; do case $line in *reset*) echo '{reset}';; *'"a"'*) echo '{a}';; *) echo '{b}';; esac; done"#
    );
    fs::write(folder.path().join("answers.sh"), script).unwrap();
    command(folder, &format!("run --effort 0.02 {options} -- sh answers.sh"))
}

#[test]
fn a_reference_costs_a_program_what_the_target_itself_costs() {
    let folder = folder();
    for (target, kind) in [
        ("counter.dot", "mealy"),
        ("counter.dot", "moore"),
        ("regex:(a|b)*abb", "dfa"),
        ("regex:(a|b)*abb", "mealy"),
        ("tightrope", "dfa"),
        ("tightrope", "moore"),
        ("key-and-door", "mealy"),
    ] {
        let options = format!("run --json --learner lazy-iid --machine {kind}");
        let direct = command(&folder, &format!("{options} {target}")).exits(0).json();
        let served = command(&folder, &format!("{options} --reference {target} SERVE {target}")).exits(0).json();
        for field in ["verdict", "stopped", "states", "steps", "resets"] {
            assert_eq!(served[field], direct[field], "{field} of {target} as {kind}");
        }
    }
    command(&folder, "run --reference counter.dot SERVE counter.dot").exits(0).prints("exact, 3 states of a Mealy");
}

#[test]
fn a_reference_must_have_the_programs_actions() {
    let folder = folder();
    let both = "only the reference has {tick, undo}, and only the program has {a, b}";
    command(&folder, "run --reference counter.dot SERVE regex:ab").exits(2).tells(both);
    command(&folder, "run --reference regex:ac SERVE regex:ab").exits(2).tells("only the reference has {c}");
    command(&folder, "run --reference counter.dot counter.dot").exits(2).tells("only to a program");
    for pattern in ["a*", "[^b]*a|()"] {
        let served = if pattern == "a*" { "regex:a* --alphabet ab" } else { "regex:(a|c)*a|() --alphabet abc" };
        command(&folder, &format!("run --reference regex:{pattern} SERVE {served}")).exits(0).prints("exact");
    }
}

#[test]
fn a_program_that_departs_from_its_reference_differs() {
    let folder = folder();
    fs::write(folder.path().join("kept.dot"), "an earlier result").unwrap();
    let run = command(&folder, "run --json --out kept.dot --reference counter.dot SERVE broken.dot").exits(1);
    let run = run.tells("the program gives `clunk`, and the reference `ring & wrap`");
    assert_eq!([&run.json()["verdict"], &run.json()["stopped"]], ["differs", "contradicted"]);
    assert_eq!(fs::read_to_string(folder.path().join("kept.dot")).unwrap(), "an earlier result");

    command(&folder, "run --unaided --effort 0.02 --out whole.dot --reference counter.dot SERVE broken.dot")
        .exits(1)
        .prints("`clunk`");
    command(&folder, "compare whole.dot broken.dot").exits(0);
}

#[test]
fn outputs_are_the_views_own_text_and_need_no_verdict() {
    let folder = folder();
    let answers = ["{}", r#"{"view": "Server Hello"}"#, r#"{"view": {"y": null, "x": [1]}, "accepted": true}"#];
    answering(&folder, "--machine mealy --out m.json", answers).exits(0).prints("unverified, 1 state of a Mealy");
    let outputs = command(&folder, "check m.json --json").json()["outputs"].take();
    assert_eq!(outputs, json!(["Server Hello", r#"{"x":[1],"y":null} accepted"#]));

    answering(&folder, "--machine mealy", ["{}", r#"{"view": 1}"#, r#"{"view": "1"}"#])
        .exits(2)
        .tells("both be the output `1`");
    answering(&folder, "--machine mealy", ["{}", r#"{"output": 1}"#, "{}"])
        .exits(2)
        .tells("neither `view` nor `accepted`");
}

#[test]
fn a_program_with_outputs_that_is_learned_as_a_dfa_is_told_so() {
    let folder = folder();
    command(&folder, "run --max-actions 2000 SERVE counter.dot").exits(1).tells("--machine mealy");
    answering(&folder, "--seed 1", [r#"{"view": 0}"#; 3])
        .exits(2)
        .tells("missing field `accepted`")
        .tells("--machine mealy");
    assert!(
        !answering(&folder, "--max-actions 2000", [r#"{"accepted": false}"#; 3]).exits(1).stderr.contains("--machine")
    );
}

#[test]
fn a_resumed_run_names_its_outputs() {
    for (target, truth) in
        [("SERVE counter.dot", "counter.dot"), ("counter.dot", "counter.dot"), ("key-and-door", "key-and-door")]
    {
        // A journal that was begun for a DFA holds no names.
        for begun_as in ["mealy", "dfa"].into_iter().filter(|&kind| kind != "dfa" || target != "counter.dot") {
            let folder = folder();
            command(&folder, &format!("run --journal j --machine {begun_as} --max-actions 500 {target}"));
            let resume = || {
                let options = "--effort 0.02 --without factoring --journal j --machine mealy --json --out m.dot";
                command(&folder, &format!("run {options} {target}")).exits(0).json()
            };
            for _ in 0..2 {
                assert_ne!(resume()["replayed"], 0);
                command(&folder, &format!("compare m.dot {truth}")).exits(0);
            }
            let journal = fs::read_to_string(folder.path().join("j")).unwrap();
            if begun_as == "dfa" {
                assert!(journal.contains(r#""version":1"#) && !journal.split_once('\n').unwrap().1.contains('"'));
            } else if target == truth {
                assert_eq!(resume()["steps"], 0);
            }
        }
    }
}

#[test]
fn a_hint_opens_a_lock_and_the_agent_finds_the_rest() {
    let (folder, code) = (folder(), "abbacabcbacbbaccabca");
    let run = format!("run regex:{code}(ab)* --max-actions 20000 --json");
    command(&folder, &run).exits(1);
    assert_eq!(command(&folder, &format!("{run} --hint {code} --hint cc")).exits(0).json()["verdict"], "exact");
    command(&folder, &format!("{run} --hint abx")).exits(2).tells("--hint: in `abx`, `x` is not a symbol");
}

#[test]
fn a_run_is_still_exact_without_any_one_part() {
    let folder = folder();
    for part in automaze::Options::parts() {
        command(&folder, &format!("run counter.dot --max-actions 20000 --without {part}")).exits(0);
    }
    command(&folder, "run counter.dot --without luck").exits(2).tells("possible values");
}
