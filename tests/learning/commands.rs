//! `run` and `bench`, as a user types them.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::common::{BINARY, automaze, automaze_in};

#[test]
fn the_papers_example_takes_24_queries() {
    let report = automaze(&["run", "figure-one", "--words", "b,a,aa", "--json"]).exits(0).json();
    for (field, value) in
        [("verdict", json!("exact")), ("states", json!(5)), ("queries", json!(24)), ("examples", json!(3))]
    {
        assert_eq!(report[field], value);
    }
    assert!(report["counterexample"].is_null() && report["learner"] == "iid");
}

#[test]
fn a_run_ends_with_the_map_the_verdict_the_costs_and_the_tables() {
    automaze(&["run", "key-and-door"])
        .exits(0)
        .prints("#k.#..#")
        .prints("exact, 18 states")
        .prints("querying")
        .prints("*s14");
    automaze(&["run", "figure-one", "--words", "b, a ,aa,λ,", "--table"]).exits(0).prints("{b, aa}");
}

#[test]
fn a_wrong_hypothesis_exits_with_1_and_is_still_written() {
    let folder = tempfile::tempdir().unwrap();
    let report =
        automaze_in(folder.path(), &["run", "figure-one", "--words", "b", "--json", "--out", "b.dot"]).exits(1).json();
    assert_eq!((&report["verdict"], &report["counterexample"]), (&json!("differs"), &json!("aa")));
    automaze_in(folder.path(), &["compare", "b.dot", "regex:b"]).exits(0);
}

#[test]
fn iid_at_its_budget_names_lazy_iid() {
    automaze(&["run", "labyrinth", "--learner", "iid", "--max-actions", "50000"])
        .exits(1)
        .prints("budget")
        .tells("lazy-iid");
}

#[test]
fn bad_usage_names_its_cause() {
    automaze(&["run", "figure-one", "--learner", "id"]).exits(2).tells("--words").tells("--examples teacher");
    automaze(&["run", "figure-one", "--words", "a,ac"]).exits(2).tells("`c` is not a symbol");
    automaze(&["run", "chimes", "--table"]).exits(2).tells("--learner iid");
    automaze(&["bench", "chimes", "--seeds", "5..1"]).exits(2).tells("before the first");
}

#[cfg(unix)]
#[test]
fn an_interrupt_still_reports_and_writes_the_hypothesis() {
    use std::io::BufRead;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let arguments =
        ["run", "labyrinth", "--blind", "--max-states", "5", "--effort", "1e9", "--json", "--out", "so-far.dot"];
    let mut command = Command::new(BINARY);
    command.current_dir(folder.path()).args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // The note about going on unaided comes once the interrupt is being listened for.
    std::io::BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["stopped"]), (Some(1), &json!("interrupted")));
    assert!(std::fs::read_to_string(folder.path().join("so-far.dot")).unwrap().contains("__start0 -> s0"));
}

#[test]
fn a_split_seed_range_gives_the_same_rows_as_run() {
    let rows = |arguments: &[&str]| -> Vec<Value> {
        let output = automaze(&[arguments, &["chimes", "--json"]].concat()).exits(0).stdout;
        let mut rows: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        rows.iter_mut().for_each(|row| row["seconds"] = Value::Null);
        rows
    };
    let parts = [rows(&["bench", "--seeds", "1..3"]), rows(&["run", "--seed", "4"]), rows(&["bench", "--seed", "5"])];
    assert_eq!(rows(&["bench"]), parts.concat());
}

#[test]
fn bench_prints_a_table_and_writes_a_plot() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        ["bench", "figure-one", "regex:a<b", "--learners", "iid,lazy-iid", "--seeds", "1..3", "--out", "costs.svg"];
    let table = automaze_in(folder.path(), &arguments).exits(0).stdout;
    assert_eq!(table.matches("3/3").count(), 4, "{table}");
    let plot = std::fs::read_to_string(folder.path().join("costs.svg")).unwrap();
    assert!(roxmltree::Document::parse(&plot).unwrap().descendants().any(|node| node.text() == Some("regex:a<b")));
}

fn read_csv(path: &std::path::Path) -> Vec<HashMap<String, String>> {
    csv::Reader::from_path(path).unwrap().deserialize().collect::<Result<_, _>>().unwrap()
}

