//! Limited sight: which cells are seen, and what they look like.

use super::{Point, SeenCell, SeenThing, Sight};
use crate::world::board::{Board, Spot};
use crate::world::scene::Vision;
use crate::world::{Cell, Direction, Scene, State, Tile, World};

/// One cell in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glimpse {
    /// To the right of the agent and below it. If it has a heading, that is up.
    pub offset: (isize, isize),
    /// `None` off the map, which looks like wall.
    pub cell: Option<Cell>,
}

#[derive(Clone, Debug)]
pub struct Lens {
    /// Nearest first, each with the index of the one that it is seen through.
    offsets: Vec<(Point, usize)>,
    turns_with_agent: bool,
    /// For each of the board's kinds, the letter that it shows after so many quarter turns.
    letters: Vec<[char; 4]>,
    wall: char,
}

impl Lens {
    /// `None` if the whole map is seen.
    pub fn new(scene: &Scene, board: &Board, has_heading: bool) -> Option<Self> {
        let [across, ahead, behind] = scene.sight.extent()?.map(|cells| cells as isize);
        let mut points: Vec<Point> =
            (-ahead..=behind).flat_map(|y| (-across..=across).map(move |x| Point { y, x })).collect();
        points.sort_by_key(|point| point.x.abs().max(point.y.abs()));
        let nearer = |Point { y, x }: Point| Point {
            y: y - if y.abs() >= x.abs() { y.signum() } else { 0 },
            x: x - if x.abs() >= y.abs() { x.signum() } else { 0 },
        };
        let through = |point| points.iter().position(|&other| other == nearer(point)).unwrap_or(0);
        let usual = |tile: &Tile| scene.letters_of(tile).next();
        let wall = usual(&Tile::Wall).unwrap_or('█');
        let shown = |tile: &Tile, letter: char, turns: usize| match tile {
            Tile::Mark | Tile::Gate(_) => letter,
            Tile::Wall => wall,
            &Tile::OneWay(way) => {
                usual(&Tile::OneWay(way.turned(turns))).unwrap_or(['↑', '→', '↓', '←'][way.turned(turns) as usize])
            }
            Tile::Floor => usual(tile).unwrap_or('·'),
            Tile::Key(_) | Tile::Door(_) | Tile::Switch(_) | Tile::Portal(_) => letter,
            _ => usual(tile).unwrap_or(letter),
        };
        Some(Self {
            offsets: points.iter().map(|&point| (point, through(point))).collect(),
            turns_with_agent: has_heading || matches!(scene.sight, Vision::Ahead(_)),
            letters: board.kinds.iter().map(|it| [0, 1, 2, 3].map(|turns| shown(&it.tile, it.letter, turns))).collect(),
            wall,
        })
    }

    /// The top left and the bottom right of the window.
    pub(super) fn corners(&self) -> [Point; 2] {
        let points = || self.offsets.iter().map(|&(point, _)| point);
        [points().min(), points().max()].map(|corner| corner.unwrap_or(Point { y: 0, x: 0 }))
    }

    /// Each letter that a cell can show, sorted.
    pub(super) fn tile_letters(&self) -> Vec<char> {
        let letters = self.letters.iter().flatten().copied().chain([self.wall]);
        letters.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The quarter turns from the agent's frame to the map's.
    fn turns(&self, state: &State) -> usize {
        if self.turns_with_agent { state.heading as usize } else { 0 }
    }

    /// Each offset that is seen, with its cell.
    fn look(&self, world: &World, state: &State) -> Vec<(Point, Option<Spot>)> {
        let (board, origin) = (&world.board, Point::from(state.cell()));
        let on_map = |offset: Point| (0..self.turns(state)).fold(offset, |Point { y, x }, _| Point { y: x, x: -y });
        let spot = |offset: Point| board.spot_at(origin.x + offset.x, origin.y + offset.y);
        let mut is_seen = vec![true; self.offsets.len()];
        for (index, &(offset, through)) in self.offsets.iter().enumerate().skip(1) {
            let (from, to) = (on_map(self.offsets[through].0), on_map(offset));
            let is_clear = |&spot: &Spot| through == 0 || !world.is_opaque(state, spot);
            let way = |dx: isize, dy: isize| Direction::ALL.into_iter().find(|way| way.offset() == (dx, dy));
            let (across, down) = (way(to.x - from.x, 0), way(0, to.y - from.y));
            // A diagonal look needs one way round the corner that no thin wall bars.
            let is_open = |start: Spot, ways: [Option<Direction>; 2]| {
                !world.scene.thin_walls
                    || ways.into_iter().flatten().try_fold(start, |at, way| board.adjoining(at, way)).is_some()
            };
            is_seen[index] = is_seen[through]
                && spot(from)
                    .filter(is_clear)
                    .is_some_and(|at| is_open(at, [across, down]) || is_open(at, [down, across]));
        }
        let seen = self.offsets.iter().zip(is_seen).filter(|&(_, is_seen)| is_seen);
        seen.map(|(&(offset, _), _)| (offset, spot(on_map(offset)))).collect()
    }

    pub(super) fn observe(&self, world: &World, state: &State) -> Sight {
        let (mut sight, mut seen) = (world.inventory(state), self.look(world, state));
        let back = (4 - self.turns(state)) % 4;
        seen.sort_unstable();
        for (point, spot) in seen {
            let Some(spot) = spot else {
                sight.cells.push(SeenCell { point, letter: self.wall, thin_walls: 0 });
                continue;
            };
            let square = world.board.square(spot);
            let thin_walls = (square.thin_walls << back | square.thin_walls >> (4 - back)) & 0b1111;
            sight.cells.push(SeenCell { point, letter: self.letters[square.kind as usize][back], thin_walls });
            sight.crates.extend(world.has_crate_at(state, spot).then_some(point));
            let things = world.things.at(state, spot).filter_map(|(_, status)| world.seen_thing(status, point));
            sight.things.extend(things.map(|it| SeenThing { heading: it.heading.map(|way| way.turned(back)), ..it }));
            if let Tile::Switch(name) = &world.board.kind(spot).tile
                && world.is_on(state, name)
                && !sight.switches.contains(name)
            {
                sight.switches.push(name.clone());
            }
        }
        sight.things.sort_unstable();
        sight
    }
}

impl World {
    /// The quarter turns from the frame of what the agent sees to the map's.
    pub fn turns_of_sight(&self, state: &State) -> usize {
        self.lens.as_ref().map_or(0, |lens| lens.turns(state))
    }

    /// The cells that the agent sees, nearest first. `None` if it sees the whole map.
    pub fn in_sight(&self, state: &State) -> Option<Vec<Glimpse>> {
        let glimpse = |(Point { y, x }, spot): (Point, Option<Spot>)| Glimpse {
            offset: (x, y),
            cell: spot.map(|spot| self.board.cell(spot)),
        };
        Some(self.lens.as_ref()?.look(self, state).into_iter().map(glimpse).collect())
    }
}
