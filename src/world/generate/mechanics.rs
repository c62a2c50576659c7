//! Common mechanics, as parts of a scene that a generator can add to any map.

use crate::files::Source;
use crate::world::Scene;

/// The letters that each needs on the map, and its fields. Its `accept` is what it adds to the task.
const MECHANICS: [(&str, &str); 11] = [
    (
        "kk%%",
        r#"counters: { "keys": (max: 2) }, legend: {
            'k': Thing(name: "key", on_enter: [Add("keys", 1), Remove(It)]),
            '%': Thing(name: "lock", blocks: Is("keys", 0), on_enter: [Sub("keys", 1), Remove(It)]),
        }"#,
    ),
    ("g", r#"legend: { 'g': Thing(name: "guard", on_tick: Patrol("RRLL"), on_enter: End) }"#),
    (
        "r",
        r#"legend: { 'r': Thing(name: "robot", facing: Down, on_enter: End,
            on_tick: [If(Blocked(Forward), Turn(It, Back)), Move(It, Forward)]) }"#,
    ),
    (
        "z",
        r#"counters: { "pace": (max: 1, per_tick: 1, wraps: true) },
        legend: { 'z': Thing(name: "ghost", on_tick: If(Is("pace", 0), Move(It, Towards(Agent))), on_enter: End) }"#,
    ),
    (
        "b==",
        r#"counters: { "timer": (max: 5, per_tick: -1) },
        legend: { 'b': Thing(name: "button", on_enter: Set("timer", 5)), '=': Gate(AtLeast("timer", 1)) }"#,
    ),
    (
        "eenl",
        r#"legend: {
            'e': Thing(name: "belt", facing: Right, on_stand: Move(Agent, Along)),
            'n': Thing(name: "belt", facing: Up, on_stand: Move(Agent, Along)),
            'l': Thing(name: "lever", on_enter: Turn("belt", Back)),
        }"#,
    ),
    (
        "O1A",
        r#"legend: { 'O': Thing(name: "boulder", pushable: true), '1': Mark, 'A': Gate(At("boulder", '1')) },
        looks: { '1': "plate" }"#,
    ),
    ("ccc", r#"legend: { 'c': Thing(name: "coin", on_enter: Remove(It)) }, accept: Not(Exists("coin"))"#),
    (
        "aa2",
        r#"legend: { 'a': Thing(name: "apple", portable: true), '2': Mark }, looks: { '2': "desk" },
        actions: { 'p': PickUp, 'd': Drop }, accept: At("apple", '2')"#,
    ),
    (
        "xxh",
        r#"counters: { "hearts": (max: 2, start: 2, hidden: true) }, ends_when: Is("hearts", 0), legend: {
            'x': Thing(name: "spikes", on_enter: Sub("hearts", 1)),
            'h': Thing(name: "heart", on_enter: Add("hearts", 1)),
        }"#,
    ),
    (
        "uu",
        r#"legend: { 'u': Thing(name: "bridge", on_leave: Become(It, 'o')), 'o': Thing(name: "pit", on_enter: End) }"#,
    ),
];

pub const COUNT: usize = MECHANICS.len();

/// The letters to place, and a scene without a map.
pub fn mechanic(index: usize) -> (&'static str, Scene) {
    let (letters, fields) = MECHANICS[index];
    let source = Source::new("mechanic", format!("(name: \"\", map: [], {fields})"));
    (letters, Scene::parse(&source).expect("the tests generate every mechanic").0)
}
