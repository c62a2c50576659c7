//! The scenes that are part of the program.

use super::World;
use crate::files::Source;

/// What the window opens on when nothing else is asked for.
pub const FIRST_LESSON: &str = "key-and-door";

/// A scene of the gallery.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What it is called on the command line.
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    pub fn source(&self) -> Source {
        Source::new(self.name, self.text)
    }

    pub fn world(&self) -> World {
        World::parse(&self.source()).expect("the tests load every built-in scene")
    }
}

macro_rules! gallery {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../../scenes/", $name, ".ron")) }),*]
    };
}

/// From first lesson to stress test.
pub fn all() -> &'static [BuiltIn] {
    gallery![
        "corridor",
        "key-and-door",
        "figure-one",
        "lava-bridge",
        "tightrope",
        "light-switch",
        "chimes",
        "ledges",
        "rover",
        "drawbridge",
        "two-ways-out",
        "tomita-5",
        "tomita-6",
        "tomita-4",
        "tomita-7",
        "tomita-3",
        "merge-order",
        "night-garden",
        "wet-floor",
        "faulty-camera",
        "ice-cave",
        "three-keys",
        "office",
        "craft",
        "small-keys",
        "timed-door",
        "conveyor",
        "guard",
        "two-plates",
        "ferry",
        "door-key",
        "workshop",
        "safe",
        "fog-maze",
        "two-crates",
        "labyrinth",
        "dungeon",
        "warehouse",
    ]
}

pub fn source(name: &str) -> Option<Source> {
    all().iter().find(|scene| scene.name == name).map(BuiltIn::source)
}

pub fn world(name: &str) -> Option<World> {
    all().iter().find(|scene| scene.name == name).map(BuiltIn::world)
}
