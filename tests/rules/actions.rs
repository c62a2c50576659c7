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
fn a_rule_that_shows_beside_the_start_does_not_end_the_factoring() {
    for goal in ["@G......", "@.G....."] {
        let text = room("(.{8})*.{6,7}").text.replace('G', ".").replace("On.oal", "OnGoal").replace("@.......", goal);
        let report = learn(&parse(&Source::new("timetable", text)), &Options::default()).report;
        assert!(report.actions.total() < 5_000, "{goal}: {:?}", report.actions);
    }
}

#[test]
fn a_deadline_is_not_taken_for_a_clock() {
    for pattern in [".{0,30}", ".{17,}"] {
        let report = learn(&parse(&room(pattern)), &Options::default()).report;
        assert!(report.costs.querying.total() < 3_000, "{pattern}: {:?}", report.costs);
    }
}

#[test]
fn an_action_some_steps_before_the_end_is_a_monitor() {
    let report = learn(&parse(&room(".*U.....")), &Options::default()).report;
    assert!(report.costs.querying.total() < 5_000, "{:?}", report.costs);
}
