//! The warnings that need every state: what no walk reaches, opens or makes true.

use indexmap::{IndexMap, IndexSet};

use super::{Warning, WarningKind, fonts, mechanics};
use crate::files::Problem;
use crate::world::scene::Span;
use crate::world::{Cell, Condition, Direction, Mover, Place, State, Tile, World};

/// More would not be read, and each takes a search of the text.
const MOST_WARNINGS: usize = 100;

/// What has been reached in any state so far.
pub(super) struct Reach<'a> {
    world: &'a World,
    start: State,
    has_crates: bool,
    by_agent: Vec<bool>,
    /// Or by a thing.
    by_crate: Vec<bool>,
    /// In the order of [`World::rules`].
    rules_held: Vec<bool>,
}

impl<'a> Reach<'a> {
    pub fn new(world: &'a World) -> Self {
        let (start, cells) = (world.start(), world.width() * world.height());
        let has_crates = world.crates(&start).next().is_some();
        let rules_held = vec![false; world.scene().rules.len()];
        Self { world, start, has_crates, by_agent: vec![false; cells], by_crate: vec![false; cells], rules_held }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y * self.world.width() + cell.x
    }

    pub fn note(&mut self, state: &State) {
        let (world, here) = (self.world, self.index(state.cell()));
        self.by_agent[here] = true;
        if self.has_crates {
            // A crate that has just moved is beside the agent.
            for cell in Direction::ALL.into_iter().filter_map(|direction| world.neighbour(state.cell(), direction)) {
                let beside = self.index(cell);
                self.by_crate[beside] |= world.has_crate(state, cell);
            }
        }
        self.rules_held.iter_mut().zip(world.rules(state)).for_each(|(held, (_, holds))| *held |= holds);
    }

    /// Notes every cell that an action from `state` passes.
    pub fn note_steps(&mut self, state: &State) {
        for leg in self.world.alphabet().symbols().flat_map(|action| self.world.trace(state, action).1.legs) {
            let to = self.index(leg.to);
            let reached = if leg.mover == Mover::Agent { &mut self.by_agent } else { &mut self.by_crate };
            reached[to] = true;
        }
    }

    pub fn misses_something(&self) -> bool {
        self.unreachable(&self.tiles()).chain(self.unreachable_things()).next().is_some()
    }

