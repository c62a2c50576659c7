//! Grid worlds: the scene format, its simulation, and the language that it defines.
//!
//! ```
//! use automaze::files::Source;
//! use automaze::world::World;
//!
//! let world = World::parse(&Source::new("hall.ron", r#"Scene(name: "Hall", map: ["@.G"])"#))?;
//! assert!(world.accepts(&world.walk(&world.alphabet().parse("RR")?)));
//! assert_eq!(world.true_automaton(1_000)?.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
pub mod built_in;
mod compile;
mod conditions;
mod effects;
mod explore;
pub mod generate;
mod geometry;
pub mod import;
mod looks;
mod motion;
mod pictures;
pub mod scene;
mod select;
mod sight;
mod simulation;
mod size;
mod state;
mod step;
mod things;
mod ways;
mod word_tree;

pub use explore::StateSpace;
pub use geometry::{Cell, Direction, Move};
pub use motion::{Leg, Motion, Mover};
pub use scene::{Bump, Condition, Expect, Ground, Look, Picture, Rule, Scene, Spans, Thing, Tile};
pub use sight::{Glimpse, Numbering, Point, SeenCell, SeenThing, Sight};
pub use simulation::Simulation;
pub use size::TooLarge;
pub use state::State;
pub use things::{CounterState, Place, ThingId, ThingState};

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::automaton::{Alphabet, Dfa, Symbol};
use crate::files::{InputError, Source};
use crate::learn::LearnerKind;
use board::Board;
use compile::Logic;
use scene::{Amount, Effect};
use sight::Lens;
use things::Things;

/// A scene that has been checked and made ready to run. It never changes; a [`State`] does.
#[derive(Clone, Debug)]
pub struct World {
    source: Source,
    scene: Scene,
    spans: Spans,
    alphabet: Alphabet,
    moves: Vec<Move>,
    board: Board,
    logic: Logic,
    things: Things,
    /// If sight is limited.
    lens: Option<Lens>,
    has_heading: bool,
    start: State,
    /// In a world with effects, the name of those that make the most work.
    dearest_part: Option<String>,
    first_overview: OnceLock<Sight>,
    pngs: FxHashMap<String, Arc<[u8]>>,
}

impl World {
    /// The most cells that a map may have across, and down.
    pub const MAX_SIDE: usize = 1024;
    /// The most letters that may be things, and the most things that may move.
    pub const MAX_KINDS: usize = 1024;
    pub const MAX_MOVING: usize = 1024;
    /// The most states that one rule's automaton may have.
    pub const MAX_RULE_STATES: usize = 1_000_000;
    /// The usual limit of [`true_automaton`](Self::true_automaton).
    pub const DEFAULT_MAX_STATES: usize = 5_000_000;

