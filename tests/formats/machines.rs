//! Moore and Mealy machines: their files, and the commands that take them.

use std::fs;

use automaze::automaton::{Alphabet, Automaton, Machine, SeededRng, seeded_rng};
use automaze::files::Source;
use automaze::formats::{dot, json};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::json;
use tempfile::TempDir;

use crate::common::{Finished, automaze_in};
use crate::{LIMIT, warnings};

const TURNSTILE: &str = r#"p -> q [label="coin/open"] p -> p [label="push/alarm"]
    q -> q [label="coin/refund"] q -> p [label="push/shut"]"#;
const LAMP: &str = r#"p [label="p/dark"] q [label="q/lit"]
    p -> q [label=flip] q -> p [label=flip] p -> p [label=wait] q -> q [label=wait]"#;

fn graph(statements: &str) -> String {
    format!("digraph {{ __start0 -> p; {statements} }}")
}

fn read(statements: &str) -> Result<Automaton, String> {
    dot::read_any(&Source::new("file", graph(statements)), LIMIT).map_err(|error| error.to_string())
}

#[track_caller]
fn machine(statements: &str) -> Machine {
    match read(statements) {
        Ok(Automaton::Machine(machine)) => machine,
        other => panic!("{other:?} from {statements}"),
    }
}

#[track_caller]
fn output(statements: &str, word: &str) -> String {
    let machine = machine(statements);
    machine.output(&machine.alphabet().parse(word).unwrap()).unwrap().to_owned()
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let jammed = TURNSTILE.replace("shut", "jam");
    for (name, statements) in [("turnstile.dot", TURNSTILE), ("lamp.dot", LAMP), ("jammed.dot", &jammed)] {
        fs::write(folder.path().join(name), graph(statements)).unwrap();
    }
    folder
}

fn command(folder: &TempDir, line: &str) -> Finished {
    automaze_in(folder.path(), &line.split(' ').collect::<Vec<_>>())
}