#[test]
fn the_baselines_go_by_either_name() {
    for (typed, reported) in [("lstar", "lstar"), ("L-Star", "lstar"), ("kv", "kv"), ("kearns-vazirani", "kv")] {
        assert_eq!(
            automaze(&["run", "key-and-door", "--learner", typed, "--json"]).exits(0).json()["learner"],
            reported
        );
    }
}

#[test]
fn bench_writes_runs_and_curves_in_which_names_stay_text() {
    const NAME: &str = "=1+1,\u{a0}'&.dot";
    let folder = tempfile::tempdir().unwrap();
    automaze_in(folder.path(), &["run", "figure-one", "--out", NAME]).exits(0);
    let files = ["--out", "runs.csv", "--csv", "runs.txt", "--curve", "curves.csv", "--curve", "curves.svg"];
    let arguments = ["bench", NAME, "key-and-door", "--learners", "lstar,kv", "--seeds", "1..2", "--json"];
    let reports = automaze_in(folder.path(), &[&arguments[..], &files].concat()).exits(0).stdout;
    let [runs, same, curves] = ["runs.csv", "runs.txt", "curves.csv"].map(|name| read_csv(&folder.path().join(name)));
    assert_eq!((runs.len(), &runs, &runs[0]["target"]), (8, &same, &format!("'{NAME}")));
    for (run, report) in runs.iter().zip(reports.lines()) {
        let report: Value = serde_json::from_str(report).unwrap();
        for field in ["learner", "seed", "verdict", "stopped", "states", "steps", "resets", "queries"] {
            assert_eq!(run[field], report[field].to_string().trim_matches('"'));
        }
        let last =
            curves.iter().rfind(|row| ["target", "learner", "seed"].iter().all(|&key| row[key] == run[key])).unwrap();
        assert_eq!(
            (&last["actions"], &last["states"], last["accuracy"].parse()),
            (&run["actions"], &run["states"], Ok(1.0))
        );
    }
    let plot = std::fs::read_to_string(folder.path().join("curves.svg")).unwrap();
    assert!(roxmltree::Document::parse(&plot).unwrap().descendants().any(|node| node.text() == Some(NAME)));
}

#[test]
fn with_no_true_automaton_accuracy_is_empty_and_has_no_plot() {
    let folder = tempfile::tempdir().unwrap();
    let curve = |file| automaze_in(folder.path(), &["bench", "key-and-door", "--max-states", "5", "--curve", file]);
    curve("curve.csv").exits(0);
    let rows = read_csv(&folder.path().join("curve.csv"));
    assert!(rows.len() > 5 && rows.iter().all(|row| row["accuracy"].is_empty()));
    curve("curve.svg").exits(2).tells("no accuracy to plot").tells("--max-states");
    curve("curve.png").exits(2).tells(".csv or .svg");
}

#[test]
fn a_program_with_a_reference_has_the_curve_and_the_costs_of_that_target() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |arguments: &[&str]| automaze_in(folder.path(), arguments);
    in_folder(&["run", "key-and-door", "--machine", "mealy", "--out", "mealy.dot"]).exits(0);
    in_folder(&["run", "mealy.dot", "--learner", "kv", "--seed", "2", "--curve", "run.csv"]).exits(0);
    let bench = ["bench", "--learner", "kv", "--seeds", "1..2", "--curve", "bench.csv", "--reference", "mealy.dot"];
    in_folder(&[&bench[..], &["--", BINARY, "serve", "mealy.dot"]].concat()).exits(0).prints("2/2");
    let [run, mut bench] = ["run.csv", "bench.csv"].map(|name| read_csv(&folder.path().join(name)));
    bench.retain_mut(|row| ["target", "learner", "seed"].map(|key| row.remove(key).unwrap())[2] == "2");
    assert!(run.len() > 1 && run == bench, "{run:?} {bench:?}");
}

#[test]
fn bench_says_what_is_wrong_with_a_program() {
    let bench = |options: &[&str]| automaze(&[&["bench"], options, &["--", BINARY, "serve", "regex:ab"]].concat());
    bench(&["--reference", "regex:ba"]).exits(1).tells("seed 5: the program and its reference disagree");
    bench(&["--curve", "curve.svg"]).exits(2).tells("--reference");
    bench(&["chimes"]).exits(2).tells("not both");
    automaze(&["bench", "chimes", "--reference", "chimes"]).exits(2).tells("only to a program");
}