    /// Each tile on the map, with its first cell.
    fn tiles(&self) -> IndexMap<&'a Tile, Cell> {
        let mut first_cells: IndexMap<char, Cell> = IndexMap::new();
        self.world.cells().for_each(|cell| _ = first_cells.entry(self.world.letter(cell)).or_insert(cell));
        first_cells.values().rev().map(|&cell| (self.world.tile(cell), cell)).collect()
    }

    pub fn warnings(&self, is_solvable: bool) -> Vec<Warning> {
        let tiles = self.tiles();
        let unsolvable = (!is_solvable && !self.world.expect().is_unsolvable()).then(|| self.unsolvable(&tiles));
        let doors = tiles.iter().rev().filter_map(|(tile, &cell)| self.door_without_key(tile, cell, &tiles));
        let all = unsolvable.into_iter().chain(doors).chain(self.absent(&tiles)).chain(self.rules());
        let all =
            all.chain(mechanics::warnings(self.world)).chain(self.unreachable(&tiles)).chain(self.unreachable_things());
        all.chain(fonts::warning(self.world)).take(MOST_WARNINGS).collect()
    }

    fn at_cell(&self, kind: WarningKind, cell: Cell, message: String) -> Warning {
        let problem =
            Problem::at(self.world.spans().cell(&self.world.source().text, self.world.scene(), cell), message);
        Warning { kind, problem, cell: Some(cell) }
    }

    fn accept_span(&self) -> Span {
        self.world.spans().value("accept").unwrap_or_else(|| self.world.spans().key("map"))
    }

    /// For a condition that is not a gate's. Inside an effect, only its names have places.
    fn span_of(&self, condition: &Condition) -> Span {
        let mention = || self.world.spans().mentions.iter().find(|it| Some(it.name.as_str()) == condition.first_name());
        let is_accept = std::ptr::eq(condition, &self.world.scene().accept);
        (!is_accept).then(mention).flatten().map_or(self.accept_span(), |mention| mention.span.clone())
    }

    fn unsolvable(&self, tiles: &IndexMap<&Tile, Cell>) -> Warning {
        let asked = self.world.scene().accept.leaves();
        let targets = self.world.cells().filter(|&cell| *self.world.tile(cell) == Tile::Target).count();
        let mut problem = Problem::at(self.accept_span(), "the world is unsolvable: no word is accepted");
        if asked.contains(&&Condition::OnGoal) && !tiles.contains_key(&Tile::Goal) {
            problem = problem.with_help("it accepts on a goal, and the map has no `G`");
        } else if asked.contains(&&Condition::CratesPlaced) && self.world.crates(&self.start).count() > targets {
            problem = problem.with_help("there are more crates than targets");
        }
        Warning::new(WarningKind::Unsolvable, problem)
    }

    fn door_without_key(&self, tile: &Tile, cell: Cell, tiles: &IndexMap<&Tile, Cell>) -> Option<Warning> {
        let name = keyless_door(tile, tiles)?;
        let keys = tiles.keys().filter_map(|tile| if let Tile::Key(name) = tile { Some(name.as_str()) } else { None });
        let warning =
            self.at_cell(WarningKind::DoorWithoutKey, cell, format!("the door {name:?} has no key on the map"));
        Some(Warning { problem: warning.problem.suggesting(name, keys), ..warning })
    }

    /// The keys, switches and crates that conditions ask about in vain.
    fn absent<'b>(&'b self, tiles: &'b IndexMap<&'b Tile, Cell>) -> impl Iterator<Item = Warning> {
        let gates = tiles.iter().filter_map(|(tile, &cell)| match tile {
            Tile::Gate(condition) => Some((condition, Some(&self.world.spans().legend[&self.world.letter(cell)].1))),
            _ => None,
        });
        let conditions = self.world.scene().conditions().map(|it| (it, None)).chain(gates);
        conditions.flat_map(move |(condition, gate)| {
            let leaves: IndexSet<&Condition> = condition.leaves().into_iter().collect();
            leaves.into_iter().filter_map(move |leaf| {
                let cause = match leaf {
                    Condition::Holds(key) if !tiles.contains_key(&Tile::Key(key.clone())) => {
                        "never true: that key is not"
                    }
                    Condition::On(switch) if !tiles.contains_key(&Tile::Switch(switch.clone())) => {
                        "never true: that switch is not"
                    }
                    Condition::CratesPlaced if !self.has_crates => "always true: no crate is",
                    _ => return None,
                };
                let span = gate.cloned().unwrap_or_else(|| self.span_of(condition));
                let problem = Problem::at(span, format!("`{leaf:?}` is {cause} on the map"));
                Some(Warning::new(WarningKind::NotOnMap, problem))
            })
        })
    }

    fn rules(&self) -> impl Iterator<Item = Warning> {
        self.world.rules(&self.start).zip(&self.rules_held).flat_map(|((name, _), &has_held)| {
            let (key, value) = self.world.spans().rules[name].clone();
            let is_used = self.world.uses_rule(name);
            let is_empty =
                self.world.rule_automaton(name).is_some_and(|dfa| dfa.dead_state().is_some() && dfa.len() == 1);
            let unused = (!is_used).then(|| {
                let problem = Problem::at(key, format!("the rule {name:?} is unused"))
                    .with_help(format!("neither `accept`, nor an effect, nor a gate on the map has `Rule({name:?})`"));
                Warning::new(WarningKind::UnusedRule, problem)
            });
            let never = (is_empty || (is_used && !has_held)).then(|| {
                let help = if is_empty {
                    "it matches no history at all"
                } else {
                    "no walk gives a whole history that matches"
                };
                let problem = Problem::at(value, format!("the rule {name:?} can never hold")).with_help(help);
                Warning::new(WarningKind::RuleNeverHolds, problem)
            });
            unused.into_iter().chain(never)
        })
    }

    /// One warning for each letter, at the first of its cells that nothing reaches.
    fn unreachable(&self, tiles: &IndexMap<&Tile, Cell>) -> impl Iterator<Item = Warning> {
        let world = self.world;
        // The agent never stands on the portal that it enters.
        let visited = world.cells().filter(|&cell| self.by_agent[self.index(cell)]).map(|cell| world.tile(cell));
        let used_portals: IndexSet<&Tile> = visited.filter(|tile| matches!(tile, Tile::Portal(_))).collect();
        let mut missed: IndexMap<char, (Cell, &str, usize)> = IndexMap::new();
        for cell in world.cells().filter(|&cell| !self.by_agent[self.index(cell)]) {
            let object = match world.tile(cell) {
                Tile::Target if self.by_crate[self.index(cell)] || world.has_crate(&self.start, cell) => continue,
                // A plate for crates, or a guard's post.
                Tile::Mark if self.by_crate[self.index(cell)] && world.spans().selects() => continue,
                _ if world.has_crate(&self.start, cell) => "crate",
                Tile::Target => "target",
                Tile::Goal => "goal",
                Tile::Key(_) => "key",
                door @ Tile::Door(_) if keyless_door(door, tiles).is_none() => "door",
                Tile::Switch(_) => "switch",
                Tile::Gate(_) => "gate",
                portal @ Tile::Portal(_) if !used_portals.contains(portal) => "portal",
                Tile::Mark => "mark",
                _ => continue,
            };
            missed.entry(world.letter(cell)).or_insert((cell, object, 0)).2 += 1;
        }
        missed.into_iter().map(|(letter, (cell, object, count))| {
            let what = match object {
                "crate" => "can never be pushed",
                "door" | "gate" => "is unreachable, or never opens",
                _ => "is unreachable",
            };
            let more = if count > 1 { format!(", like {} more of its letter", count - 1) } else { String::new() };
            self.at_cell(WarningKind::Unreachable, cell, format!("the {object} {letter:?} at {cell} {what}{more}"))
        })
    }

    /// One warning for each letter of things that wait for the agent, which never even gets beside one of them.
    fn unreachable_things(&self) -> impl Iterator<Item = Warning> {
        let world = self.world;
        let is_near = |cell| {
            let beside = Direction::ALL.into_iter().filter_map(|direction| world.neighbour(cell, direction));
            beside.chain([cell]).any(|cell| self.by_agent[self.index(cell)])
        };
        let mut missed = IndexMap::new();
        for thing in world.things(&self.start) {
            let (Place::At(cell), Some(written)) = (thing.place, world.scene().legend[&thing.letter].thing()) else {
                continue;
            };
            let [by_agent @ .., on_tick] = &written.effects;
            let is_set_off = thing.is_fixed && by_agent.iter().any(|effects| !effects.is_empty());
            if on_tick.is_empty() && (is_set_off || written.portable || written.pushable) && !is_near(cell) {
                missed.entry(thing.letter).or_insert((cell, &thing.look.name));
            }
        }
        missed.into_iter().map(|(letter, (cell, name))| {
            self.at_cell(WarningKind::Unreachable, cell, format!("the {name} {letter:?} at {cell} is unreachable"))
        })
    }
}

fn keyless_door<'a>(tile: &'a Tile, tiles: &IndexMap<&Tile, Cell>) -> Option<&'a str> {
    match tile {
        Tile::Door(name) if !tiles.contains_key(&Tile::Key(name.clone())) => Some(name),
        _ => None,
    }
}