#[test]
fn each_way_to_label_a_mealy_machine_gives_the_same_one() {
    let plain = machine(r#"p -> p [label="a/x"] p -> p [label="b/x"] p -> p [label="c/y"]"#);
    for edges in [
        r#"p -> p [label=" a / x "] p -> p [label="b -> x"] p -> p [label="c → y"]"#,
        r#"p -> p [label="a,b/x"] p -> p [label="c/y"] p -> p [label="c/y"]"#,
        r#"p -> p [label="a/x, b/x; c/y"]"#,
        r#"p -> p [label="c / y\na, b / x"]"#,
        r#"p -> p [label=<a | b<br />x>] p -> p [label=<c<br/>y>]"#,
        r#"p -> p [label=<a/x<br/>b/x<br/>c/y>]"#,
    ] {
        assert_eq!(machine(edges), plain, "{edges}");
    }
}

#[test]
fn an_output_is_all_that_follows_the_first_slash() {
    for (input, reply) in [
        ("SYN(V,0)", "RST(ZERO,0)"),
        ("get", "text/html, text/plain"),
        ("scan", "A|B & C"),
        ("poll", ""),
        ("ask", "1,2"),
    ] {
        assert_eq!(output(&format!("p -> p [label=\"{input}/{reply}\"]"), input), reply);
    }
    assert_eq!(output("p -> p [label=<hello<br/>Alert / Closed>]", "hello"), "Alert / Closed");
}

#[test]
fn each_way_to_label_a_moore_machine_gives_the_same_one() {
    for (dark, lit) in [("p|dark", "q|lit"), ("{ p | dark }", "{ q | lit }"), ("p / dark", "q / lit")] {
        for shape in ["", "node [shape=record] "] {
            let statements = shape.to_owned() + &LAMP.replace("p/dark", dark).replace("q/lit", lit);
            assert_eq!(machine(&statements), machine(LAMP));
        }
    }
    assert_eq!([output(LAMP, ""), output(LAMP, "flip wait")], ["dark", "lit"]);
}

#[test]
fn a_missing_transition_gives_undefined_for_ever() {
    let partial = r#"p -> q [label="a/x"] p -> p [label="b/y"] q -> p [label="a/y"]"#;
    assert_eq!(["aa", "ab", "aba"].map(|word| output(partial, word)), ["y", "undefined", "undefined"]);
    assert!(warnings(".dot", &graph(partial)).contains("state `q` has no transition on `b`"));
    assert_eq!(output(&partial.replace('x', "undefined"), "ab"), "undefined'");
    assert_eq!(warnings(".dot", &graph(TURNSTILE)), "");
}

#[test]
fn a_faulty_machine_is_refused_with_the_cause() {
    for (statements, cause) in [
        (format!(r#"{TURNSTILE} q -> p [label="push/open"]"#), "`q` already has another transition on `push`"),
        (format!("{TURNSTILE} q -> p [label=kick]"), "is not `input/output`"),
        (format!("{TURNSTILE} q -> p"), "no input"),
        (format!("{TURNSTILE} __start1 -> q"), "several start states"),
        (format!("{LAMP} q -> r [label=smash]"), "state `r` has no output"),
    ] {
        let error = read(&statements).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

fn awkward_name(rng: &mut SeededRng) -> String {
    const PIECES: [&str; 20] = [
        "a", "b", "0.5", "/", "|", ",", " ", "\n", "\"", "\\", "{", "}", "<", "->", "&amp;", "ε", "(", ";", "R",
        "\u{1b}",
    ];
    (0..rng.random_range(1..5)).map(|_| *PIECES.choose(rng).unwrap()).collect()
}

#[test]
fn any_machine_survives_dot_and_json() {
    let rng = &mut seeded_rng(1);
    for round in 0..2_000 {
        let alphabet = Alphabet::new((0..3).map(|_| awkward_name(rng))).unwrap();
        let outputs = [awkward_name(rng), awkward_name(rng), String::new()];
        let table: Vec<usize> = (0..15).map(|_| rng.random_range(0..5)).collect();
        let step = |state: usize, input: usize| (table[3 * state + input], &outputs[table[14 - state - input] % 3]);
        let machine = if round % 2 == 0 {
            Machine::mealy(&alphabet, 0, 5, |&state, input| step(state, input.index()))
        } else {
            Machine::moore(&alphabet, 0, 5, |&state, input| step(state, input.index()).0, |state| &outputs[state % 3])
        };
        let machine = machine.unwrap();
        let (as_dot, as_json) = (dot::write_machine(&machine), json::write_machine(&machine));
        let expected = Ok(Automaton::Machine(machine.minimise()));
        assert_eq!(dot::read_any(&Source::new("file", &as_dot), LIMIT), expected, "{as_dot}");
        assert_eq!(json::read_any(&Source::new("file", &as_json), LIMIT), expected, "{as_json}");
    }
}

#[test]
fn a_table_may_be_in_any_order_and_must_be_sound() {
    let table = json!({"format": "automaze-machine", "version": 1, "machine": "mealy", "alphabet": ["push", "coin"],
        "start": 1, "transitions": [[1, 0], [1, 0]], "outputs": [["shut", "refund"], ["alarm", "open"]]});
    let read = |table: &serde_json::Value| json::read_any(&Source::new("file", table.to_string()), LIMIT);
    assert_eq!(read(&table), Ok(Automaton::Machine(machine(TURNSTILE))));
    for (field, value, cause) in [
        ("version", json!(2), "version 2"),
        ("machine", json!("dfa"), "`moore` or `mealy`"),
        ("machine", json!("moore"), "expected a string"),
        ("start", json!(2), "names state 2"),
        ("transitions", json!([[1, 0], [1, 7]]), "names state 7"),
        ("outputs", json!([["shut", "refund"]]), "`outputs` has 1 items"),
        ("outputs", json!([["shut", "refund"], ["alarm"]]), "`outputs[1]`"),
        ("outputs", json!([["shut", null], ["alarm", "open"]]), "`outputs[0]`"),
    ] {
        let mut faulty = table.clone();
        faulty[field] = value;
        let error = read(&faulty).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_target_is_learned_as_each_kind_of_machine() {
    let folder = folder();
    let scene = r#"Scene(name: "Pit", map: ["k@$.G", "~...."], legend: {'k': Key("gold")})"#;
    fs::write(folder.path().join("pit.ron"), scene).unwrap();
    for target in ["turnstile.dot", "lamp.dot", "regex:(a|b)*abb", "pit.ron", "figure-one", "rover", "tightrope"] {
        for kind in ["moore", "mealy"] {
            let run = format!("run {target} --machine {kind} --json --out m.dot --out m.json --out m.svg");
            let report = command(&folder, &run).exits(0).json();
            let truth = command(&folder, &format!("check {target} --machine {kind} --json")).exits(0).json();
            assert_eq!([&report["verdict"], &report["machine"]], ["exact", kind]);
            assert_eq!(report["states"], truth["states"]);
            command(&folder, &format!("compare {target} m.dot")).exits(0);
            command(&folder, "compare m.dot m.json").exits(0);
        }
    }
    command(&folder, "check pit.ron --machine mealy --json")
        .prints("(0,0); holding gold")
        .prints("pushed (2,0) to (3,0)");
    command(&folder, "run figure-one --blind --machine moore").exits(0).prints("exact, 5 states of a Moore machine");
}

#[test]
fn states_are_those_of_the_minimal_machine_of_the_kind() {
    let folder = folder();
    for (target, states) in [
        ("turnstile.dot", 2),
        ("turnstile.dot --machine moore", 5),
        ("regex:(a|b)*a --machine moore", 2),
        ("regex:(a|b)*a --machine mealy", 1),
    ] {
        assert_eq!(command(&folder, &format!("run {target} --json")).exits(0).json()["states"], states, "{target}");
    }
    command(&folder, "run turnstile.dot").exits(0).prints("coin   s1    open");
    command(&folder, "bench turnstile.dot lamp.dot --seeds 1..2").exits(0).prints("2/2");
}

#[test]
fn what_cannot_be_had_is_refused_with_the_cause() {
    let folder = folder();
    command(&folder, "new lamp.ron --from lamp.dot").exits(2).tells("this is a Moore machine");
    for (line, cause) in [
        ("run turnstile.dot --machine dfa", "no DFA: leave out --machine dfa"),
        ("run lamp.dot --blind", "would see nothing: leave out --blind"),
        ("run lamp.dot --learner rpni", "`rpni` learns only DFAs: use --learner lazy-iid"),
        ("run lamp.dot --out lamp.jff", "only a DFA as JFLAP"),
        ("check lamp.dot --machine dfa", "is a Moore machine"),
        ("check lamp.dot --max-states 1", "limit of 1 states (--max-states)"),
        ("sample turnstile.dot --characteristic", "is a Mealy machine"),
    ] {
        command(&folder, line).exits(2).tells(cause);
    }
}

#[test]
fn a_difference_is_shown_with_both_outputs() {
    let folder = folder();
    let told = "differs on the word coin push\n  turnstile.dot gives `shut`\n  jammed.dot gives `jam`";
    command(&folder, "compare turnstile.dot jammed.dot").exits(1).prints(told);
    let report = command(&folder, "compare turnstile.dot lamp.dot --json").exits(1).json();
    assert_eq!((&report["counterexample"], &report["outputs"]), (&json!("coin"), &json!(["open", null])));
    command(&folder, "run turnstile.dot --max-actions 2").exits(1).prints("the hypothesis gives");
}
