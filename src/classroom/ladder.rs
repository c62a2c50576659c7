//! Ten puzzles, from a minute to half an hour. They are not in the gallery, where their rules would show.

use crate::files::Source;
use crate::run::target::Target;
use crate::world::World;

pub struct Rung {
    /// About how long it takes.
    pub minutes: u32,
    /// Shown on request. It bounds the answer, since no number of walks can rule out a larger rule.
    pub hint: &'static str,
    scene: &'static str,
}

macro_rules! rungs {
    ($(($file:literal, $minutes:literal, $hint:literal)),* $(,)?) => {
        [$(Rung { minutes: $minutes, hint: $hint, scene: include_str!(concat!("../../scenes/ladder/", $file, ".ron")) }),*]
    };
}

pub const RUNGS: [Rung; 10] = rungs![
    ("01", 1, "Step on just one mark, then try the gate. Two states are enough."),
    ("02", 2, "A gate that has opened can shut again. Two states are enough."),
    ("03", 3, "Step on the same mark again and again, and try the gate each time. Two states are enough."),
    ("04", 4, "Look at how the accepted words end. Three states are enough."),
    ("05", 6, "Two marks are wanted, and one does harm. Five states are enough."),
    ("06", 8, "Waiting is an action too, and so is bumping into the gate. Three states are enough."),
    ("07", 10, "It is a tune of three notes, and it stays played. Four states are enough."),
    ("08", 15, "One gate minds only the latest marks, and the other counts. Five states, and three."),
    ("09", 20, "Read each word as a number. Three states are enough."),
    ("10", 30, "Try a, aa, aaa and so on to name five states. Then find where b leads from each."),
];

/// What the command line calls it: `ladder-1` for the first.
pub fn name(rung: usize) -> String {
    format!("ladder-{}", rung + 1)
}

pub fn find(wanted: &str) -> Option<usize> {
    (0..RUNGS.len()).find(|&rung| name(rung).eq_ignore_ascii_case(wanted))
}

/// A copy of a rung's scene is that rung too.
pub fn rung_of(source: &Source) -> Option<usize> {
    RUNGS.iter().position(|rung| rung.scene.trim().lines().eq(source.text.trim().lines()))
}

/// # Panics
/// If there is no such rung.
pub fn target(rung: usize) -> Target {
    let world = World::parse(&Source::new(name(rung), RUNGS[rung].scene)).expect("the tests load every rung");
    Target::from_world(name(rung), world)
}
