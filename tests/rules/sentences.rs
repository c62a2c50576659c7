//! Rules in words.

use automaze::automaton::{Alphabet, Dfa, StateId};
use automaze::environment::DfaEnvironment;
use automaze::files::Source;
use automaze::run::target::Target;
use automaze::run::{Event, Hooks, Options, Rule};
use automaze::world::{Cell, built_in};

use crate::{learn, parse};

#[test]
fn the_gallerys_rules_can_be_read() {
    for (name, sentence) in [
        ("chimes", "the gate is open after r g b in a row"),
        ("office", "coffee and mail in either order, then the desk"),
        ("rover", "never l/r twice in a row"),
        ("drawbridge", "the gate is open on every 4th step"),
        ("safe", "the gate is open after k at plate twice in a row, straight after plate or the start"),
        ("figure-one", "can be accepted while the events match (aa*|b)"),
        ("craft", "iron and wood in either order, then factory"),
    ] {
        let outcome = learn(&built_in::world(name).unwrap(), &Options::default());
        assert_eq!(outcome.rules().iter().map(|rule| rule.sentence.as_str()).collect::<Vec<_>>(), [sentence]);
    }
}

#[test]
fn an_authors_pattern_is_put_in_words() {
    for (rule, sentence) in [
        (r#"Marks(".*a.*b.*c.*")"#, "a, then b, then c, then the goal"),
        (r#"Marks(".*(a.*b|c.*d).*")"#, "either a then b or c then d, then the goal"),
        (r#"Marks(".*(a.*b.*c|a.*c.*b|c.*a.*b).*d.*")"#, "a, b and c with a before b, then d, then the goal"),
        (r#"Marks("[^b]*a[^b]*")"#, "a, then the goal, and never b"),
        (r#"Marks(".*a[^c]*b[^c]*")"#, "a, then b, then the goal; c starts it again"),
        (r#"Marks("[^a]*(a[^a]*){2}")"#, "a exactly twice, then the goal"),
        (r#"Marks("(.*a){3}.*b.*")"#, "a 3 times, then b, then the goal"),
        (r#"Marks("d*(ad*bd*)+")"#, "the goal counts after a and b by turns, for one or more rounds, and never c"),
        (r#"Marks("(...)*")"#, "the goal counts while the count of a/b/c/… is a multiple of 3"),
        (r#"Marks(".*ab")"#, "the goal counts while the latest of a, b and c/d are a b"),
        (r#"Actions(".{0,9}")"#, "the goal counts within 9 steps"),
        (r#"Actions("(.{5})*.{1,2}")"#, "the goal counts while the number of steps is 1 or 2, modulo 5"),
        (r#"Actions("[^U]*(U[^U]*){0,3}")"#, "the goal counts with ↑ at most 3 times"),
        (r#"Actions(".*LUL.*")"#, "← ↑ ← in a row, then the goal"),
        (r#"Actions(".*UD")"#, "the goal counts straight after ↑ ↓"),
        (r#"Marks("(.*a)?bb.*")"#, "b twice in a row, straight after a or the start, then the goal"),
        (r#"ActionsAndMarks(".*aUU.*")"#, "a ↑ ↑ in a row, then the goal"),
        (r#"ActionsAndMarks(".*a[bcd]*([UDLR][bcd]*){0,10}")"#, "the goal counts within 10 steps of a"),
    ] {
        let legend = "{ 'a': Mark, 'b': Mark, 'c': Mark, 'd': Mark }";
        let text = format!(
            r#"Scene(name: "", map: ["@abcdG"], legend: {legend}, rules: {{ "r": {rule} }}, accept: All([OnGoal, Rule("r")]))"#
        );
        assert_eq!(Rule::of_scene(&parse(&Source::new("rule", text)))[0].1.sentence, sentence);
    }
}

#[test]
fn an_action_called_step_is_not_taken_for_any_action() {
    let alphabet = Alphabet::new(["look", "step"]).unwrap();
    let table = [0, 1, 1, 2, 2, 0].map(StateId::new).to_vec();
    let thirds = Dfa::new(alphabet, table, vec![true, false, false]);
    let outcome = automaze::learn(thirds.alphabet(), &mut DfaEnvironment::new(&thirds), &Options::default()).unwrap();
    assert_eq!(outcome.rules()[0].sentence, r#"accepted while the count of "step" is a multiple of 3"#);
}

#[test]
fn a_taboo_is_not_said_to_open_a_gate() {
    let text = r#"Scene(name: "", map: ["a.@=G", "x.."], legend: { 'a': Mark, 'x': Mark, '=': Gate(Rule("open")) },
        rules: { "open": Marks(".*a.*"), "clean": Marks("a*") }, accept: All([OnGoal, Rule("clean")]))"#;
    let outcome = learn(&parse(&Source::new("taboo", text)), &Options::default());
    assert_eq!(outcome.rules()[0].sentence, "the gate is open after a; never x");
}

#[test]
fn a_rule_is_run_along_a_word_and_says_where_its_gate_is_open() {
    let world = built_in::world("chimes").unwrap();
    let (learned, written) =
        (learn(&world, &Options::default()).report.rules.remove(0), Rule::of_scene(&world).remove(0).1);
    for rule in [learned, written] {
        let states = rule.along(&world, &world.alphabet().parse("LLURRRR").unwrap());
        let names: Vec<&str> = states.iter().map(|&state| rule.states[state].as_str()).collect();
        assert_eq!(
            names[2..],
            ["at the start", "after r", "after r", "after r then g", "after r then g", "after r then g then b"]
        );
        assert_eq!(
            (&rule.gates[0].places.cells[..], &rule.gates[0].open_in[..]),
            (&[Cell::new(6, 2)][..], &states[7..])
        );
    }
}

#[test]
fn a_watched_run_shows_the_rule_grow_and_ends_with_the_reports() {
    let world = built_in::world("craft").unwrap();
    let mut shown = Vec::new();
    let mut watch = |event| {
        if let Event::Hypothesis(hypothesis) = event {
            shown.push(hypothesis.rules);
        }
    };
    let hooks = Hooks { events: Some(&mut watch), ..Hooks::default() };
    let watched = Target::from_world("craft", world.clone()).run(&Options::default(), hooks).unwrap();
    shown.dedup();
    assert!(shown[0].is_empty() && shown.len() > 2);
    assert_eq!(*shown[shown.len() - 1], *watched.rules());
    let unwatched = learn(&world, &Options::default());
    assert_eq!((watched.report.costs, watched.rules()), (unwatched.report.costs, unwatched.rules()));
}
