//! Rules about the actions that no few monitors say.

use automaze::files::Source;
use automaze::run::Options;

use super::{learn, parse};

fn room(pattern: &str) -> Source {
    let map = r#"["@.......", "..#.....", ".....#..", "........", ".#......", "....#..G"]"#;
    let rules = format!(r#"rules: {{ "r": Actions("{pattern}") }}, accept: All([OnGoal, Rule("r")])"#);
    Source::new("room", format!(r#"Scene(name: "room", map: {map}, {rules})"#))
}

#[test]
fn they_cost_far_less_than_learning_state_by_state() {
    for pattern in [".*U.*L.*U.*", ".*LL.*UU.*", "[^U]*(UD[^U]*)*L.*"] {
        let world = parse(&room(pattern));
        let cost = |without: &[&str]| {
            let without = without.iter().map(|part| part.to_string()).collect();
            learn(&world, &Options { without, ..Options::default() }).report.actions.total()
        };
        let (factored, whole) = (cost(&[]), cost(&["factoring"]));
        assert!(3 * factored < whole, "{pattern}: {factored} against {whole}");
    }
}

#[test]
fn an_action_some_steps_before_the_end_is_a_monitor() {
    let report = learn(&parse(&room(".*U.....")), &Options::default()).report;
    assert!(report.costs.querying.total() < 5_000, "{:?}", report.costs);
}
