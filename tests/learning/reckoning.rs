//! Limited sight, where places are told apart by counting steps.

use automaze::files::Source;
use automaze::run::target::Target;
use automaze::run::{Options, Verdict};
use automaze::world::World;
use automaze::world::generate::maze;

use super::{assert_exact, run};

/// `scene` with more `fields`.
fn with(fields: &str, scene: &str) -> Target {
    let text = scene.replacen("Scene(", &format!("Scene({fields}"), 1);
    Target::from_world("scene", World::parse(&Source::new("scene", text)).unwrap())
}

fn cost(target: &Target, seed: u64) -> u64 {
    assert_exact(target, &Options { seed, ..Options::default() }).report.actions.total()
}

#[test]
fn a_maze_seen_one_cell_round_costs_at_most_ten_times_full_sight() {
    let steered = "actions: { 'f': Forward, 'l': TurnLeft, 'r': TurnRight },";
    for (seed, actions) in (1..=12).zip(["", "", steered].into_iter().cycle()) {
        let scene = maze(15, 15, seed as usize % 2, seed).unwrap().text;
        let scene = scene.lines().filter(|line| !line.contains("expect")).collect::<Vec<_>>().join("\n");
        let [full, limited] =
            ["", "sight: Around(1),"].map(|sight| cost(&with(&[actions, sight].concat(), &scene), seed));
        assert!(limited <= 10 * full, "{limited} against {full} in\n{actions}{scene}");
    }
}

#[test]
fn worlds_in_which_steps_do_not_add_up_are_still_learned_exactly() {
    let torus = r#"Scene(name: "torus", map: ["@.....", "......", "...G..", "......", "......"], wrap: true)"#;
    let ice = r#"Scene(name: "ice", map: ["@..__....", ".#____.#.", "..___#...", ".........", "......#.G"], legend: { '_': Ice })"#;
    let marks = r#"Scene(name: "marks", map: ["@......a", "........", "........", "b......G"], legend: { 'a': Mark, 'b': Mark },
        rules: { "r": Marks(".*a.*b.*") }, accept: All([OnGoal, Rule("r")]))"#;
    for scene in [torus, ice, marks] {
        let target = with("sight: Around(1),", scene);
        for seed in 1..=3 {
            assert_exact(&target, &Options { seed, unaided: seed == 3, ..Options::default() });
        }
        let unbroken = run(&target, &Options { no_reset: true, ..Options::default() }).report;
        assert_eq!((unbroken.verdict, unbroken.actions.resets), (Verdict::Exact, 1), "{scene}");
    }
}