    /// Reads a scene, and reports as many of its faults as can be told apart.
    pub fn parse(source: &Source) -> Result<Self, InputError> {
        compile::world(source)
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Where the scene's parts are in [`source`](Self::source).
    pub fn spans(&self) -> &Spans {
        &self.spans
    }

    pub fn name(&self) -> &str {
        &self.scene.name
    }

    pub fn about(&self) -> &str {
        &self.scene.about
    }

    pub fn learner(&self) -> LearnerKind {
        self.scene.learner
    }

    pub fn expect(&self) -> &Expect {
        &self.scene.expect
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The action's first move of the agent's own, or else `Wait`.
    pub fn move_of(&self, action: Symbol) -> Move {
        self.moves[action.index()]
    }

    /// Whether any action turns or follows the heading, so that it is worth showing.
    pub fn has_heading(&self) -> bool {
        self.has_heading
    }

    pub fn width(&self) -> usize {
        self.board.width
    }

    pub fn height(&self) -> usize {
        self.board.height
    }

    /// A map of one cell has nothing to show.
    pub fn has_map(&self) -> bool {
        self.board.squares.len() > 1
    }

    pub fn wraps(&self) -> bool {
        self.scene.wrap
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    /// What the cell is made of. For `Start(t)` and `Crate(t)` that is `t`, and for a thing its ground.
    /// Outside the map it is wall.
    pub fn tile(&self, cell: Cell) -> &Tile {
        self.board.kind_at(cell).map_or(&Tile::Wall, |kind| &kind.tile)
    }

    /// The cell's map character, or under a thing its `on`. `#` outside the map and past a short row.
    pub fn letter(&self, cell: Cell) -> char {
        self.board.kind_at(cell).map_or('#', |kind| kind.letter)
    }

    /// Whether a thin wall runs along this side of the cell.
    pub fn has_thin_wall(&self, cell: Cell, side: Direction) -> bool {
        self.board.has_thin_wall(cell, side)
    }

    /// The next cell that way, whatever is in between. `None` past an edge that does not wrap.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.board.neighbour(cell, direction)
    }

    /// Each rule's automaton, over the letters of its history.
    pub fn rule_automaton(&self, name: &str) -> Option<&Dfa> {
        self.logic.rule_names.get_index_of(name).map(|index| &self.logic.rules[index].dfa)
    }

    /// Whether any condition reads this rule, but for those of gates that are not on the map.
    pub fn uses_rule(&self, name: &str) -> bool {
        self.logic.rule_names.get_index_of(name).is_some_and(|index| index < self.logic.used_rules)
    }

    /// Whether the future can depend on more than the view.
    pub fn hides_anything(&self) -> bool {
        self.logic.used_rules > 0 || self.hides_more_than_rules()
    }

    /// Whether it can depend on more than the view and the states of the scene's rules.
    pub fn hides_more_than_rules(&self) -> bool {
        let is_unseen = |effect: &Effect| matches!(effect, Effect::Patrol(_) | Effect::Create(..) | Effect::Restore(_));
        self.has_hidden_parts() || self.lens.is_some() || self.scene.effects().any(is_unseen)
    }

    /// Whether it has a rule, a counter or a thing that no view shows, wherever the agent stands.
    pub fn has_secret(&self) -> bool {
        self.logic.used_rules > 0 || self.has_hidden_parts()
    }

    fn has_hidden_parts(&self) -> bool {
        self.scene.counters.values().any(|counter| counter.hidden) || self.things.kinds.iter().any(|kind| kind.hidden)
    }

    /// Whether `condition` asks about a rule, or about a counter or a thing that is hidden.
    pub fn is_hidden(&self, condition: &Condition) -> bool {
        let is_hidden_thing = |name: &str| {
            self.logic
                .group(name)
                .is_some_and(|it| it.kinds.iter().any(|&kind| self.things.kinds[kind as usize].hidden))
        };
        let is_hidden_amount = |amount: &Amount| match amount {
            Amount::Number(_) => false,
            Amount::Counter(name) => self.scene.counters.get(name).is_some_and(|counter| counter.hidden),
            Amount::Count(who) => who.names().into_iter().any(is_hidden_thing),
        };
        condition.leaves().into_iter().any(|leaf| match leaf {
            Condition::Rule(_) => true,
            Condition::Compare(_, left, right) => is_hidden_amount(left) || is_hidden_amount(right),
            Condition::Exists(who) => who.names().into_iter().any(is_hidden_thing),
            _ => false,
        })
    }

    /// Whether anything can ever go by this letter or name.
    pub(crate) fn can_have(&self, name: &str) -> bool {
        self.logic.group(name).is_some_and(|group| {
            let has_crates = group.has_crates && !self.board.crate_spots.is_empty();
            has_crates || group.has_agent || !group.breeds.is_empty() || !group.grounds.is_empty()
        })
    }

    /// Whether an action can be more than one step or turn of the agent.
    pub(crate) fn has_effects(&self) -> bool {
        self.logic.has_effects
    }

    /// Whether the agent sees just its pose and the flags, no less and no more.
    fn shows_outline(&self) -> bool {
        self.lens.is_none() && self.things.kinds.is_empty() && self.scene.counters.values().all(|it| !it.hidden)
    }
}
